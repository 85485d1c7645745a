package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.PreparedStatement;

/** A {@link StatementProtocol} that runs only the SQL that it was prepared with. */
@Interface(of = PreparedStatement.class, grammar = """
    import java.sql.SQLException;
    extends StatementProtocol ;

    Execute -> executeQuery()
                   ( returns owned new ResultSetProtocol as rows { nextResult(false); current = rows; } | throws SQLException { nextResult(false); } )
             | executeUpdate()
                   ( returns int count in 0..Integer.MAX_VALUE try {1, 0} { wrote(); } | throws SQLException { nextResult(false); } )
             | executeLargeUpdate() untried ( returns long count try {1, 0} { wrote(); } | throws SQLException { nextResult(false); } )
             | execute() ( returns false { wrote(); } | returns true { nextResult(true); } | throws SQLException { nextResult(false); } ) ;

    Batch -> addBatch() untried (returns { batched++; } | throws SQLException) | Flush ;

    // Parameters count from 1.
    Other -> "set*"(_) untried may throw SQLException
           | "set*"(int index in 1..Integer.MAX_VALUE, _) untried may throw SQLException
           | "set*"(int index in 1..Integer.MAX_VALUE, _, _) untried may throw SQLException
           | "set*"(int index in 1..Integer.MAX_VALUE, _, _, _) untried may throw SQLException
           | other except ("set*") untried may throw SQLException ;

    misuse executeQuery(String query try {"select 1"}) throws SQLException
         | executeUpdate(_) untried throws SQLException | executeUpdate(_, _) untried throws SQLException
         | executeLargeUpdate(_) untried throws SQLException | executeLargeUpdate(_, _) untried throws SQLException
         | execute(_) untried throws SQLException | execute(_, _) untried throws SQLException
         | addBatch(_) untried throws SQLException ;
    """)
public interface PreparedStatementProtocol {}
