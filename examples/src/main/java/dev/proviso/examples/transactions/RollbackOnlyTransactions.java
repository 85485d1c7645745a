package dev.proviso.examples.transactions;

import dev.proviso.annotations.Interface;

/** Once a transaction is marked, none commits until the outermost has ended. This needs guards and actions. */
@Interface(of = TransactionManager.class, grammar = """
    state { int depth; boolean rollbackOnly; }

    Work   -> ( begin { depth++; } Work Finish { if (--depth == 0) rollbackOnly = false; }
              | [depth > 0] setRollbackOnly { rollbackOnly = true; } )* ;
    Finish -> [!rollbackOnly] commit | rollback ;
    """)
public interface RollbackOnlyTransactions {}
