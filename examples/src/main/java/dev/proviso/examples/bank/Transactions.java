package dev.proviso.examples.bank;

import dev.proviso.annotations.Interface;

@Interface(grammar = """
    Work   -> (begin Finish)* ;
    Finish -> commit may throw ConflictException | rollback ;
    """)
public interface Transactions {
    void begin();

    /** Ends the transaction, whether it succeeds or not. */
    void commit();

    void rollback();
}
