package dev.proviso.internal.threads.run;

import dev.proviso.internal.search.OtherThreads;
import dev.proviso.internal.threads.jvm.Internals;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadInfo;
import java.util.HashSet;
import java.util.Set;
import java.util.concurrent.ForkJoinWorkerThread;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The threads that were there before the search, which run undisturbed. A test that depends on one is out of control. */
public final class Outsiders {
    private static final long PATIENCE_MILLIS = 1_000;

    private @Nullable Set<Integer> awaited;
    private boolean waitedForHelp;

    /** Whether an outsider was waiting on this object's monitor when that was first asked. */
    boolean waitOn(Scheduler run, Object object) {
        if (awaited == null) {
            awaited = new HashSet<>();
            long[] ids = outside(run).mapToLong(Thread::getId).toArray();
            for (ThreadInfo info : ids.length == 0
                    ? new ThreadInfo[0]
                    : ManagementFactory.getThreadMXBean().getThreadInfo(ids)) {
                if (info != null && info.getLockInfo() != null) {
                    awaited.add(info.getLockInfo().getIdentityHashCode());
                }
            }
        }
        return awaited.contains(System.identityHashCode(object));
    }

    /** Before a deadlock is declared, an outsider that is not idle gets some real time in which to end it. */
    void awaitHelp(Scheduler run) {
        long deadline = System.nanoTime() + PATIENCE_MILLIS * 1_000_000;
        while (!waitedForHelp && run.lost() == null && isAnyBusy(run) && System.nanoTime() - deadline < 0) {
            Internals.JVM.park(false, 5_000_000);
        }
        waitedForHelp = true;
    }

    /** A static initialiser may start a thread. */
    void refresh() {
        awaited = null;
    }

    private static Stream<Thread> outside(Scheduler run) {
        return OtherThreads.bystanders().stream().filter(thread -> run.strandOf(thread) == null);
    }

    private static boolean isAnyBusy(Scheduler run) {
        for (Thread thread : outside(run).toList()) {
            boolean idleWorker = thread instanceof ForkJoinWorkerThread && thread.getState() != Thread.State.RUNNABLE;
            if (thread.isAlive() && thread.getState() != Thread.State.WAITING && !idleWorker) {
                return true;
            }
        }
        return false;
    }
}
