package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.Statement;

/**
 * A statement of a {@link ConnectionProtocol}. Executing or closing it closes its result set. A driver runs the samples
 * named {@code query}, and those named {@code update}, of which there are none until a test gives some.
 */
@Interface(of = Statement.class, grammar = """
    import java.sql.*;
    import dev.proviso.protocols.support.JdbcTransaction;

    state {
        boolean closed;
        // Closed with its connection, which not every driver lets isClosed know.
        boolean orphaned;
        // Whether execute has a result set that getResultSet has yet to return.
        boolean pending;
        ResultSet current;

        void nextResult(boolean isResultSet) { endOwned(); current = null; pending = isResultSet; }
        void wrote() { nextResult(false); tx.write(); }
    }

    Use(JdbcTransaction tx) -> (Execute | Batch | Results | Open)* close may throw SQLException Closed ;
    Closed -> { closed = true; endOwned(); } (close may throw SQLException)* ;
    ended  -> { orphaned = !closed; } Closed ;

    Execute -> executeQuery(String query try {"select 1"})
                   ( returns owned new ResultSetProtocol as rows { nextResult(false); current = rows; } | throws SQLException { nextResult(false); } )
             | executeUpdate(String update try {})
                   ( returns int count in 0..Integer.MAX_VALUE try {1, 0} { wrote(); } | throws SQLException { nextResult(false); } )
             | (executeUpdate(_, _) untried returns int count in 0..Integer.MAX_VALUE try {1, 0} | executeLargeUpdate untried returns long count try {1, 0})
                   { wrote(); }
             | execute(String query try {"select 1"})
                   ( returns false { wrote(); } | returns true { nextResult(true); } | throws SQLException { nextResult(false); } )
             | execute(_, _) untried ( returns false { wrote(); } | returns true { nextResult(true); } | throws SQLException { nextResult(false); } )
             | (executeUpdate(_, _) untried throws SQLException | executeLargeUpdate untried throws SQLException) { nextResult(false); } ;

    Batch   -> executeBatch untried (returns int[] counts try {new int[0]} { wrote(); } | throws SQLException { nextResult(false); })
             | executeLargeBatch untried (returns long[] counts try {new long[0]} { wrote(); } | throws SQLException { nextResult(false); }) ;

    Results -> [pending] getResultSet returns owned new ResultSetProtocol as rows { pending = false; current = rows; }
             | [!pending] getResultSet untried (returns current | returns ResultSet rows tolerated)
             | getResultSet untried throws SQLException
             | getMoreResults untried (returns false { nextResult(false); } | returns true tolerated { nextResult(true); } | throws SQLException)
             | getUpdateCount untried (returns -1 | returns int count tolerated | throws SQLException)
             | getGeneratedKeys untried returns owned new ResultSetProtocol may throw SQLException ;

    Open    -> getConnection returns parent may throw SQLException
             | getWarnings (returns null | returns SQLWarning warning tolerated | throws SQLException)
             | other untried may throw SQLException ;

    anytime isClosed returns closed may throw SQLException | [orphaned] isClosed returns false tolerated ;

    misuse [closed] (getResultSet throws SQLException | getWarnings throws SQLException) ;
    """)
public interface StatementProtocol {}
