package dev.proviso.internal.search;

import org.jspecify.annotations.Nullable;

/** Simplest first, alternating with samples from the moment that it is plain the search will not finish. */
final class Auto implements Plan {
    /** Where the space is known to be endless, the simplest executions still get this head start. */
    private static final int HEAD_START = 64;

    private final SimplestFirst systematic;
    private final Sampler sampler;
    private final Budget budget;
    private final Findings findings;
    private Plan last;
    private boolean hopeless;
    private long sampled;

    Auto(long seed, Budget budget, Findings findings) {
        systematic = new SimplestFirst(findings);
        sampler = new Sampler(seed, false);
        last = sampler;
        this.budget = budget;
        this.findings = findings;
    }

    @Override
    public @Nullable Chooser next() {
        if (systematic.isDone()) {
            return null;
        }
        hopeless = hopeless
                || (budget.executed() >= Math.min(HEAD_START, budget.executions() / 2)
                        && (findings.isEndless() || !budget.affords(systematic.pending())))
                || budget.isHalfSpentWithNoTimeFor(systematic.pending());
        if (hopeless && last == systematic) {
            last = sampler;
            sampled++;
        } else {
            last = systematic;
        }
        return last.next();
    }

    @Override
    public void finished(Trail trail) {
        last.finished(trail);
    }

    @Override
    public @Nullable String uncovered() {
        String uncovered = systematic.uncovered();
        return uncovered == null || sampled == 0 ? uncovered : uncovered + "; random samples: " + sampled;
    }
}
