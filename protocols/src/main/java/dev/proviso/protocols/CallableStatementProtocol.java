package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.CallableStatement;

/** A {@link PreparedStatementProtocol} with output parameters. */
@Interface(of = CallableStatement.class, grammar = """
    import java.sql.SQLException;
    extends PreparedStatementProtocol ;

    Other -> super
           | "set*"(String name, _) untried may throw SQLException
           | "set*"(String name, _, _) untried may throw SQLException
           | "set*"(String name, _, _, _) untried may throw SQLException ;
    """)
public interface CallableStatementProtocol {}
