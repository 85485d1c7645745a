package dev.proviso.examples.bank;

/** It has no grammar, so its stub allows any order and explores each declared exception. */
public interface Accounts {
    void debit(String account, int amount) throws Overdrawn;

    void credit(String account, int amount);
}
