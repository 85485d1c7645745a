package dev.proviso.junit.assertj;

import dev.proviso.Exploration;
import dev.proviso.Verdict;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.Assertions;

/** Assertions on an {@link Exploration}. Each failure shows the violation or the reasons that it found. */
public final class ExplorationAssert extends AbstractAssert<ExplorationAssert, Exploration> {
    ExplorationAssert(Exploration actual) {
        super(actual, ExplorationAssert.class);
    }

    public ExplorationAssert isVerified() {
        return require(actual.verdict() == Verdict.VERIFIED, "VERIFIED");
    }

    public ExplorationAssert isBounded() {
        return require(actual.verdict() == Verdict.BOUNDED, "BOUNDED");
    }

    public ExplorationAssert isViolated() {
        return require(actual.verdict() == Verdict.VIOLATED, "VIOLATED");
    }

    /** VERIFIED or BOUNDED. */
    public ExplorationAssert passes() {
        return require(actual.verdict() != Verdict.VIOLATED, "no violation");
    }

    public ExplorationAssert hasExecutions(long executions) {
        return require(actual.executions() == executions, executions + " executions");
    }

    /** VIOLATED, with each text in its message. */
    public ExplorationAssert hasViolationContaining(String... texts) {
        isViolated();
        Assertions.assertThat(actual.message()).contains(texts);
        return this;
    }

    /** BOUNDED, with the text in one of its reasons. */
    public ExplorationAssert hasReasonContaining(String text) {
        isBounded();
        return require(
                actual.reasons().stream().anyMatch(reason -> reason.contains(text)), "a reason with \"" + text + "\"");
    }

    private ExplorationAssert require(boolean condition, String expected) {
        if (!condition) {
            String detail =
                    actual.verdict() == Verdict.VIOLATED ? actual.message() : String.join("\n", actual.reasons());
            throw failure("Expected %s, but it was %s%n%s", expected, actual, detail);
        }
        return this;
    }
}
