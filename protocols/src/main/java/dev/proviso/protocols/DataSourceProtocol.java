package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import javax.sql.DataSource;

/** A source of connections, each under the {@link ConnectionProtocol}. */
@Interface(of = DataSource.class, grammar = """
    import java.sql.SQLException;

    Use -> ( getConnection() returns new ConnectionProtocol may throw SQLException
           | getConnection(_, _) untried returns new ConnectionProtocol may throw SQLException )* ;
    """)
public interface DataSourceProtocol {}
