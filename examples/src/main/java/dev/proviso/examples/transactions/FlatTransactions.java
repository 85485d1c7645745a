package dev.proviso.examples.transactions;

import dev.proviso.annotations.Interface;

/** One transaction at a time. A state machine could say this. */
@Interface(of = TransactionManager.class, grammar = "Work -> (begin (commit | rollback))* ;")
public interface FlatTransactions {}
