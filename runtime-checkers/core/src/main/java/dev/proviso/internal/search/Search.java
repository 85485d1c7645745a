package dev.proviso.internal.search;

import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Runs a test's executions as its plan directs, within its budget, and says what they covered. */
public final class Search {
    private static final AtomicInteger UNDER_WAY = new AtomicInteger();

    private final Options options;
    private final Body body;
    private final Findings findings = new Findings();
    private final Violations violations;
    private final Budget budget;
    private final Plan plan;
    private volatile @Nullable Runner runner;
    private @Nullable Throwable assumption;
    private long discarded;

    private Search(Options options, Body body) {
        this.options = options;
        this.body = body;
        violations = new Violations(options);
        budget = new Budget(options.executions, options.seconds);
        plan = options.replay != null
                ? new Replay(ReplayString.decode(options.replay))
                : switch (options.order) {
                    case AUTO -> new Auto(options.seed, budget, findings);
                    case EXHAUSTIVE -> new SimplestFirst(findings);
                    case PCT -> new Sampler(options.seed, true);
                    case RANDOM -> new Sampler(options.seed, false);
                };
    }

    public static Result run(Options options, Body body) {
        OtherThreads others = new OtherThreads(options.onCallingThread);
        Search search = new Search(options, body);
        UNDER_WAY.incrementAndGet();
        try {
            new Watchdog(search, options).supervise();
        } finally {
            UNDER_WAY.decrementAndGet();
        }
        long millis = search.budget.millis();
        if (search.violations.reported().isEmpty()) {
            others.check(search.findings);
            search.checkNames();
        }
        return search.result(millis);
    }

    /** Lets code on a hot path skip asking which execution is current. */
    public static boolean isAnyUnderWay() {
        return UNDER_WAY.get() != 0;
    }

    void explore() {
        try (Scope scope = new Scope()) {
            Runner running = new Runner(body, options, findings, scope);
            runner = running;
            Execution first = null;
            while (!violations.endSearch() && !running.isStopped() && !budget.isSpent()) {
                Chooser chooser = plan.next();
                if (chooser == null) {
                    break;
                }
                budget.spendOne();
                Execution execution = running.run(chooser, false);
                plan.finished(execution.trail());
                first = first == null ? execution : first;
                if (execution.hasFailed()) {
                    violations.add(execution, budget.executed(), running);
                } else if (execution.isDiscarded()) {
                    discarded++;
                    assumption = execution.assumption() == null ? assumption : execution.assumption();
                }
            }
            if (first != null && !running.isStopped()) {
                conclude(first, running);
            }
        }
    }

    private void conclude(Execution first, Runner running) {
        if (violations.reported().isEmpty() && plan.uncovered() == null) {
            confirm(first, running);
        }
        if (violations.endSearch()) {
            return;
        }
        for (Execution rejected : findings.conclude()) {
            violations.addUnshrunk(rejected, budget.executed(), "");
        }
    }

    /** Reruns compare only what precedes a choice, so the first execution is run once more, whole. */
    private void confirm(Execution first, Runner running) {
        Execution again = running.run(new Replay(first.trail().values()), false);
        if (again.hasFailed() && !first.hasFailed()) {
            violations.add(again, budget.executed(), running);
        } else if (again.trail().fingerprint() != first.trail().fingerprint()
                || again.isDiscarded() != first.isDiscarded()) {
            findings.diverged();
        }
    }

    /** A misspelt name would switch faults off, and verify far less than the test appears to. */
    private void checkNames() {
        Set<String> unknown = new TreeSet<>(options.failing);
        unknown.removeAll(findings.methods());
        if (!unknown.isEmpty() && options.replay == null && discarded < budget.executed()) {
            throw new IllegalArgumentException(
                    "failing names " + String.join(", ", unknown) + ", but no stub of this test has such a method.");
        }
    }

    Result result(long millis) {
        List<Result.Found> waived = violations.waived();
        String uncovered = plan.uncovered();
        if (uncovered != null && !violations.endSearch()) {
            findings.gap(options.replay != null ? uncovered : budget.describe() + ": " + uncovered);
        }
        if (discarded == budget.executed()) {
            findings.gap("an assumption discarded every execution");
        } else if (discarded > 0) {
            findings.limit("assumptions discarded " + discarded + " of the executions");
        }
        for (String name : options.waive) {
            if (waived.stream().anyMatch(found -> found.name().equals(name))) {
                findings.gap("the waived violation " + name + " ended some executions");
            } else if (!violations.endSearch()) {
                findings.note("the waived violation " + name + " did not occur");
            }
        }
        if (options.faults != Integer.MAX_VALUE) {
            findings.limit("faults = " + options.faults);
        }
        if (!options.failing.isEmpty()) {
            findings.limit("failing = " + String.join(", ", options.failing));
        }
        return new Result(
                budget.executed(),
                millis,
                violations.reported(),
                waived,
                findings.gaps(),
                findings.limits(),
                findings.notes(),
                discarded,
                assumption);
    }

    @Nullable
    Runner runner() {
        return runner;
    }

    Budget budget() {
        return budget;
    }

    Violations violations() {
        return violations;
    }
}
