package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.sql.CallableStatement;

/** A {@link PreparedStatementProtocol} with output parameters. */
@Interface(of = CallableStatement.class, grammar = "extends PreparedStatementProtocol ;")
public interface CallableStatementProtocol {}
