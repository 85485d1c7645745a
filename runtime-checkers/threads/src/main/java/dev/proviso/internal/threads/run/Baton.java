package dev.proviso.internal.threads.run;

import dev.proviso.internal.threads.jvm.Internals;
import java.util.List;

/**
 * Lets one thread run at a time. This is all that the scheduler knows of how threads are carried: each is its own platform
 * thread, so that its identity, its thread locals and its stack are real.
 */
final class Baton {
    /** Most waits are short, and yielding is several times cheaper than parking. */
    private static final int YIELDS = 50;

    /** A yield that takes this long gave the core to other work, and parking would have been woken sooner. */
    private static final long SLOW_YIELD_NANOS = 1_000_000;

    private static final long YIELDING_PAUSE_NANOS = 50_000_000;

    private static volatile long lastSlowYield = System.nanoTime() - YIELDING_PAUSE_NANOS;

    private volatile Strand holder;
    private volatile boolean dropped;

    Baton(Strand first) {
        holder = first;
    }

    Strand holder() {
        return holder;
    }

    void pass(Strand next) {
        holder = next;
        Internals.JVM.unpark(next.thread);
    }

    /** Returns false if something outside the test interrupted the wait. */
    boolean await(Strand strand) {
        yieldAWhile(strand);
        while (isAwaited(strand)) {
            if (strand.thread.isInterrupted()) {
                return false;
            }
            Internals.JVM.park(false, 0);
        }
        return true;
    }

    private boolean isAwaited(Strand strand) {
        return holder != strand && !dropped;
    }

    @SuppressWarnings("ThreadPriorityCheck")
    private void yieldAWhile(Strand strand) {
        long before = System.nanoTime();
        for (int i = 0; i < YIELDS && isAwaited(strand) && before - lastSlowYield > YIELDING_PAUSE_NANOS; i++) {
            Thread.yield();
            long now = System.nanoTime();
            if (now - before > SLOW_YIELD_NANOS) {
                lastSlowYield = now;
            }
            before = now;
        }
    }

    /** Lets every thread run. */
    void drop(List<Strand> strands) {
        dropped = true;
        for (Strand strand : strands) {
            Internals.JVM.unpark(strand.thread);
        }
    }
}
