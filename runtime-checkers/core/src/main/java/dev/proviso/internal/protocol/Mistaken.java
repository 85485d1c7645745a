package dev.proviso.internal.protocol;

import dev.proviso.internal.search.Execution;
import dev.proviso.internal.search.Failure;
import dev.proviso.internal.search.Scope;
import org.jspecify.annotations.Nullable;

/** For a test that uses Proviso wrongly. That fails an exploration outright, so neither a catch nor {@code allowing} hides it. */
public final class Mistaken {
    private Mistaken() {}

    public static IllegalArgumentException use(String message) {
        return use(message, null);
    }

    public static IllegalArgumentException use(String message, @Nullable Throwable cause) {
        IllegalArgumentException mistake = new IllegalArgumentException(message, cause);
        Execution execution = Scope.current();
        if (execution != null && execution.isExplored() && execution.isRunning()) {
            execution.add(Failure.setup(message, mistake));
        }
        return mistake;
    }
}
