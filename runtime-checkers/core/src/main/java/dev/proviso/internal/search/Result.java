package dev.proviso.internal.search;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a search found.
 *
 * @param gaps why the search was not complete; empty only if it was
 * @param limits what the test itself left out
 * @param discarded how many executions an assumption dropped
 * @param assumption the last failed JUnit assumption
 */
public record Result(
        long executions,
        long millis,
        List<Found> violations,
        List<Found> waived,
        List<String> gaps,
        List<String> limits,
        List<String> notes,
        long discarded,
        @Nullable Throwable assumption) {

    /** A shrunk failure. */
    public record Found(
            String name,
            String message,
            String replay,
            @Nullable Throwable cause) {}
}
