package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.Connection;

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

        void endTransaction() { tx.end(); savepoints.clear(); }
        void dropSavepointsFrom(int index) { savepoints.subList(index, savepoints.size()).clear(); }
    }

    Use   -> (Statements | Mode | Finish | Savepoints | Open)* Close Closed* ;
    Close -> [!tx.hasWritten()] close may throw SQLException { closed = true; endOwned(); }
           | abort untried may throw SQLException { closed = true; endOwned(); } ;

    Statements -> createStatement() returns owned new StatementProtocol(tx) may throw SQLException
                | createStatement(_, _) untried returns owned new StatementProtocol(tx) may throw SQLException
                | createStatement(_, _, _) untried returns owned new StatementProtocol(tx) may throw SQLException
                | prepareStatement(String sql try {"select 1"}) returns owned new PreparedStatementProtocol(tx) may throw SQLException
                | prepareStatement(_, _) untried returns owned new PreparedStatementProtocol(tx) may throw SQLException
                | prepareStatement(_, _, _) untried returns owned new PreparedStatementProtocol(tx) may throw SQLException
                | prepareStatement(_, _, _, _) untried returns owned new PreparedStatementProtocol(tx) may throw SQLException
                | prepareCall untried returns owned new CallableStatementProtocol(tx) may throw SQLException ;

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
            | other untried may throw SQLException ;
    Closed -> close may throw SQLException | abort untried | isValid(int timeout try {1}) returns false ;

    anytime isClosed returns closed may throw SQLException ;

    misuse [closed] ( createStatement() throws SQLException | prepareStatement(String sql try {"select 1"}) throws SQLException
                    | getAutoCommit throws SQLException | commit throws SQLException | rollback() throws SQLException ) ;
    """)
public interface ConnectionProtocol {}
