package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.Statement;

/**
 * A statement, which must be closed, if only by its {@link ConnectionProtocol}. Executing or closing it closes its result set. A driver runs the samples
 * named {@code query}, and those named {@code update}, of which there are none until a test gives some.
 */
@Interface(of = Statement.class, grammar = """
    import java.sql.*;
    import dev.proviso.protocols.support.JdbcTransaction;

    state {
        JdbcTransaction tx = new JdbcTransaction();
        boolean closed;
        boolean closesOnCompletion;
        int batched;
        // Whether execute has an update count that getUpdateCount can return.
        boolean counted;
        // Closed with its connection, which not every driver lets isClosed know.
        boolean orphaned;
        // Whether execute has a result set that getResultSet has yet to return.
        boolean pending;
        ResultSet current;

        void nextResult(boolean isResultSet) { endOwned(); keepResult(isResultSet); }
        void keepResult(boolean isResultSet) { current = null; pending = isResultSet; counted = false; }
        int[] ones() { int[] ones = new int[batched]; java.util.Arrays.fill(ones, 1); return ones; }
        void wrote() { nextResult(false); counted = true; tx.write(); }
    }

    Use -> (Execute | Batch | Results | Open)* close may throw SQLException Closed ;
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

    Batch   -> addBatch untried (returns { batched++; } | throws SQLException) | Flush ;
    Flush   -> clearBatch untried (returns { batched = 0; } | throws SQLException)
             | executeBatch untried (returns int[] counts try {ones()} { wrote(); } | throws SQLException { nextResult(false); }) { batched = 0; }
             | executeLargeBatch untried
                   (returns long[] counts try {java.util.Arrays.stream(ones()).asLongStream().toArray()} { wrote(); } | throws SQLException { nextResult(false); })
                   { batched = 0; } ;

    Results -> [pending] getResultSet returns owned new ResultSetProtocol as rows { pending = false; current = rows; }
             | [!pending] getResultSet untried (returns current | returns ResultSet rows tolerated)
             | getResultSet untried throws SQLException
             | getMoreResults() untried (returns false { nextResult(false); } | returns true tolerated { nextResult(true); } | throws SQLException)
             | getMoreResults(int what) untried
                   ( returns false { if (what == Statement.KEEP_CURRENT_RESULT) keepResult(false); else nextResult(false); }
                   | returns true tolerated { if (what == Statement.KEEP_CURRENT_RESULT) keepResult(true); else nextResult(true); }
                   | throws SQLException )
             | [counted] getUpdateCount untried returns int count in 0..Integer.MAX_VALUE try {1, 0}
             | [!counted] getUpdateCount untried returns -1
             | getUpdateCount untried (returns int count tolerated | throws SQLException)
             | getGeneratedKeys untried (returns owned new ResultSetProtocol | returns ResultSet again tolerated | throws SQLException) ;

    Open    -> [parent != null] getConnection returns parent may throw SQLException
             | [parent == null] getConnection untried may throw SQLException
             | closeOnCompletion untried (returns { closesOnCompletion = true; } | throws SQLException)
             | getWarnings (returns null | returns SQLWarning warning tolerated | throws SQLException)
             | Other ;
    Other   -> other untried may throw SQLException ;

    anytime isClosed returns closed may throw SQLException
          | [orphaned || closesOnCompletion] isClosed untried returns (!closed) tolerated ;

    misuse [closed] (getResultSet throws SQLException | getWarnings throws SQLException) ;
    """)
public interface StatementProtocol {}
