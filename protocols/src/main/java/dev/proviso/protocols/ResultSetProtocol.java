package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;

/**
 * Rows whose columns can be read only while the cursor is on one. A stub has any number of rows and samples their
 * columns, unless the test gives them.
 */
@Interface(of = ResultSet.class, grammar = """
    import java.sql.*;

    state { boolean closed; ResultSetMetaData metaData; }

    Off   -> Any* (Move | Close) ;
    Row   -> (Any | Column)* (Move | Close) ;
    Move  -> next (returns true Row | returns false Spent | throws SQLException Off) | Scroll ;
    // After its last row a result set may close itself.
    Spent -> (Any | next returns false may throw SQLException | isClosed returns true tolerated)* (Scroll | Close) ;

    Scroll -> (first untried returns true | last untried returns true | previous untried returns true
               | absolute untried returns true | relative untried returns true | "moveTo*" untried) Row
            | (first untried returns false | last untried returns false | previous untried returns false
               | absolute untried returns false | relative untried returns false | beforeFirst untried | afterLast untried) Off
            | (first untried throws SQLException | last untried throws SQLException | previous untried throws SQLException
               | absolute untried throws SQLException | relative untried throws SQLException
               | beforeFirst untried throws SQLException | afterLast untried throws SQLException) Off ;

    Column -> getObject(int column in 1..Integer.MAX_VALUE try {1}) may throw SQLException
            | "get*"(int column in 1..Integer.MAX_VALUE) untried may throw SQLException
            | "get*"(int column in 1..Integer.MAX_VALUE, _) untried may throw SQLException
            | "get*"(String label) untried may throw SQLException
            | "get*"(String label, _) untried may throw SQLException
            | "update*" untried may throw SQLException
            | wasNull untried may throw SQLException ;

    Any    -> isClosed returns false may throw SQLException
            | getStatement returns parent may throw SQLException
            | getWarnings (returns null | returns SQLWarning warning tolerated | throws SQLException)
            | [metaData == null] getMetaData (returns new MetaData as made { metaData = made; } | throws SQLException)
            | [metaData != null] getMetaData untried (returns metaData | returns ResultSetMetaData another tolerated | throws SQLException)
            | "get*"() except (getStatement, getWarnings, getMetaData) untried may throw SQLException
            | other except ("get*", "update*", "moveTo*") untried may throw SQLException ;

    Close  -> close may throw SQLException { closed = true; } (close may throw SQLException | isClosed returns true may throw SQLException)* ;
    // Not every driver lets isClosed know that the statement has closed it.
    ended  -> { closed = true; } (close may throw SQLException | isClosed (returns true | returns false tolerated | throws SQLException))* ;

    misuse [closed] next throws SQLException | getObject(int column try {1}) throws SQLException ;
    """)
public interface ResultSetProtocol {
    /** A description of columns, whose number does not change. */
    @Interface(of = ResultSetMetaData.class, grammar = """
        import java.sql.SQLException;

        state { Integer columns; }

        Use -> ( [columns == null] getColumnCount (returns int n in 1..Integer.MAX_VALUE try {1, 2} { columns = n; } | returns 0 tolerated)
               | [columns != null] getColumnCount returns columns
               | getColumnCount throws SQLException
               | "*"(int column in 1..Integer.MAX_VALUE) untried may throw SQLException )* ;
        """)
    interface MetaData {}
}
