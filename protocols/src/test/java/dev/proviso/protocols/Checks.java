package dev.proviso.protocols;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;

import dev.proviso.Proviso;
import dev.proviso.Settings;
import dev.proviso.junit.assertj.ExplorationAssert;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;

final class Checks {
    /** The executions can be raised for a longer hunt; the time never decides. */
    static final Settings SETTINGS = Settings.defaults().seconds(300).executions(Long.getLong("executions", 1500));

    private Checks() {}

    static ExplorationAssert exploring(Proviso.Block code) {
        return assertThat(Proviso.explore(SETTINGS, code));
    }

    static ExplorationAssert exploring(Class<? extends Throwable> allowed, Proviso.Block code) {
        return assertThat(Proviso.explore(SETTINGS.allowing(allowed), code));
    }

    /** One test for each named implementation, none of which may raise an alarm. */
    static <T> Stream<DynamicTest> eachPasses(Map<String, T> implementations, Proviso.BlockOn<T> drive) {
        return new java.util.TreeMap<>(implementations)
                .entrySet().stream()
                        .map(each -> DynamicTest.dynamicTest(
                                each.getKey(),
                                () -> exploring(() -> drive.run(each.getValue()))
                                        .as(each.getKey())
                                        .passes()));
    }
}
