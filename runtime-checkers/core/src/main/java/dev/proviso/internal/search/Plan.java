package dev.proviso.internal.search;

import org.jspecify.annotations.Nullable;

/** Decides which executions a search runs. */
public interface Plan {
    /** Returns null when no execution is left to run. */
    @Nullable
    Chooser next();

    /** Follows each {@link #next} that gave a chooser. */
    void finished(Trail trail);

    /** What the executions so far have left out, or null if nothing. */
    @Nullable
    String uncovered();
}
