package dev.proviso.threads;

import static dev.proviso.threads.Programs.PATIENT;
import static dev.proviso.threads.Programs.assertVerified;
import static dev.proviso.threads.Programs.boundsOf;
import static dev.proviso.threads.Programs.check;
import static dev.proviso.threads.Programs.start;
import static dev.proviso.threads.Programs.thread;
import static dev.proviso.threads.Programs.together;
import static dev.proviso.threads.Programs.violationOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Verdict;
import java.nio.ByteBuffer;
import java.nio.channels.Pipe;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What is out of the scheduler's reach is BOUNDED, and nothing is left behind. */
class LimitsTest {
    private static final class Parent {
        static final Object FIRST = new Object();
        static final Object CHILD = Child.VALUE;
    }

    private static final class Child {
        static final Object VALUE = Parent.FIRST;
    }

    @Test
    void aPoolFromBeforeTheTestIsBoundedAndStillWorks() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            assertThat(pool.submit(() -> 1).get()).isEqualTo(1);
            assertThat(boundsOf(() -> together(() -> check(pool.submit(() -> 2).get() == 2, "wrong"))))
                    .contains("schedules are not explored");
            assertThat(pool.submit(() -> 3).get()).isEqualTo(3);
        } finally {
            pool.shutdown();
            assertThat(pool.awaitTermination(1, TimeUnit.MINUTES)).isTrue();
        }
    }

    @Test
    void pollingAThreadOutsideTheTestIsNoLivelock() throws InterruptedException {
        AtomicInteger asked = new AtomicInteger();
        AtomicInteger answered = new AtomicInteger();
        Thread server = start(() -> {
            for (int question = 0; question >= 0; question = asked.get()) {
                Thread.sleep(20);
                answered.set(question);
            }
        });
        try {
            assertThat(boundsOf(() -> together(() -> {
                        int question = asked.incrementAndGet();
                        while (answered.get() != question) {
                            Thread.sleep(1);
                        }
                    })))
                    .contains("other threads");
        } finally {
            asked.set(-1);
            server.join();
        }
    }

    @Test
    void filesAreBounded(@TempDir Path directory) {
        assertThat(boundsOf(() -> together(() -> Files.writeString(directory.resolve("file"), "text"))))
                .contains("real I/O");
    }

    @Test
    void blockingInRealInputGetsAMessage() {
        assertThat(boundsOf(() -> {
                    Pipe pipe = Pipe.open();
                    try (Pipe.SourceChannel source = pipe.source();
                            Pipe.SinkChannel sink = pipe.sink()) {
                        together(() -> source.read(ByteBuffer.allocate(1)), () -> sink.write(ByteBuffer.allocate(1)));
                    }
                }))
                .contains("Thread-0 is blocked where the scheduler cannot see", "LimitsTest.java");
    }

    @Test
    void anEndlessLoopThatCountsIsCutOff() {
        assertThat(boundsOf(PATIENT.executions(1), () -> {
                    AtomicLong count = new AtomicLong();
                    together(() -> {
                        while (count.incrementAndGet() > 0) {
                            Thread.onSpinWait();
                        }
                    });
                }))
                .contains("cut off");
    }

    @Test
    void initialisersThatNeedEachOtherAreBounded() {
        assertThat(boundsOf(() ->
                        together(() -> check(Parent.CHILD != null, "null"), () -> check(Child.VALUE != null, "null"))))
                .contains("initialisers");
    }

    @Test
    void noThreadIsLeftAfterADeadlockNotEvenOneThatCatchesEverything() {
        Queue<Thread> threads = new ConcurrentLinkedQueue<>();
        Object lock = new Object();
        assertThat(violationOf(() -> {
                    Thread stubborn = thread(() -> {
                        while (true) {
                            try {
                                synchronized (lock) {
                                    new Semaphore(0).acquire();
                                }
                            } catch (Throwable swallowed) {
                                Thread.onSpinWait();
                            }
                        }
                    });
                    threads.add(stubborn);
                    stubborn.start();
                    stubborn.join();
                }))
                .startsWith("Deadlock");
        assertThat(threads).isNotEmpty().noneMatch(Thread::isAlive);
        assertVerified(() -> together(() -> {
            synchronized (lock) {
                check(Thread.holdsLock(lock), "not held");
            }
        }));
    }

    @Test
    @SuppressWarnings("JdkObsolete")
    void outsideASearchInstrumentedCodeKeepsItsMonitors() throws InterruptedException {
        assertVerified(() -> start(() -> {}).join());
        StringBuffer text = new StringBuffer();
        Proviso.Block append = () -> {
            for (int i = 0; i < 10_000; i++) {
                text.append('x');
            }
        };
        together(append, append);
        assertThat(text).hasSize(20_000);
    }

    @Test
    void aCleanUpThatWaitsForTheFirstThreadDoesNotHang() {
        assertVerified(() -> {
            CountDownLatch done = new CountDownLatch(1);
            try {
                start(done::countDown);
            } finally {
                done.await();
            }
        });
    }

    @Test
    void theCallingThreadCanRunTheTest() {
        Thread caller = Thread.currentThread();
        Exploration exploration = Proviso.explore(PATIENT.onCallingThread(true), () -> {
            check(Thread.currentThread() == caller, "moved");
            AtomicInteger count = new AtomicInteger();
            together(count::incrementAndGet, count::incrementAndGet);
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.VERIFIED);
    }
}
