package dev.proviso.junit;

import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Settings;
import dev.proviso.Verdict;
import java.io.IOException;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ForkJoinTask;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;
import org.junit.platform.commons.support.ReflectionSupport;
import org.opentest4j.AssertionFailedError;
import org.opentest4j.TestAbortedException;

/** Explores one test method, reports on it, and gives JUnit its result. */
final class ExploredTest {
    private final ExtensionContext context;
    private final Class<?> testClass;
    private final Method method;
    private final Configuration configuration;
    private final String name;

    ExploredTest(ExtensionContext context) {
        this.context = context;
        testClass = context.getRequiredTestClass();
        method = context.getRequiredTestMethod();
        configuration = new Configuration(
                context, AnnotationSupport.findAnnotation(method, Explore.class).orElseThrow());
        name = testClass.getName().substring(testClass.getName().lastIndexOf('.') + 1);
    }

    void run() throws Throwable {
        Path report = Path.of(configuration.reportDirectory(), testClass.getName(), method.getName() + ".json");
        // An earlier run's verdict must not outlive a run that breaks off.
        Files.deleteIfExists(report);
        List<Verdict> expected = configuration.expected();
        String selector = name + "#" + method.getName();
        Settings settings = configuration
                .settings()
                .onCallingThread(mayUseThreadLocals())
                .progress(this::print)
                .replayHint("mvn test -Dtest=" + (selector.contains("$") ? "'" + selector + "'" : selector)
                        + " -Dproviso.replay=");
        Exploration exploration = Proviso.explore(settings, new Lifecycle(context));
        write(report, exploration.toJson());
        Verdict verdict = exploration.verdict();
        boolean passes = expected.contains(verdict)
                || (verdict == Verdict.BOUNDED && !configuration.replay().isEmpty());
        print(exploration + (passes && verdict == Verdict.VIOLATED ? ", as expected\n" + exploration.message() : ""));
        if (verdict != Verdict.VIOLATED && exploration.discarded() == exploration.executions()) {
            throw exploration
                    .failedAssumption()
                    .orElseGet(() -> new TestAbortedException("Proviso.assume discarded every execution."));
        }
        if (!passes) {
            throw failure(exploration, expected);
        }
    }

    private AssertionFailedError failure(Exploration exploration, List<Verdict> expected) {
        AssertionFailedError failure = exploration.verdict() == Verdict.VIOLATED
                ? new AssertionFailedError(
                        exploration.message(), exploration.violations().get(0).cause())
                : new AssertionFailedError(
                        "Expected " + expected.stream().map(Verdict::name).collect(Collectors.joining(" or "))
                                + ", but the verdict is " + exploration.verdict() + " after " + exploration.executions()
                                + " executions."
                                + exploration.reasons().stream()
                                        .map(reason -> "\n  - " + reason)
                                        .collect(Collectors.joining()));
        // The frames between JUnit and here say nothing about the failure.
        failure.setStackTrace(new StackTraceElement[0]);
        return failure;
    }

    private void print(String line) {
        System.out.println("[proviso] " + name + "." + method.getName() + ": " + line);
    }

    /** A run that is killed leaves no half-written report. */
    private static void write(Path report, String json) throws IOException {
        Files.createDirectories(report.getParent());
        Path partial = report.resolveSibling(
                report.getFileName() + "." + Thread.currentThread().getId() + ".tmp");
        Files.write(partial, json.getBytes(StandardCharsets.UTF_8));
        Files.move(partial, report, StandardCopyOption.ATOMIC_MOVE);
    }

    /**
     * Another extension may have bound something to JUnit's thread, as Spring does its test transaction. On a thread of its
     * own the test would then commit what was meant to be rolled back.
     */
    private boolean mayUseThreadLocals() {
        List<AnnotatedElement> annotated = new ArrayList<>(List.of(method));
        boolean bound = context.getConfigurationParameter(
                        "junit.jupiter.extensions.autodetection.enabled", Boolean::parseBoolean)
                .orElse(false);
        for (Object instance : context.getRequiredTestInstances().getAllInstances()) {
            Class<?> type = instance.getClass();
            annotated.add(type);
            for (Field field : ReflectionSupport.findFields(type, field -> true, HierarchyTraversalMode.TOP_DOWN)) {
                annotated.add(field);
                bound |= field.isAnnotationPresent(RegisterExtension.class);
            }
            // When tests run in parallel, @BeforeAll cannot count on sharing a thread with them anyway.
            bound |= !ForkJoinTask.inForkJoinPool()
                    && !AnnotationSupport.findAnnotatedMethods(type, BeforeAll.class, HierarchyTraversalMode.TOP_DOWN)
                            .isEmpty();
        }
        return bound
                || annotated.stream()
                        .flatMap(element ->
                                AnnotationSupport.findRepeatableAnnotations(element, ExtendWith.class).stream())
                        .flatMap(extendWith -> List.of(extendWith.value()).stream())
                        .anyMatch(extension -> extension != ProvisoExtension.class
                                && !extension.getName().startsWith("org.mockito.")
                                && !extension.getName().startsWith("org.junit."));
    }
}
