package dev.proviso;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.ForkJoinPool;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;

/** With no engine to explore schedules, any use of another thread must keep a test from being VERIFIED. */
class OtherThreadsTest {
    private static void assertBounded(Proviso.Block code) {
        Exploration exploration = Proviso.explore(code);
        assertThat(exploration.verdict()).isEqualTo(Verdict.BOUNDED);
        assertThat(exploration.reasons()).anyMatch(reason -> reason.contains("other threads"));
    }

    @Test
    void aNewThread() {
        assertBounded(() -> runAndJoin(new Thread(() -> {})));
    }

    @Test
    void aThreadThatInheritsNothing() {
        assertBounded(() -> runAndJoin(new Thread(null, () -> {}, "apart", 0, false)));
    }

    @Test
    void aPoolThatWasAlreadyRunning() throws Exception {
        ExecutorService pool = Executors.newSingleThreadExecutor();
        try {
            pool.submit(() -> {}).get();
            assertBounded(() -> pool.submit(() -> {}).get());
        } finally {
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    @Test
    void theCommonPoolColdOrWarm() {
        for (int round = 0; round < 2; round++) {
            assertBounded(() -> {
                CountDownLatch done = new CountDownLatch(1);
                ForkJoinPool.commonPool().execute(done::countDown);
                done.await();
            });
        }
    }

    private static void runAndJoin(Thread thread) throws InterruptedException {
        thread.start();
        thread.join();
    }
}
