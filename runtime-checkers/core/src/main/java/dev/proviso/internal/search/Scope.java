package dev.proviso.internal.search;

import org.jspecify.annotations.Nullable;

/** Ties a test's thread, and the threads that it creates, to the execution under way. */
public final class Scope implements AutoCloseable {
    private static final InheritableThreadLocal<@Nullable Scope> CURRENT = new InheritableThreadLocal<>() {
        @Override
        protected @Nullable Scope childValue(@Nullable Scope parent) {
            Execution execution = parent == null ? null : parent.execution;
            if (execution != null) {
                execution.threadCreated();
            }
            return parent;
        }
    };

    /** For controlled threads that inherit no thread locals, or that clear them, as some pool workers do. */
    private static volatile @Nullable Runner controlled;

    private final @Nullable Scope outer = CURRENT.get();
    private volatile @Nullable Execution execution;

    Scope() {
        CURRENT.set(this);
    }

    /** Makes an execution current for a plain test. */
    public static Scope of(Execution execution) {
        Scope scope = new Scope();
        scope.execution = execution;
        return scope;
    }

    public static @Nullable Execution current() {
        Runner runner = controlled;
        Scope scope = runner != null && runner.threading().controlsCurrentThread() ? runner.scope() : CURRENT.get();
        return scope == null ? null : scope.execution;
    }

    static @Nullable Runner controlled() {
        return controlled;
    }

    static void setControlled(@Nullable Runner runner) {
        controlled = runner;
    }

    void enter(Execution next) {
        execution = next;
    }

    @Nullable
    Execution execution() {
        return execution;
    }

    @Override
    public void close() {
        execution = null;
        CURRENT.set(outer);
    }
}
