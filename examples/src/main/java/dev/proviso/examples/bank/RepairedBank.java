package dev.proviso.examples.bank;

/** Ends its transaction on every path. */
public class RepairedBank {
    private final Transactions tx;
    private final Accounts accounts;

    public RepairedBank(Transactions tx, Accounts accounts) {
        this.tx = tx;
        this.accounts = accounts;
    }

    public void transfer(String from, String to, int amount) throws Overdrawn {
        tx.begin();
        try {
            accounts.debit(from, amount);
            accounts.credit(to, amount);
        } catch (Overdrawn | RuntimeException e) {
            tx.rollback();
            throw e;
        }
        tx.commit();
    }
}
