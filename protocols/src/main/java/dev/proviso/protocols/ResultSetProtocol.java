package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.ResultSet;

/**
 * Rows whose columns can be read only while the cursor is on one. A stub has any number of rows and samples their
 * columns, unless the test gives them. After the last row a result set may close itself.
 */
@Interface(of = ResultSet.class, grammar = """
    import java.sql.*;

    state { boolean closed; }

    Off   -> Any* (Move | Close) ;
    Row   -> (Any | Column)* (Move | Close) ;
    Move  -> next (returns true Row | returns false either (Spent | SelfClosed) | throws SQLException Off) | Scroll ;
    Spent -> (Any | next returns false may throw SQLException)* (Scroll | Close) ;
    SelfClosed -> (isClosed returns true | next throws SQLException | "*" except (isClosed, next, close, "get*", "update*") untried throws SQLException
                   | getMetaData untried throws SQLException | getStatement throws SQLException | getWarnings throws SQLException)* Close ;

    Scroll -> (first untried returns true | last untried returns true | previous untried returns true
               | absolute untried returns true | relative untried returns true | moveToInsertRow untried | moveToCurrentRow untried) Row
            | (first untried returns false | last untried returns false | previous untried returns false
               | absolute untried returns false | relative untried returns false | beforeFirst untried | afterLast untried) Off
            | (first untried throws SQLException | last untried throws SQLException | previous untried throws SQLException
               | absolute untried throws SQLException | relative untried throws SQLException
               | beforeFirst untried throws SQLException | afterLast untried throws SQLException) Off ;

    Column -> getObject(int column in 1..Integer.MAX_VALUE try {1}) may throw SQLException
            | "get*" except (getMetaData, getStatement, getWarnings, getRow, getType, getConcurrency, getHoldability, getCursorName, "getFetch*")
                  untried may throw SQLException
            | "update*" untried may throw SQLException
            | wasNull untried may throw SQLException ;

    Any    -> isClosed returns false may throw SQLException
            | getStatement returns parent may throw SQLException
            | getWarnings (returns null | returns SQLWarning warning tolerated | throws SQLException)
            | (getMetaData untried may throw SQLException | getRow untried may throw SQLException | getType untried may throw SQLException
               | getConcurrency untried may throw SQLException | getHoldability untried may throw SQLException
               | getCursorName untried may throw SQLException | "getFetch*" untried may throw SQLException)
            | other except ("get*", "update*") untried may throw SQLException ;

    Close  -> close may throw SQLException Closed ;
    Closed -> { closed = true; } (close may throw SQLException | isClosed returns true may throw SQLException)* ;
    // Not every driver lets isClosed know that the statement has closed it.
    ended  -> { closed = true; } (close may throw SQLException | isClosed (returns true | returns false tolerated | throws SQLException))* ;

    misuse [closed] next throws SQLException | getObject(int column try {1}) throws SQLException ;
    """)
public interface ResultSetProtocol {}
