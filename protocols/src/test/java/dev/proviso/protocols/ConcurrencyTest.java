package dev.proviso.protocols;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.protocols.Checks.eachPasses;
import static dev.proviso.protocols.Checks.exploring;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Proviso;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Stub;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.Executor;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Flow;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.Future;
import java.util.concurrent.SubmissionPublisher;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.concurrent.locks.StampedLock;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

class ConcurrencyTest {
    @TestFactory
    Stream<DynamicTest> theJdksLocks() {
        Map<String, Supplier<Lock>> locks = Map.of(
                "Reentrant", ReentrantLock::new,
                "fair", () -> new ReentrantLock(true),
                "read", () -> new ReentrantReadWriteLock().readLock(),
                "write", () -> new ReentrantReadWriteLock().writeLock(),
                "stamped read", () -> new StampedLock().asReadLock(),
                "stamped write", () -> new StampedLock().asWriteLock());
        return eachPasses(locks, make -> Driver.of(LockProtocol.class).drive(make.get()));
    }

    @Test
    void anUnlockAfterAFailedAttemptIsTheClientsFault() {
        exploring(InterruptedException.class, () -> {
                    Lock lock = Proviso.stub(LockProtocol.class);
                    try {
                        lock.lockInterruptibly();
                    } finally {
                        lock.unlock();
                    }
                })
                .hasViolationContaining("threw InterruptedException", "A real one throws IllegalMonitorStateException");
    }

    @TestFactory
    Stream<DynamicTest> theJdksExecutors() {
        Map<String, Supplier<ExecutorService>> executors = Map.of(
                "single", Executors::newSingleThreadExecutor,
                "fixed", () -> Executors.newFixedThreadPool(2),
                "cached", Executors::newCachedThreadPool,
                "scheduled", () -> Executors.newScheduledThreadPool(1),
                "fork-join", () -> new ForkJoinPool(2));
        return eachPasses(executors, make -> {
            ExecutorService executor = make.get();
            try {
                Driver.of(ExecutorServiceProtocol.class).depth(12).drive(executor);
            } finally {
                executor.shutdownNow();
                executor.awaitTermination(1, TimeUnit.MINUTES);
            }
        });
    }

    @Test
    void anExecutorsStubRunsTasksInEveryOrder() {
        List<List<String>> orders = new ArrayList<>();
        exploring(InterruptedException.class, () -> {
                    List<String> order = new ArrayList<>();
                    ExecutorService executor = Proviso.stub(ExecutorServiceProtocol.class);
                    executor.execute(() -> order.add("a"));
                    executor.execute(() -> order.add("b"));
                    executor.shutdown();
                    assertThat(executor.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
                    orders.add(List.copyOf(order));
                })
                .isVerified();
        assertThat(orders).containsOnly(List.of("a", "b"), List.of("b", "a"));
    }

    @Test
    void anExecutorsStubGivesResults() {
        assertThat(Proviso.explore(Checks.SETTINGS.faults(0), () -> {
                    ExecutorService executor = Proviso.stub(ExecutorServiceProtocol.class);
                    Future<Integer> one = executor.submit(() -> 1);
                    List<Callable<Integer>> tasks = List.of(() -> 2, () -> 3);
                    assertThat(one.get() + executor.invokeAll(tasks).get(1).get())
                            .isEqualTo(4);
                    assertThat(executor.invokeAny(tasks)).isIn(2, 3);
                    executor.shutdown();
                }))
                .passes();
    }

    @Test
    void anExecutorsStubServesCompletableFuturesAndTimesOutShortWaits() {
        exploring(InterruptedException.class, () -> {
                    ExecutorService executor = Proviso.stub(ExecutorServiceProtocol.class);
                    try {
                        assertThat(java.util.concurrent.CompletableFuture.supplyAsync(() -> 1, executor)
                                        .getNow(0))
                                .isEqualTo(1);
                        assertThat(executor.invokeAny(List.<Callable<Integer>>of(() -> 2)))
                                .isEqualTo(2);
                    } finally {
                        executor.shutdown();
                    }
                })
                .passes();
        exploring(InterruptedException.class, () -> {
                    ExecutorService executor = Proviso.stub(ExecutorServiceProtocol.class);
                    executor.execute(() -> {});
                    executor.shutdown();
                    assertThat(executor.awaitTermination(0, TimeUnit.SECONDS)).isTrue();
                })
                .hasViolationContaining("returned false");
    }

    @Test
    void anExecutorThatIsLeftRunningIsALeak() {
        exploring(() -> ((ExecutorService) Proviso.stub(ExecutorServiceProtocol.class)).execute(() -> {}))
                .hasViolationContaining("did not call shutdown() or shutdownNow()");
    }

    @TestFactory
    Stream<DynamicTest> submissionPublisher() {
        Map<String, Executor> executors =
                Map.of("on the caller's thread", Runnable::run, "on a pool", ForkJoinPool.commonPool());
        return eachPasses(executors, executor -> {
            try (SubmissionPublisher<Object> publisher = new SubmissionPublisher<>(executor, 4)) {
                Driver.of(PublisherProtocol.class)
                        .depth(8)
                        .afterEachCall(() -> {
                            if (!publisher.isClosed() && Proviso.choose()) {
                                publisher.close();
                            } else if (!publisher.isClosed()) {
                                publisher.offer("item", (subscriber, item) -> false);
                            }
                        })
                        .drive(publisher);
            }
        });
    }

    @Test
    void aPublisherThatIgnoresDemandIsFound() {
        Flow.Publisher<Object> eager = subscriber -> subscriber.onSubscribe(new Flow.Subscription() {
            @Override
            public void request(long n) {
                if (n <= 0) {
                    subscriber.onError(new IllegalArgumentException());
                    return;
                }
                subscriber.onNext("a");
                subscriber.onNext("b");
            }

            @Override
            public void cancel() {}
        });
        exploring(() -> Driver.of(PublisherProtocol.class).drive(eager))
                .hasViolationContaining("request(1)", "called back onNext(\"b\")");
    }

    /** Asks for one item at a time, and forgets that a source can fail. */
    private static final class Summing implements Flow.Subscriber<Integer> {
        Flow.Subscription subscription;
        int sum;
        boolean done;

        @Override
        public void onSubscribe(Flow.Subscription given) {
            subscription = given;
            given.request(1);
        }

        @Override
        public void onNext(Integer item) {
            sum += item;
            subscription.request(1);
        }

        @Override
        public void onError(Throwable failure) {}

        @Override
        public void onComplete() {
            done = true;
        }
    }

    @Explore(executions = 500, seconds = 300)
    void aPublishersStubSendsItemsOfItsDeclaredType(@Stub(PublisherProtocol.class) Flow.Publisher<Integer> publisher) {
        Summing subscriber = new Summing();
        publisher.subscribe(subscriber);
        Proviso.deliverCallbacks();
        assertThat(subscriber.subscription).isNotNull();
    }

    @Test
    void aPublishersStubAlsoFails() {
        exploring(() -> {
                    Proviso.samples("item", 5);
                    Summing subscriber = new Summing();
                    Flow.Publisher<Integer> publisher = Proviso.stub(PublisherProtocol.class);
                    publisher.subscribe(subscriber);
                    Proviso.deliverCallbacks();
                    assertThat(subscriber.sum % 5).isZero();
                    assertThat(subscriber.done).isTrue();
                })
                .hasViolationContaining("calls back onError");
    }
}
