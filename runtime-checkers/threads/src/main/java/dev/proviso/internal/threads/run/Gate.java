package dev.proviso.internal.threads.run;

/** What the bridge asks around each hook. */
public final class Gate {
    private Gate() {}

    /** Stubs and monitors do their work under the execution's lock, where it is one step and orders nothing. */
    public static boolean applies() {
        Scheduler run = Scheduler.active();
        return run != null && run.lost() == null && !Thread.holdsLock(run.execution);
    }

    public static boolean resumes() {
        Scheduler run = Scheduler.active();
        if (run == null || run.lost() != null) {
            return false;
        }
        Strand strand = run.current();
        return strand.thread == Thread.currentThread() && !strand.hushed && !strand.ended;
    }
}
