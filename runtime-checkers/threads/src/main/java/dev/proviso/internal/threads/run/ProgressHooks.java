package dev.proviso.internal.threads.run;

import dev.proviso.internal.search.Sites;
import dev.proviso.internal.threads.rewrite.Site;

/** The hooks for loops and yields, and for code that runs unseen. */
public final class ProgressHooks {
    /** A loop with no scheduling point in it gets one this often. */
    private static final int ROUNDS_PER_POINT = 20_000;

    private ProgressHooks() {}

    /** An error thrown here lands outside a {@code try} in the loop's body, so it ends a loop that catches everything. */
    public static void loop() {
        Scheduler run = Scheduler.get();
        if (run.isUnwinding() && run.current().timesUnwound > 1) {
            throw run.unwind(run.current());
        }
        loopInJdk();
    }

    public static void loopInJdk() {
        Scheduler run = Scheduler.get();
        if (++run.current().loops >= ROUNDS_PER_POINT) {
            run.point(Move.local(Move.Kind.YIELD));
        }
    }

    /**
     * A round of a loop that keeps no state in locals begins.
     *
     * @param mark what this returned for the previous round, or 0
     */
    public static int round(int mark, boolean inJdk) {
        Scheduler run = Scheduler.get();
        run.settle();
        if (mark == run.effects() + 1) {
            Move spin = Move.local(Move.Kind.SPIN);
            spin.effectsSeen = run.effects();
            run.point(spin);
        } else if (mark != 0 && inJdk) {
            loopInJdk();
        } else if (mark != 0) {
            loop();
        }
        return run.effects() + 1;
    }

    public static void beforeYield(int site) {
        if (ThreadHooks.callsThread(site)) {
            Scheduler.get().pointIfConcurrent(Move.local(Move.Kind.YIELD));
        }
    }

    public static void hiddenEffect() {
        Scheduler.get().effect();
    }

    /** Returns true, which {@link #unhush} is given when the unseen code ends. */
    public static boolean hush() {
        Scheduler run = Scheduler.get();
        run.settle();
        run.effect();
        run.current().hushed = true;
        return true;
    }

    /** A static initialiser is one step, and its effects last. */
    public static boolean initialising(Class<?> type) {
        Scheduler.get().environment.outsiders.refresh();
        return hush();
    }

    /** Matters only for a thread that is hushed. */
    public static void unhush(boolean hushed) {}

    public static void unmodelled(int number) {
        Site site = Site.numbered(number);
        unmodelled(Scheduler.get(), "the test uses " + Sites.simpleName(site.owner.replace('/', '.')) + ", and " + site.descriptor);
    }

    static void unmodelled(Scheduler run, String reason) {
        run.effect();
        if (run.isConcurrent()) {
            run.gap(reason);
        }
    }
}
