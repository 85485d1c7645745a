package dev.proviso.examples.bank;

import dev.proviso.Verdict;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Stub;

class BankTest {
    @Stub
    Transactions tx;

    @Stub
    Accounts accounts;

    // The bank is faulty on purpose. Without `expect`, this test fails and shows the leak.
    @Explore(
            allowing = {Overdrawn.class, ConflictException.class},
            expect = Verdict.VIOLATED)
    void transferAlwaysEndsItsTransaction() throws Overdrawn {
        new Bank(tx, accounts).transfer("a", "b", 10);
    }

    @Explore(
            allowing = {Overdrawn.class, ConflictException.class},
            expect = Verdict.VERIFIED)
    void repairedTransferDoes() throws Overdrawn {
        new RepairedBank(tx, accounts).transfer("a", "b", 10);
    }
}
