package dev.proviso.benchmarks;

import dev.proviso.Strategy;
import dev.proviso.examples.bank.Accounts;
import dev.proviso.examples.bank.ConflictException;
import dev.proviso.examples.bank.Overdrawn;
import dev.proviso.examples.bank.RepairedBank;
import dev.proviso.examples.bank.Transactions;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Stub;

/** The bank example through {@code @Explore}. It has only three executions, so they are sampled over and over. */
@SuppressWarnings("NullAway.Init")
public class ExploredBank {
    private static final int EXECUTIONS = 100_000;

    @Stub
    Transactions tx;

    @Stub
    Accounts accounts;

    static void report() throws Exception {
        Measure.Trial rate = () -> EXECUTIONS / Measure.secondsOfTest(ExploredBank.class, "transfer", true);
        Measure.print("@Explore on the bank, first test in the JVM", rate.run(), "executions/s");
        Measure.print("@Explore on the bank, second test", rate.run(), "executions/s");
        Measure.print("@Explore on the bank, warm", Measure.median(3, 9, rate), "executions/s");
    }

    @Explore(strategy = Strategy.RANDOM, executions = EXECUTIONS, seconds = 600, allowing = {Overdrawn.class, ConflictException.class})
    void transfer() throws Overdrawn {
        new RepairedBank(tx, accounts).transfer("a", "b", 10);
    }
}
