package dev.proviso.protocols.support;

import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/** The tasks that an executor's stub has yet to run. For a real executor, which runs its own, it stays empty. */
public final class TaskQueue {
    private record Queued(Runnable work, int number) implements Task {
        @Override
        public void runWhenIdle() {
            work.run();
        }
    }

    /** There is no other thread to wait for, so waiting runs the task. */
    private static final class OnDemand<T> extends FutureTask<T> {
        OnDemand(Callable<T> work) {
            super(work);
        }

        @Override
        public T get() throws InterruptedException, ExecutionException {
            run();
            return super.get();
        }

        @Override
        public T get(long timeout, TimeUnit unit) throws InterruptedException, ExecutionException {
            return get();
        }

        @Override
        public String toString() {
            return "a future";
        }
    }

    private final boolean runsTasks;
    private final List<Queued> waiting = new ArrayList<>();
    private List<Future<?>> batch = List.of();
    private int accepted;

    public TaskQueue(boolean runsTasks) {
        this.runsTasks = runsTasks;
    }

    public Future<?> future(Callable<?> work) {
        return new OnDemand<>(work);
    }

    public Future<?> future(Runnable work, @Nullable Object result) {
        return future(Executors.callable(work, result));
    }

    /** Takes a runnable, or a future from {@link #future}. */
    public void add(Object work) {
        if (runsTasks && work instanceof Runnable runnable) {
            waiting.add(new Queued(runnable, accepted++));
        }
    }

    public boolean isAwaitedUnseen(@Nullable Runnable task) {
        return runsTasks && task instanceof CompletableFuture.AsynchronousCompletionTask;
    }

    public void addBatch(Collection<Callable<?>> tasks) {
        batch = new ArrayList<>();
        tasks.forEach(task -> batch.add(future(task)));
        batch.forEach(this::add);
    }

    public List<Future<?>> batch() {
        return batch;
    }

    /** Of the tasks in the last batch that succeeded. */
    public List<Object> results() throws InterruptedException {
        List<Object> results = new ArrayList<>();
        for (Future<?> future : batch) {
            try {
                results.add(future.get());
            } catch (ExecutionException failed) {
                // invokeAny wants only the successes.
            }
        }
        return results;
    }

    public boolean allFailed() throws InterruptedException {
        return runsTasks && results().isEmpty();
    }

    public boolean hasTasks() {
        return !waiting.isEmpty();
    }

    public List<? extends Task> tasks() {
        return waiting;
    }

    public List<Runnable> unstarted() {
        return new ArrayList<>(waiting.stream()
                .map(Queued::work)
                .filter(work -> !(work instanceof Future<?> future && future.isDone()))
                .toList());
    }

    public void remove(Task task) {
        waiting.removeIf(task::equals);
    }

    public void clear() {
        waiting.clear();
    }
}
