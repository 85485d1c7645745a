package dev.proviso.usage;

import static org.junit.platform.engine.discovery.DiscoverySelectors.selectClass;

import java.util.HashMap;
import java.util.Map;
import java.util.TreeMap;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.testkit.engine.EngineTestKit;
import org.junit.platform.testkit.engine.Event;

/** Runs a nested test class through JUnit's engine, as some of its tests are meant to fail. */
final class Fixtures {
    static final String PASSED = "passed";

    private Fixtures() {}

    /** For each test method: passed, aborted, or the message of its failure. */
    static Map<String, String> run(Class<?> fixture, String... configuration) {
        Map<String, String> parameters = new HashMap<>(Map.of("proviso.reportDirectory", "target/fixture reports"));
        for (int i = 0; i < configuration.length; i += 2) {
            parameters.put(configuration[i], configuration[i + 1]);
        }
        Map<String, String> results = new TreeMap<>();
        for (Event event : EngineTestKit.engine("junit-jupiter")
                .configurationParameters(parameters)
                .selectors(selectClass(fixture))
                .execute()
                .testEvents()
                .finished()
                .list()) {
            TestExecutionResult result = event.getRequiredPayload(TestExecutionResult.class);
            results.put(
                    event.getTestDescriptor().getDisplayName().replaceFirst("\\(.*", ""),
                    switch (result.getStatus()) {
                        case SUCCESSFUL -> PASSED;
                        case ABORTED -> "aborted";
                        case FAILED -> result.getThrowable().orElseThrow().getMessage();
                    });
        }
        return results;
    }
}
