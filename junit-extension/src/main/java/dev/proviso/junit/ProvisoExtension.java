package dev.proviso.junit;

import dev.proviso.internal.search.Execution;
import dev.proviso.internal.search.Scope;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.AfterEachCallback;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ParameterContext;
import org.junit.jupiter.api.extension.ParameterResolver;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;
import org.junit.jupiter.api.extension.TestInstancePostProcessor;
import org.junit.platform.commons.support.AnnotationSupport;

/**
 * The extension behind Proviso's annotations, which register it themselves. Name it in {@code @ExtendWith} only for a
 * plain test that makes all its stubs in code, to have them checked at its end.
 */
public final class ProvisoExtension
        implements TestInstancePostProcessor,
                BeforeEachCallback,
                AfterEachCallback,
                ParameterResolver,
                InvocationInterceptor {
    private static final ExtensionContext.Namespace NAMESPACE =
            ExtensionContext.Namespace.create(ProvisoExtension.class);

    /** A test that is not explored. */
    private record Plain(Execution execution, Scope scope, Fixture fixture) {}

    /** Mockito builds its {@code @InjectMocks} object before each test, perhaps before this extension's own turn. */
    @Override
    public void postProcessTestInstance(Object instance, ExtensionContext context) {
        if (TestClass.of(instance.getClass()).injectsMocks) {
            new Fixture(List.of(instance)).injectStubs();
        }
    }

    @Override
    public void beforeEach(ExtensionContext context) {
        if (!isExplored(context)) {
            Execution execution = Execution.plain();
            Fixture fixture = new Fixture(context.getRequiredTestInstances().getAllInstances());
            context.getStore(NAMESPACE).put(Plain.class, new Plain(execution, Scope.of(execution), fixture));
            fixture.adoptStubs();
            fixture.injectStubs();
        }
    }

    @Override
    public void interceptBeforeEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Plain plain = plain(context);
        if (plain == null) {
            invocation.skip();
        } else {
            plain.fixture().attach();
            invocation.proceed();
        }
    }

    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Plain plain = plain(context);
        if (plain == null) {
            invocation.skip();
            new ExploredTest(context).run();
            return;
        }
        plain.fixture().beginTest(method.getExecutable(), method.getArguments().toArray());
        invocation.proceed();
        plain.execution().afterTest();
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        if (isExplored(context)) {
            throw new IllegalStateException(
                    "@Explore is a test by itself. For several inputs, use Proviso.choose(...).");
        }
        interceptTestMethod(invocation, method, context);
    }

    @Override
    public <T> T interceptTestFactoryMethod(
            Invocation<T> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        Plain plain = plain(context);
        if (plain != null) {
            plain.fixture()
                    .beginTest(method.getExecutable(), method.getArguments().toArray());
        }
        return invocation.proceed();
    }

    @Override
    public void interceptAfterEachMethod(
            Invocation<@Nullable Void> invocation, ReflectiveInvocationContext<Method> method, ExtensionContext context)
            throws Throwable {
        if (isExplored(context)) {
            invocation.skip();
        } else {
            invocation.proceed();
        }
    }

    @Override
    public void afterEach(ExtensionContext context) throws Exception {
        Plain plain = plain(context);
        if (plain == null) {
            return;
        }
        Execution execution = plain.execution();
        Throwable thrown = context.getExecutionException().orElse(null);
        try (Scope scope = plain.scope();
                Fixture fixture = plain.fixture()) {
            if (thrown == null) {
                execution.end();
            }
            // The code under test may have swallowed it, or thrown something else in its place.
            if (execution.hasFailed() && !execution.isFailure(thrown)) {
                throw execution.error();
            }
        }
    }

    @Override
    public boolean supportsParameter(ParameterContext parameter, ExtensionContext context) {
        boolean injected = Injected.isInjected(parameter.getParameter());
        if (injected && TestClass.hasAnnotation(parameter.getParameter(), Set.of("org.mockito.Mock"))) {
            throw new ExtensionConfigurationException("@Mock @Stub works on a field, not on a parameter.");
        }
        return injected;
    }

    /** JUnit also asks for the arguments of the calls that an explored test skips, and gets null. */
    @Override
    public @Nullable Object resolveParameter(ParameterContext parameter, ExtensionContext context) {
        Execution execution = Scope.current();
        boolean explored = execution != null && execution.isExplored();
        return explored || (isExplored(context) && parameter.getDeclaringExecutable() instanceof Method)
                ? TestCode.prepared(parameter.getIndex())
                : Injected.of(parameter.getParameter()).create();
    }

    private static @Nullable Plain plain(ExtensionContext context) {
        return context.getStore(NAMESPACE).get(Plain.class, Plain.class);
    }

    private static boolean isExplored(ExtensionContext context) {
        return AnnotationSupport.isAnnotated(context.getTestMethod(), Explore.class);
    }
}
