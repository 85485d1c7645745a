package dev.proviso.examples.transactions;

import dev.proviso.annotations.Interface;

/** Transactions inside transactions, to any depth. This needs a grammar. */
@Interface(of = TransactionManager.class, grammar = "Work -> (begin Work (commit | rollback))* ;")
public interface NestedTransactions {}
