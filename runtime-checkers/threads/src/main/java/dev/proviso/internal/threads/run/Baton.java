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
    @SuppressWarnings("ThreadPriorityCheck")
    boolean await(Strand strand) {
        for (int round = 0; holder != strand && !dropped; round++) {
            if (round < YIELDS) {
                Thread.yield();
            } else if (strand.thread.isInterrupted()) {
                return false;
            } else {
                Internals.JVM.park(false, 0);
            }
        }
        return true;
    }

    /** Lets every thread run. */
    void drop(List<Strand> strands) {
        dropped = true;
        for (Strand strand : strands) {
            Internals.JVM.unpark(strand.thread);
        }
    }
}
