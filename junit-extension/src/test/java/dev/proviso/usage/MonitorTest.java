package dev.proviso.usage;

import static dev.proviso.Proviso.monitor;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import dev.proviso.usage.DriverTest.RealStack;
import dev.proviso.usage.DriverTest.Stack;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReentrantLock;
import org.junit.jupiter.api.Test;

class MonitorTest {
    @Test
    void theClientIsBlamedForACallWhichThenIsNotMade() {
        RealStack real = new RealStack();
        assertViolated(() -> monitor(real, Stack.class).push(3), "MonitorTest called push(3)");
        assertThat(real.items).isEmpty();
        assertViolated(
                () -> monitor(real, Stack.class).pop(),
                "MonitorTest called pop(). A real one throws NoSuchElementException.");
    }

    @Test
    void theComponentIsBlamedForAnOutcome() {
        RealStack used = new RealStack();
        used.push(1);
        assertViolated(
                () -> monitor(used, Stack.class).size(),
                "RealStack broke the Stack protocol: size() returned 1.",
                "items.size(), here 0");
    }

    @Interface(grammar = "Use -> (open returns new Part | fit(Part part))* ;")
    interface Whole {
        Part open();

        void fit(Part part);
    }

    @Interface(grammar = "Use -> (whole returns parent)* close ;")
    interface Part {
        Whole whole();

        void close();
    }

    static final class RealWhole implements Whole {
        final class RealPart implements Part {
            @Override
            public Whole whole() {
                return RealWhole.this;
            }

            @Override
            public void close() {}
        }

        @Override
        public Part open() {
            return new RealPart();
        }

        @Override
        public void fit(Part part) {
            assertThat(part).isInstanceOf(RealPart.class);
        }
    }

    @Test
    void whatItReturnsIsMonitoredAndTheRealObjectsSeeOnlyEachOther() {
        assertVerified(1, () -> {
            Whole whole = monitor(new RealWhole(), Whole.class);
            Part part = whole.open();
            assertThat(part.whole()).isSameAs(whole);
            whole.fit(part);
            part.close();
        });
        assertViolated(() -> monitor(new RealWhole(), Whole.class).open(), "Part was left unfinished");
    }

    @Test
    void itIsEqualToItsTargetAndPrintsLikeIt() {
        RealStack real = new RealStack();
        Stack monitored = monitor(real, Stack.class);
        assertThat(monitored)
                .hasToString(real.toString())
                .hasSameHashCodeAs(real)
                .isEqualTo(real);
    }

    @Interface(grammar = """
        state { int n; }
        Use -> (next returns (n + 1) { n++; })* ;
        """)
    interface Tickets {
        int next();
    }

    private static void inFourThreads(Callable<?> task) throws Exception {
        ExecutorService pool = Executors.newFixedThreadPool(4);
        try {
            List<Future<?>> futures = new ArrayList<>();
            for (int i = 0; i < 4; i++) {
                futures.add(pool.submit(task));
            }
            for (Future<?> future : futures) {
                future.get();
            }
        } finally {
            pool.shutdown();
            pool.awaitTermination(1, TimeUnit.MINUTES);
        }
    }

    @Test
    void concurrentCallsAreCheckedInTheOrderThatTheyTookEffect() throws Exception {
        Tickets tickets = monitor((Tickets) new AtomicInteger()::incrementAndGet, Tickets.class);
        inFourThreads(() -> {
            for (int i = 0; i < 5000; i++) {
                tickets.next();
            }
            return null;
        });
        Proviso.verifyComplete(tickets);
        assertThat(Proviso.calls(tickets)).hasSize(20_000);
    }

    @Interface(of = Lock.class, grammar = "Use -> (lock unlock)* ;")
    interface Mutex {}

    @Test
    void aCallThatBlocksLetsOthersIn() throws Exception {
        Lock lock = monitor(new ReentrantLock(), Mutex.class);
        inFourThreads(() -> {
            for (int i = 0; i < 25; i++) {
                lock.lock();
                try {
                    Thread.sleep(1);
                } finally {
                    lock.unlock();
                }
            }
            return null;
        });
        Proviso.verifyComplete(lock);
        assertThat(Proviso.calls(lock)).hasSize(200);
        assertThatThrownBy(lock::unlock).hasMessageContaining("called unlock()");
    }
}
