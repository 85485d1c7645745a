package dev.proviso.usage;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;

import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Settings;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** Shorthands for tests that look at an exploration from outside. */
final class Explorations {
    /** No test here may depend on how fast the machine is. */
    static final Settings PATIENT = Settings.defaults().seconds(300).executions(3000);

    private Explorations() {}

    static Exploration explore(Proviso.Block code) {
        return Proviso.explore(PATIENT, code);
    }

    static void assertVerified(long executions, Proviso.Block code) {
        assertThat(explore(code)).isVerified().hasExecutions(executions);
    }

    static void assertViolated(Proviso.Block code, String... texts) {
        assertThat(explore(code)).hasViolationContaining(texts);
    }

    /** What the code yields over all its executions, in the order met. None may fail. */
    static <T> List<T> resultsOf(Proviso.Query<T> code) {
        Set<T> results = new LinkedHashSet<>();
        assertThat(explore(() -> results.add(code.get()))).passes();
        return new java.util.ArrayList<>(results);
    }
}
