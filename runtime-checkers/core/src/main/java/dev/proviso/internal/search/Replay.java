package dev.proviso.internal.search;

import org.jspecify.annotations.Nullable;

/** One execution, from its choices. Past their end it takes the defaults. */
final class Replay implements Plan, Chooser {
    private final long[] values;
    private boolean ran;
    private boolean fits = true;

    Replay(long[] values) {
        this.values = values;
    }

    @Override
    public @Nullable Chooser next() {
        return ran ? null : this;
    }

    @Override
    public long choose(Trail trail, long arity, int @Nullable [] labels, long suggestion) {
        long value = trail.length() < values.length ? values[trail.length()] : 0;
        fits &= value < arity;
        return value < arity ? value : 0;
    }

    @Override
    public void finished(Trail trail) {
        ran = true;
        fits &= trail.length() >= values.length;
    }

    @Override
    public String uncovered() {
        return fits
                ? "only the replayed execution was run"
                : "the replay string no longer fits this test, which now offers other choices";
    }
}
