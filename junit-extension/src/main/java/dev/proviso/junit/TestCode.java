package dev.proviso.junit;

import dev.proviso.internal.code.Handler;
import java.lang.reflect.Constructor;
import java.lang.reflect.Executable;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.Parameter;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExecutableInvoker;

/**
 * A constructor or method of a test, to be called once in each execution. JUnit resolves parameters at some cost, so it
 * is asked only when one of them is not Proviso's.
 */
final class TestCode {
    private static final ThreadLocal<@Nullable Object[]> PREPARED = new ThreadLocal<>();

    final Executable executable;
    private final ExecutableInvoker junit;

    /** Null for the enclosing instance of a nested class. */
    private final @Nullable Injected[] parameters;

    private final boolean needsJUnit;

    TestCode(Executable executable, ExecutableInvoker junit) {
        this.executable = executable;
        this.junit = junit;
        executable.setAccessible(true);
        Class<?> owner = executable.getDeclaringClass();
        boolean inner =
                executable instanceof Constructor && owner.isMemberClass() && !Modifier.isStatic(owner.getModifiers());
        Parameter[] declared = executable.getParameters();
        parameters = new Injected[declared.length];
        boolean foreign = false;
        for (int i = inner ? 1 : 0; i < declared.length; i++) {
            foreign |= !Injected.isInjected(declared[i]);
            parameters[i] = Injected.isInjected(declared[i]) ? Injected.of(declared[i]) : null;
        }
        needsJUnit = foreign;
    }

    /** The stubs and drivers for one call, with null in every other place. */
    @Nullable
    Object[] arguments() {
        @Nullable Object[] arguments = parameters.length == 0 ? Handler.NO_ARGUMENTS : new Object[parameters.length];
        for (int i = 0; i < parameters.length; i++) {
            Injected parameter = parameters[i];
            arguments[i] = parameter == null ? null : parameter.create();
        }
        return arguments;
    }

    /** @param target for a constructor, the enclosing instance if there is one */
    @Nullable
    Object call(@Nullable Object target, @Nullable Object[] arguments) throws Throwable {
        if (needsJUnit) {
            PREPARED.set(arguments);
            try {
                return executable instanceof Method method
                        ? junit.invoke(method, target)
                        : junit.invoke((Constructor<?>) executable, target);
            } finally {
                PREPARED.remove();
            }
        }
        try {
            if (executable instanceof Method method) {
                return method.invoke(target, arguments);
            }
            if (target != null) {
                arguments[0] = target;
            }
            return ((Constructor<?>) executable).newInstance(arguments);
        } catch (InvocationTargetException e) {
            throw Objects.requireNonNull(e.getCause());
        }
    }

    /** While JUnit resolves parameters for {@link #call}, the argument that was made for one of Proviso's. */
    static @Nullable Object prepared(int index) {
        @Nullable Object[] arguments = PREPARED.get();
        return arguments == null ? null : arguments[index];
    }
}
