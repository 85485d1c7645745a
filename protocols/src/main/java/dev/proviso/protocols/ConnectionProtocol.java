package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.CallableStatement;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.Statement;

/**
 * A connection that starts in auto-commit mode and must be closed, which closes its statements. A transaction that has
 * written must first be committed or rolled back. Any call may fail; a close, commit or rollback that fails still counts.
 * A driver prepares the samples named {@code sql}.
 */
@Interface(of = Connection.class, grammar = """
    import java.sql.*;
    import java.util.*;
    import dev.proviso.protocols.support.JdbcTransaction;

    state {
        JdbcTransaction tx = new JdbcTransaction();
        List<Savepoint> savepoints = new ArrayList<>();
        boolean closed;
        // A pool may hand out connections in either mode.
        boolean modeKnown;
        boolean modeChangeFailed;
        boolean readOnly;
        int isolation = Connection.TRANSACTION_READ_COMMITTED;
        DatabaseMetaData metaData;

        void endTransaction() { tx.end(); savepoints.clear(); }
        void dropSavepointsFrom(int index) { savepoints.subList(index, savepoints.size()).clear(); }
    }

    Use   -> (Statements | Mode | Finish | Savepoints | Open)* Close Closed* ;
    Close -> [!tx.hasWritten()] close may throw SQLException { closed = true; endOwned(); }
           | abort untried may throw SQLException { closed = true; endOwned(); } ;

    Statements -> createStatement() returns owned new Plain(tx) may throw SQLException
                | createStatement(_, _) untried returns owned new Plain(tx) may throw SQLException
                | createStatement(_, _, _) untried returns owned new Plain(tx) may throw SQLException
                | prepareStatement(String sql try {"select 1"}) returns owned new Prepared(tx) may throw SQLException
                | prepareStatement(_, _) untried returns owned new Prepared(tx) may throw SQLException
                | prepareStatement(_, _, _) untried returns owned new Prepared(tx) may throw SQLException
                | prepareStatement(_, _, _, _) untried returns owned new Prepared(tx) may throw SQLException
                | prepareCall untried returns owned new Callable(tx) may throw SQLException ;

    Mode -> getAutoCommit ( returns tx.isAutoCommit() { modeKnown = true; } | throws SQLException )
          | [!modeKnown] getAutoCommit returns false tolerated { tx.setAutoCommit(false); modeKnown = true; }
          | setAutoCommit(boolean on)
                ( returns { if (on) endTransaction(); tx.setAutoCommit(on); modeKnown = true; }
                | throws SQLException { modeChangeFailed = true; } ) ;

    Finish -> [!tx.isAutoCommit()] (commit may throw SQLException | rollback() may throw SQLException) { endTransaction(); }
            // Cleaning up after a transaction that could not be started is no fault.
            | [tx.isAutoCommit() && modeChangeFailed] rollback() untried (throws SQLException | returns tolerated) ;

    Savepoints -> [!tx.isAutoCommit()]
                  ( setSavepoint() (returns Savepoint made where (made != null) { savepoints.add(made); } | throws SQLException)
                  | setSavepoint(_) untried (returns Savepoint made where (made != null) { savepoints.add(made); } | throws SQLException)
                  | rollback(Savepoint to in savepoints) (returns { dropSavepointsFrom(savepoints.indexOf(to) + 1); } | throws SQLException)
                  | releaseSavepoint(Savepoint to in savepoints) (returns { dropSavepointsFrom(savepoints.indexOf(to)); } | throws SQLException) ) ;

    Open   -> isValid(int timeout in 0..Integer.MAX_VALUE try {1}) returns true may throw SQLException
            | isValid(int timeout in 0..Integer.MAX_VALUE try {1}) returns false
            | getWarnings (returns null | returns SQLWarning warning tolerated | throws SQLException)
            | setReadOnly(boolean on) untried (returns { readOnly = on; } | throws SQLException)
            | isReadOnly untried (returns readOnly | returns boolean on tolerated | throws SQLException)
            | setTransactionIsolation(int level) untried (returns { isolation = level; } | throws SQLException)
            | getTransactionIsolation untried (returns isolation | returns int level tolerated | throws SQLException)
            | [metaData == null] getMetaData (returns new MetaData as made { metaData = made; } | throws SQLException)
            | [metaData != null] getMetaData untried (returns metaData | returns DatabaseMetaData another tolerated | throws SQLException)
            | other untried may throw SQLException ;
    Closed -> close may throw SQLException | abort untried | isValid(int timeout try {1}) returns false ;

    anytime isClosed returns closed may throw SQLException ;

    misuse [closed] ( createStatement() throws SQLException | prepareStatement(String sql try {"select 1"}) throws SQLException
                    | getAutoCommit throws SQLException | commit throws SQLException | rollback() throws SQLException ) ;
    """)
public interface ConnectionProtocol {
    /** Metadata that knows its connection. */
    @Interface(
            of = DatabaseMetaData.class,
            grammar = "Use -> (getConnection returns parent may throw java.sql.SQLException)* ;")
    interface MetaData {}

    /** A {@link StatementProtocol} whose writes count towards its connection's transaction. */
    @Interface(
            of = Statement.class,
            grammar =
                    "extends StatementProtocol ; Use(dev.proviso.protocols.support.JdbcTransaction shared) -> { tx = shared; } super ;")
    interface Plain {}

    /** A {@link PreparedStatementProtocol} whose writes count towards its connection's transaction. */
    @Interface(
            of = PreparedStatement.class,
            grammar =
                    "extends PreparedStatementProtocol ; Use(dev.proviso.protocols.support.JdbcTransaction shared) -> { tx = shared; } super ;")
    interface Prepared {}

    /** A {@link CallableStatementProtocol} whose writes count towards its connection's transaction. */
    @Interface(
            of = CallableStatement.class,
            grammar =
                    "extends CallableStatementProtocol ; Use(dev.proviso.protocols.support.JdbcTransaction shared) -> { tx = shared; } super ;")
    interface Callable {}
}
