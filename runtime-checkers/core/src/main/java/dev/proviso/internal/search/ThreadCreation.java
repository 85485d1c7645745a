package dev.proviso.internal.search;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.Stream;

/**
 * Judges whether an error may be thrown from the constructor of a test's first thread. It is best to: the threads could
 * deadlock for real, or fill a static that the scheduler should see empty. But the error must not leave behind anything
 * half done that outlives the execution.
 */
final class ThreadCreation {
    private static final List<String> MAKING_THREADS = List.of(
            "java.lang.Thread",
            "java.lang.VirtualThread",
            "java.lang.BaseVirtualThread",
            "java.lang.System",
            "java.lang.reflect.",
            "java.lang.invoke.",
            "java.lang.Iterable",
            "java.util.",
            "java.security.AccessController",
            "jdk.internal.reflect.");

    private ThreadCreation() {}

    static boolean canBeBrokenOff() {
        List<StackWalker.StackFrame> frames = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE)
                .walk(Stream::toList);
        for (StackWalker.StackFrame frame : frames) {
            Class<?> type = frame.getDeclaringClass();
            if (type == Runner.class) {
                return true;
            }
            if (frame.getMethodName().equals("<clinit>")
                    || (type.getClassLoader() == null ? isSharedByJdk(type.getName()) : hasStartedSomething(type))) {
                return false;
            }
        }
        return false;
    }

    /** The JDK's own pools have queued the task by then, and a fork-join pool that fails here never terminates. */
    private static boolean isSharedByJdk(String name) {
        return name.startsWith("java.util.concurrent.ForkJoin")
                || name.endsWith("$Delayer")
                || MAKING_THREADS.stream().noneMatch(name::startsWith);
    }

    /** Looks for a static that may already say "my thread is running": a raised flag, a singleton, a timing pool. */
    private static boolean hasStartedSomething(Class<?> type) {
        if (type.getName().startsWith("dev.proviso.internal.") || type.getName().startsWith("org.junit.")) {
            return false;
        }
        try {
            for (Field field : type.getDeclaredFields()) {
                if (Modifier.isStatic(field.getModifiers()) && !field.isSynthetic() && field.trySetAccessible()) {
                    Object value = field.get(null);
                    boolean assignable = !Modifier.isFinal(field.getModifiers());
                    if ((assignable && (Boolean.TRUE.equals(value) || type.isInstance(value)))
                            || (value instanceof AtomicBoolean flag && flag.get())
                            || value instanceof ScheduledExecutorService
                            || value instanceof ForkJoinPool) {
                        return true;
                    }
                }
            }
            return false;
        } catch (IllegalAccessException | LinkageError e) {
            return true;
        }
    }
}
