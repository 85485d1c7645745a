package dev.proviso.internal.threads;

import dev.proviso.internal.search.Budget;
import dev.proviso.internal.search.Chooser;
import dev.proviso.internal.search.Execution;
import dev.proviso.internal.search.Findings;
import dev.proviso.internal.search.Options;
import dev.proviso.internal.search.Plan;
import dev.proviso.internal.search.Sampler;
import dev.proviso.internal.search.Schedules;
import dev.proviso.internal.search.SimplestFirst;
import dev.proviso.internal.search.Sites;
import dev.proviso.internal.threads.plan.Blend;
import dev.proviso.internal.threads.plan.Priorities;
import dev.proviso.internal.threads.plan.Reduction;
import dev.proviso.internal.threads.rewrite.Instrumenter;
import dev.proviso.internal.threads.run.Environment;
import dev.proviso.internal.threads.run.Guide;
import dev.proviso.internal.threads.run.Scheduler;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicBoolean;
import org.jspecify.annotations.Nullable;

/** One search under control: makes a scheduler for each execution, and clears up after it. */
final class ControlledSearch implements Schedules {
    /** How long the running thread may be really blocked before control is given up. */
    private static final long STALL_NANOS = 2_000_000_000L;

    private static final long ENDING_MILLIS = 1_000;

    private final Instrumenter instrumenter;
    private final Environment environment;
    private final Runnable onClose;
    private final AtomicBoolean closed = new AtomicBoolean();
    private final List<Thread> ending = new ArrayList<>();
    private volatile @Nullable Scheduler run;
    private volatile @Nullable String lost;
    private volatile boolean waited;
    private volatile boolean didIo;

    private @Nullable Scheduler watched;
    private int watchedProgress;
    private long watchedSince;

    ControlledSearch(Instrumenter instrumenter, Environment environment, Runnable onClose) {
        this.instrumenter = instrumenter;
        this.environment = environment;
        this.onClose = onClose;
        instrumenter.catchUp();
    }

    @Override
    public Plan plan(Options options, Budget budget, Findings findings) {
        return switch (options.order) {
            case AUTO -> new Blend(options.seed, budget, findings);
            case EXHAUSTIVE -> new Reduction(findings);
            case UNREDUCED -> new SimplestFirst(findings);
            case PCT -> new Priorities(options.seed, false);
            case RANDOM -> new Sampler(options.seed, false);
        };
    }

    @Override
    public void begin(Execution execution, Chooser chooser) {
        Scheduler next = new Scheduler(execution, environment, chooser instanceof Guide guide ? guide : null);
        environment.races.begin(execution);
        run = next;
        next.begin();
    }

    @Override
    public void end() {
        Scheduler ended = Objects.requireNonNull(run);
        ended.end();
        ending.removeIf(thread -> !thread.isAlive());
        ending.addAll(ended.startedThreads());
        if (ended.lost() != null) {
            lost = ended.lost();
            ending.forEach(Thread::interrupt);
            awaitEnding();
        }
        waited = ended.hasWaited();
        didIo = ended.hasDoneIo();
        run = null;
        environment.statics.restore();
    }

    private void awaitEnding() {
        long deadline = System.nanoTime() + ENDING_MILLIS * 1_000_000;
        boolean interrupted = Thread.interrupted();
        for (Thread thread : ending) {
            try {
                TimeUnit.NANOSECONDS.timedJoin(thread, deadline - System.nanoTime());
            } catch (InterruptedException e) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public boolean controlsCurrentThread() {
        Scheduler current = run;
        return current != null && current.controlsCurrentThread();
    }

    @Override
    public @Nullable String threadName() {
        Scheduler current = run;
        return current == null ? null : current.currentName();
    }

    @Override
    public void reach() {
        Scheduler current = run;
        if (current != null) {
            current.protocolCalls.reach();
        }
    }

    @Override
    public void protocolEvent() {
        Scheduler current = run;
        if (current != null && current.controlsCurrentThread()) {
            current.protocolCalls.event();
        }
    }

    @Override
    public boolean learn() {
        return environment.races.learn();
    }

    @Override
    public boolean hasUnlearnedRaces() {
        return environment.races.hasNews();
    }

    @Override
    public boolean missedCode() {
        return instrumenter.catchUp();
    }

    @Override
    public List<String> blindSpots() {
        return instrumenter.blindSpots();
    }

    @Override
    public int[] points() {
        return environment.races.points();
    }

    @Override
    public boolean hasWaited() {
        return waited;
    }

    @Override
    public boolean hasDoneIo() {
        return didIo;
    }

    @Override
    public void lose(String reason) {
        Scheduler current = run;
        if (current != null) {
            current.lose(reason);
        }
    }

    @Override
    public @Nullable String lost() {
        return lost;
    }

    @Override
    public void watch() {
        Scheduler current = run;
        if (current == null) {
            return;
        }
        Thread thread = current.runningThread();
        if (current != watched || current.progress() != watchedProgress || !isBlocked(current, thread)) {
            watched = current;
            watchedProgress = current.progress();
            watchedSince = System.nanoTime();
        } else if (System.nanoTime() - watchedSince > STALL_NANOS) {
            if (current.lost() == null) {
                StackTraceElement[] stack = thread.getStackTrace();
                StackTraceElement site = Sites.firstOf(stack);
                current.lose(thread.getName() + " is blocked where the scheduler cannot see, as in real I/O"
                        + (stack.length == 0 ? "" : ", in " + Sites.method(stack[0]))
                        + (site == null ? "" : " from " + Sites.link(site)));
            } else {
                current.interruptAll();
            }
            watchedSince = System.nanoTime();
        }
    }

    private static boolean isBlocked(Scheduler current, Thread thread) {
        if (current.lost() != null || thread.getState() != Thread.State.RUNNABLE) {
            return true;
        }
        StackTraceElement[] stack = thread.getStackTrace();
        return stack.length > 0 && stack[0].isNativeMethod();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            Scheduler stuck = run;
            if (stuck != null) {
                stuck.lose("the search was abandoned");
            } else {
                awaitEnding();
            }
            onClose.run();
        }
    }
}
