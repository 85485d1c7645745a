package dev.proviso.internal.search;

import org.jspecify.annotations.Nullable;

/** One line of an execution's history. It is put into words only if a failure shows it. */
public abstract class Step {
    @Nullable
    Step previous;

    /** Known only in an execution that collects detail. */
    @Nullable
    StackTraceElement site;

    /** Known only in an execution that collects detail and has several threads. */
    @Nullable
    String thread;

    public final @Nullable Step previous() {
        return previous;
    }

    public final @Nullable StackTraceElement site() {
        return site;
    }

    /**
     * What happened, without its outcome.
     *
     * @param subject the object that the failure is about, whose name is left out
     */
    public abstract String describe(@Nullable Object subject);

    public abstract String outcome();

    /** Whether the explorer departed from the default here. */
    public abstract boolean isChosen();

    /** A step that is already in words. */
    public static Step of(String text, String outcome, boolean chosen) {
        return new Step() {
            @Override
            public String describe(@Nullable Object subject) {
                return text;
            }

            @Override
            public String outcome() {
                return outcome;
            }

            @Override
            public boolean isChosen() {
                return chosen;
            }
        };
    }
}
