package dev.proviso.protocols;

import static dev.proviso.protocols.Checks.exploring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Exploration;
import dev.proviso.Match;
import dev.proviso.Proviso;
import java.sql.Connection;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.List;
import javax.sql.DataSource;
import org.h2.jdbcx.JdbcDataSource;
import org.junit.jupiter.api.Test;

class JdbcTest {
    private static DataSource h2() throws SQLException {
        JdbcDataSource source = new JdbcDataSource();
        source.setURL("jdbc:h2:mem:jdbc;DB_CLOSE_DELAY=-1;LOCK_TIMEOUT=1");
        try (Connection connection = source.getConnection();
                Statement statement = connection.createStatement()) {
            statement.execute("create table if not exists names(name varchar) as values 'ann', 'bo'");
        }
        return source;
    }

    @Test
    void h2KeepsTheProtocolsAndReachesTheirDrivenProductions() throws SQLException {
        DataSource source = h2();
        Exploration exploration = Proviso.explore(Checks.SETTINGS, () -> {
            Proviso.samples("query", "select name from names");
            Proviso.samples("update", "update names set name = name where false");
            Proviso.samples("sql", "select name from names", "update names set name = name where false");
            Driver.of(DataSourceProtocol.class).drive(source);
        });
        dev.proviso.junit.assertj.ProvisoAssertions.assertThat(exploration).passes();
        assertThat(exploration.notes()).isNotEmpty().noneMatch(note -> note.startsWith("not reached"));
    }

    private static List<String> names(DataSource source) throws SQLException {
        try (Connection connection = source.getConnection();
                PreparedStatement statement = connection.prepareStatement("select name from names where name <> ?")) {
            statement.setString(1, "");
            List<String> names = new ArrayList<>();
            try (ResultSet rows = statement.executeQuery()) {
                while (rows.next()) {
                    names.add(rows.getString(1));
                }
            }
            return names;
        }
    }

    @Test
    void oneClientRunsOnTheStubAndOnMonitoredH2() throws SQLException {
        exploring(SQLException.class, () -> {
                    Proviso.given(ResultSet.class, ResultSet::next).willReturn(true, true, false);
                    Proviso.given(ResultSet.class, rows -> rows.getString(Match.anyInt()))
                            .willReturn("ann", "bo");
                    assertThat(names(Proviso.stub(DataSourceProtocol.class))).containsExactly("ann", "bo");
                })
                .isVerified();
        DataSource monitored = Proviso.monitor(h2(), DataSourceProtocol.class);
        assertThat(names(monitored)).containsExactly("ann", "bo");
        Proviso.verifyComplete(monitored);
    }

    private static void assertFault(Proviso.BlockOn<Connection> client, String... texts) {
        exploring(SQLException.class, () -> {
                    try (Connection connection = Proviso.stub(ConnectionProtocol.class)) {
                        client.run(connection);
                    }
                })
                .hasViolationContaining(texts);
    }

    @Test
    void theUsualFaultsOfClients() {
        assertFault(connection -> connection.prepareStatement("q").setInt(0, 1), "setInt(0, 1)");
        assertFault(Connection::commit, "called commit()");
        assertFault(
                connection -> connection.createStatement().executeQuery("q").getString(1),
                "ResultSet does not allow",
                "getString(1)");
        assertFault(connection -> connection.prepareStatement("q").executeQuery("q"), "executeQuery(\"q\")");
        assertFault(
                connection -> {
                    Statement statement = connection.createStatement();
                    ResultSet first = statement.executeQuery("q");
                    statement.executeQuery("r");
                    first.next();
                },
                "called next()");
        assertFault(
                connection -> {
                    connection.setAutoCommit(false);
                    connection.createStatement().executeUpdate("one");
                    connection.createStatement().executeUpdate("two");
                    connection.commit();
                },
                "called close()",
                "threw SQLException");
    }

    @Test
    void stubAndH2AgreeOnWhatFollowsFromEarlierCalls() throws SQLException {
        Proviso.BlockOn<DataSource> client = source -> {
            try (Connection connection = source.getConnection()) {
                assertThat(connection.getMetaData().getConnection()).isSameAs(connection);
                Statement statement = connection.createStatement();
                statement.addBatch("delete from names where false");
                statement.addBatch("delete from names where false");
                assertThat(statement.executeBatch()).hasSize(2);
                if (!statement.execute("delete from names where false")) {
                    assertThat(statement.getUpdateCount()).isNotNegative();
                }
                statement.closeOnCompletion();
                try (ResultSet rows = statement.executeQuery("select 1 where false")) {
                    assertThat(rows.getMetaData().getColumnCount())
                            .isPositive()
                            .isEqualTo(rows.getMetaData().getColumnCount());
                    if (!rows.next()) {
                        assertThat(rows.getRow()).isNotNegative();
                    }
                }
                statement.isClosed();
            }
        };
        exploring(SQLException.class, () -> client.run(Proviso.stub(DataSourceProtocol.class)))
                .passes();
        DataSource real = h2();
        dev.proviso.junit.assertj.ProvisoAssertions.assertThat(
                        Proviso.explore(() -> client.run(Proviso.monitor(real, DataSourceProtocol.class))))
                .passes();
    }

    @Test
    void aTransactionThatAlwaysEndsIsVerified() {
        exploring(SQLException.class, () -> {
                    Proviso.given(Statement.class, statement -> statement.executeUpdate(Match.any()))
                            .willReturn(1);
                    try (Connection connection = Proviso.stub(ConnectionProtocol.class)) {
                        try {
                            connection.setAutoCommit(false);
                            connection.createStatement().executeUpdate("one");
                            connection.createStatement().executeUpdate("two");
                            connection.commit();
                        } catch (SQLException e) {
                            connection.rollback();
                        }
                    }
                })
                .isVerified();
    }

    @Test
    void aConnectionThatLeaksWhenACloseFails() {
        exploring(SQLException.class, () -> {
                    DataSource source = Proviso.stub(DataSourceProtocol.class);
                    Connection connection = source.getConnection();
                    Statement statement = null;
                    try {
                        statement = connection.createStatement();
                    } finally {
                        if (statement != null) {
                            statement.close();
                        }
                        connection.close();
                    }
                })
                .hasViolationContaining("Connection was left unfinished", "statement.close()");
    }
}
