package dev.proviso.internal.graph;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A terminal of the grammar: a call or a callback, with its outcome.
 *
 * @param symbols the {@link Symbols} that it matches, several for overloads and wildcards
 * @param receiver for a callback, whom it goes to
 * @param arguments null when any arguments match
 * @param spread whether the patterns stand for the elements of a variable-arity array
 * @param thrown the binary name of the exception type, or empty; for a type variable, its bound, # and its position
 * @param exception the snippet that makes the exception for a stub, or {@link Graph#NONE}
 * @param untried whether drivers leave the call out
 * @param tolerated whether the outcome is accepted from a real object, but never chosen by a stub
 * @param call the call as written, which two events share when they differ only in outcome
 * @param outcome the outcome as written, empty if none is
 */
public record Event(
        int[] symbols,
        @Nullable Pattern receiver,
        Pattern @Nullable [] arguments,
        boolean spread,
        Ending ending,
        Pattern result,
        String thrown,
        int exception,
        Fill[] fills,
        int ensure,
        boolean untried,
        boolean tolerated,
        String call,
        String outcome) {

    /** Whether it returns normally and says nothing about how. */
    public boolean isBare() {
        return ending == Ending.RETURNS && outcome.isEmpty();
    }

    /** For the result and for each argument. */
    public List<Pattern> patterns() {
        List<Pattern> patterns = new ArrayList<>(List.of(result));
        if (arguments != null) {
            patterns.addAll(List.of(arguments));
        }
        return patterns;
    }

    public boolean constrainsArguments() {
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            if (arguments[i].constrains()) {
                return true;
            }
        }
        return spread;
    }

    public enum Ending {
        RETURNS,
        THROWS,
        /** The call stays open; a later event with its {@link Symbols#returnOf} symbol has the outcome. */
        LATER
    }
}
