package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.util.concurrent.ExecutorService;

/**
 * An executor that must be shut down, and rejects tasks from then on. A stub starts no thread: it runs each task whole, on
 * the test's thread, at once or after any later call, in any order, and at the latest when its result is asked for.
 */
@Interface(of = ExecutorService.class, grammar = """
    import java.util.*;
    import java.util.concurrent.*;
    import dev.proviso.protocols.support.Task;
    import dev.proviso.protocols.support.TaskQueue;

    state {
        TaskQueue queue = new TaskQueue(isStub());
        boolean shutdown;
        boolean terminated;
    }

    Use  -> Life & Work ;
    Work -> ([queue.hasTasks()] !(Task task in queue.tasks()).runWhenIdle { queue.remove(task); })* [!queue.hasTasks()] ;
    Life -> (Submit | Invoke | Await)* Stop (Stop | Reject | Await)* ;

    // A CompletableFuture's task runs at once, as nothing would run it while the test waits on the future.
    Submit -> execute(Runnable task where (queue.isAwaitedUnseen(task))) untried during ({ queue.add(task); } Drain)
                  (returns | throws RejectedExecutionException tolerated)
            | execute(Runnable task where (task != null && !queue.isAwaitedUnseen(task)))
                  (returns { queue.add(task); } | throws RejectedExecutionException tolerated)
            | submit(Runnable task where (task != null))
                  (returns Future<?> f where (f != null) try {queue.future(task, null)} { queue.add(f); } | throws RejectedExecutionException tolerated)
            | submit(Runnable task where (task != null), Object result)
                  (returns Future<?> f where (f != null) try {queue.future(task, result)} { queue.add(f); } | throws RejectedExecutionException tolerated)
            | submit(Callable<?> task where (task != null))
                  (returns Future<?> f where (f != null) try {queue.future(task)} { queue.add(f); } | throws RejectedExecutionException tolerated) ;

    Invoke -> invokeAll(Collection<Callable<?>> tasks) during (Run(tasks))
                  ( returns List<Future<?>> all where (all.size() == tasks.size() && all.stream().allMatch(Future::isDone)) try {queue.batch()}
                  | throws InterruptedException, RejectedExecutionException tolerated )
            | invokeAll(Collection<Callable<?>> tasks, _, _) untried during (Run(tasks))
                  ( returns List<Future<?>> all where (all.size() == tasks.size()) try {queue.batch()}
                  | throws InterruptedException, RejectedExecutionException tolerated )
            | invokeAny(Collection<Callable<?>> tasks where (!tasks.isEmpty())) during (Run(tasks) [!queue.allFailed()])
                  ( returns Object result try queue.results()
                  | throws InterruptedException, ExecutionException tolerated, RejectedExecutionException tolerated )
            | invokeAny(Collection<Callable<?>> tasks where (!tasks.isEmpty()), _, _) untried during (Run(tasks) [!queue.allFailed()])
                  ( returns Object result try queue.results()
                  | throws InterruptedException, TimeoutException, ExecutionException tolerated, RejectedExecutionException tolerated )
            | invokeAny(Collection<Callable<?>> tasks where (!tasks.isEmpty())) untried during (Run(tasks) [queue.allFailed()]) throws ExecutionException
            | invokeAny(Collection<Callable<?>> tasks where (!tasks.isEmpty()), _, _) untried during (Run(tasks) [queue.allFailed()]) throws ExecutionException ;
    Run(Collection<Callable<?>> tasks) -> { queue.addBatch(tasks); } Drain ;
    Drain  -> ([queue.hasTasks()] !(Task task in queue.tasks()).runWhileAwaited { queue.remove(task); })* [!queue.hasTasks()] ;

    Stop   -> shutdown { shutdown = true; }
            | shutdownNow returns List<Runnable> dropped where (dropped != null) try {queue.unstarted()} { shutdown = true; queue.clear(); } ;
    Reject -> execute(Runnable task) throws RejectedExecutionException
            | submit throws RejectedExecutionException
            | invokeAll untried throws RejectedExecutionException
            | invokeAny untried throws RejectedExecutionException ;

    Await  -> [!shutdown] awaitTermination(long timeout try {0}, TimeUnit unit try {NANOSECONDS}) returns false may throw InterruptedException
            | [queue.hasTasks()] awaitTermination(long timeout, TimeUnit unit where (unit.toMillis(timeout) <= 1000)) untried returns false
            | [shutdown] awaitTermination(long timeout try {0, 1}, TimeUnit unit try {NANOSECONDS}) during (Drain)
                  ( returns true { terminated = true; } | returns false ensure (!terminated) tolerated | throws InterruptedException ) ;

    anytime isShutdown returns shutdown
          | [!shutdown || queue.hasTasks()] isTerminated returns false
          | [shutdown && !queue.hasTasks()] isTerminated (returns true { terminated = true; } | returns false ensure (!terminated) tolerated) ;
    """)
public interface ExecutorServiceProtocol {}
