package dev.proviso.internal.search;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** Answers the choices of one execution. Search, sampling, shrinking and replay differ only in this. */
public interface Chooser {
    /**
     * Picks one of {@code arity} options, of which 0 is the simplest.
     *
     * @param trail the choices made so far
     * @param labels where options come and go between executions, a lasting name for each
     * @param suggestion what the asker would sample, or -1
     */
    long choose(Trail trail, long arity, int @Nullable [] labels, long suggestion);

    /** The source from which to draw suggestions, when this chooser follows them. */
    default @Nullable SplittableRandom random() {
        return null;
    }
}
