package dev.proviso.examples.bank;

/** Leaks its transaction when an account is overdrawn. */
public class Bank {
    private final Transactions tx;
    private final Accounts accounts;

    public Bank(Transactions tx, Accounts accounts) {
        this.tx = tx;
        this.accounts = accounts;
    }

    public void transfer(String from, String to, int amount) throws Overdrawn {
        tx.begin();
        try {
            accounts.debit(from, amount);
            accounts.credit(to, amount);
        } catch (RuntimeException e) {
            tx.rollback();
            throw e;
        }
        tx.commit();
    }
}
