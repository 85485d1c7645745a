package dev.proviso.examples.transactions;

/** One interface, for which three protocols of growing strictness are written apart from it. */
public interface TransactionManager {
    void begin();

    void commit();

    void rollback();

    void setRollbackOnly();
}
