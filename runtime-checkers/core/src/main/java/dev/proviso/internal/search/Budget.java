package dev.proviso.internal.search;

import java.math.BigDecimal;

/** The executions and the time that a search may spend. */
public final class Budget {
    private final long executions;
    private final long nanos;
    private volatile long start = System.nanoTime();
    private volatile long executed;
    private long elapsed;

    Budget(long executions, double seconds) {
        this.executions = executions;
        nanos = (long) (seconds * 1e9);
    }

    @SuppressWarnings("NonAtomicVolatileUpdate") // Only the searching thread writes it.
    void spendOne() {
        executed++;
    }

    /** Attaching the agent and waiting for other searches are no part of this one. */
    void restartClock() {
        start = System.nanoTime();
    }

    long executions() {
        return executions;
    }

    long executed() {
        return executed;
    }

    long millis() {
        return (System.nanoTime() - start) / 1_000_000;
    }

    boolean isSpent() {
        elapsed = System.nanoTime() - start;
        return executed >= executions || (executed > 0 && elapsed >= nanos);
    }

    /** From 0 to 1. */
    public double shareSpent() {
        return Math.max((double) executed / executions, (double) elapsed / nanos);
    }

    public boolean affords(double more) {
        return (double) executed + more <= (double) executions;
    }

    /** Waits for half time, because the first executions are far slower than the rest. */
    boolean isHalfSpentWithNoTimeFor(double more) {
        return executed > 1 && elapsed > nanos / 2 && more * elapsed / executed > (double) (nanos - elapsed);
    }

    String describe() {
        return executed >= executions
                ? "the budget of " + executions + " executions ran out"
                : "the budget of " + seconds(nanos) + " s ran out";
    }

    static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos, 9).stripTrailingZeros().toPlainString();
    }
}
