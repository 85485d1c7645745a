package dev.proviso.junit.assertj;

import dev.proviso.Exploration;
import dev.proviso.Proviso;

/** The way in to the AssertJ assertions. */
public final class ProvisoAssertions {
    private ProvisoAssertions() {}

    public static ExplorationAssert assertThat(Exploration exploration) {
        return new ExplorationAssert(exploration);
    }

    /** Asserts on the calls so far on a stub or a monitor. */
    public static CallsAssert assertThatCalls(Object stub) {
        return new CallsAssert(Proviso.calls(stub));
    }
}
