package dev.proviso.junit;

import dev.proviso.Proviso;
import dev.proviso.internal.search.Execution;
import dev.proviso.internal.search.Failure;
import dev.proviso.internal.search.Findings;
import dev.proviso.internal.search.Scope;
import java.lang.annotation.Annotation;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.extension.ExecutableInvoker;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.HierarchyTraversalMode;

/**
 * One execution of an explored test: new instances, their fields, the set-up methods, the test and the tear-down methods,
 * in JUnit's order. JUnit's own instances have been prepared by the other extensions, and serve as templates.
 */
final class Lifecycle implements Proviso.Block, Findings.Tally {
    /**
     * A test class, or one that encloses it.
     *
     * @param constructor null if the class asks for one instance for all its tests
     */
    private record Level(
            Object template,
            @Nullable TestCode constructor,
            Handover handover,
            List<TestCode> before,
            List<TestCode> after) {}

    private final Level[] levels;
    private final TestClass[] classes;
    private final TestCode test;
    private final @Nullable Sequence sequence;

    private boolean testRan;

    Lifecycle(ExtensionContext context) {
        ExecutableInvoker junit = context.getExecutableInvoker();
        List<Object> templates = context.getRequiredTestInstances().getAllInstances();
        levels = new Level[templates.size()];
        classes = new TestClass[templates.size()];
        boolean shared = false;
        for (int i = levels.length - 1; i >= 0; i--) {
            Object template = templates.get(i);
            Class<?> type = template.getClass();
            shared = shared || isPerClass(context, type);
            classes[i] = TestClass.of(type);
            levels[i] = new Level(
                    template,
                    shared ? null : new TestCode(constructorOf(type), junit),
                    new Handover(template, classes[i]),
                    methods(type, BeforeEach.class, HierarchyTraversalMode.TOP_DOWN, junit),
                    methods(type, AfterEach.class, HierarchyTraversalMode.BOTTOM_UP, junit));
        }
        test = new TestCode(context.getRequiredTestMethod(), junit);
        sequence = context.getRequiredTestMethod().getAnnotation(Sequence.class);
    }

    private static boolean isPerClass(ExtensionContext test, Class<?> type) {
        for (ExtensionContext context = test;
                context != null;
                context = context.getParent().orElse(null)) {
            if (context.getTestClass().orElse(null) == type) {
                return context.getTestInstanceLifecycle().orElse(null) == TestInstance.Lifecycle.PER_CLASS;
            }
        }
        return false;
    }

    /** JUnit has already insisted that there is just one. */
    private static Constructor<?> constructorOf(Class<?> type) {
        return Arrays.stream(type.getDeclaredConstructors())
                .filter(constructor -> !constructor.isSynthetic())
                .findFirst()
                .orElseThrow();
    }

    private static List<TestCode> methods(
            Class<?> type,
            Class<? extends Annotation> annotation,
            HierarchyTraversalMode order,
            ExecutableInvoker junit) {
        return AnnotationSupport.findAnnotatedMethods(type, annotation, order).stream()
                .map(method -> new TestCode(method, junit))
                .toList();
    }

    @Override
    public void run() throws Throwable {
        Execution execution = Objects.requireNonNull(Scope.current());
        if (!testRan) {
            execution.findings().tally(this, () -> this);
        }
        List<Object> instances = new ArrayList<>(levels.length);
        try (Fixture fixture = new Fixture(instances, classes)) {
            prepare(instances, fixture, execution);
            try {
                for (int i = 0; i < levels.length; i++) {
                    for (TestCode before : levels[i].before()) {
                        fixture.attach();
                        before.call(instances.get(i), before.arguments());
                    }
                }
                @Nullable Object[] arguments = test.arguments();
                fixture.beginTest((Method) test.executable, sequence, arguments);
                testRan = true;
                test.call(instances.get(levels.length - 1), arguments);
            } catch (Throwable thrown) {
                judge(thrown, execution);
            }
            execution.afterTest();
            tearDown(instances, execution);
        }
    }

    @Override
    public void conclude(Findings findings) {
        if (!testRan) {
            findings.gap("the test method never ran, because its set-up always ended first");
        }
    }

    private void prepare(List<Object> instances, Fixture fixture, Execution execution) {
        try {
            Object outer = null;
            for (Level level : levels) {
                TestCode constructor = level.constructor();
                outer = constructor == null
                        ? level.template()
                        : Objects.requireNonNull(constructor.call(outer, constructor.arguments()));
                level.handover().fill(outer);
                instances.add(outer);
            }
            fixture.injectStubs();
            fixture.openMocks();
        } catch (Throwable thrown) {
            judge(thrown, execution);
            throw execution.cutOff("the test instance could not be made");
        }
    }

    /** What Proviso or JUnit refuses must not pass for an exception that the test allows. */
    private static void judge(Throwable thrown, Execution execution) {
        if (thrown instanceof ExtensionConfigurationException || thrown instanceof ParameterResolutionException) {
            execution.fail(Failure.setup(String.valueOf(thrown.getMessage()), thrown));
        }
        if (thrown.getClass().getName().startsWith("org.mockito.exceptions.misusing.")) {
            String advice =
                    "Mockito was used wrongly. A plain @Stub is no mock: use Proviso.given and Proviso.calls, or add @Mock.\n";
            execution.fail(
                    Failure.setup(advice + String.valueOf(thrown.getMessage()).strip(), thrown));
        }
        execution.threw(thrown);
    }

    private void tearDown(List<Object> instances, Execution execution) {
        for (int i = levels.length - 1; i >= 0; i--) {
            for (TestCode after : levels[i].after()) {
                try {
                    after.call(instances.get(i), after.arguments());
                } catch (Throwable thrown) {
                    judge(thrown, execution);
                }
            }
        }
    }
}
