package dev.proviso.threads;

import static dev.proviso.threads.Programs.together;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Proviso;
import dev.proviso.internal.search.Options;
import dev.proviso.internal.search.Result;
import dev.proviso.internal.search.Search;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Queue;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The reduced search against known counts of classes, and against the search that runs every interleaving. */
class ReductionTest {
    private static final int PROGRAMS = Integer.getInteger("programs", 8);
    private static final int MOST_INTERLEAVINGS = Integer.getInteger("interleavings", 550);

    private static final class Shared {
        volatile int value;
    }

    private static Result search(Options.Order order, long executions, Proviso.Block program) {
        Options options = new Options();
        options.order = order;
        options.executions = executions;
        options.seconds = 120;
        options.waive =
                List.of("deadlock", "livelock", "race:Run.perform", "race:Run.performLocked", "race:Run.discarded");
        return Search.run(options, program::run);
    }

    /** The second search counts, as the first may start again after filling a cache of the JDK's. */
    private static Result reduced(Proviso.Block program) {
        search(Options.Order.EXHAUSTIVE, 1_000, program);
        return search(Options.Order.EXHAUSTIVE, 1_000, program);
    }

    @Test
    void oneWriteAndThreeReadsHaveEightClasses() {
        Result result = reduced(() -> {
            Shared shared = new Shared();
            Proviso.Block read = () -> Programs.check(shared.value >= 0, "negative");
            together(() -> shared.value = 1, read, read, read);
        });
        assertThat(result.gaps()).isEmpty();
        assertThat(result.executions()).isEqualTo(8);
    }

    @Test
    void twoReadsThenWritesHaveFourClasses() {
        Result result = reduced(() -> {
            Shared shared = new Shared();
            Proviso.Block increment = () -> {
                int read = shared.value;
                shared.value = read + 1;
            };
            together(increment, increment);
        });
        assertThat(result.gaps()).isEmpty();
        assertThat(result.executions()).isEqualTo(4);
    }

    @Test
    void threeCriticalSectionsHaveSixClasses() {
        Result result = reduced(() -> {
            Object lock = new Object();
            Proviso.Block section = () -> lockBoth(lock, lock);
            together(section, section, section);
        });
        assertThat(result.gaps()).isEmpty();
        assertThat(result.executions()).isEqualTo(6);
    }

    @Test
    void oppositeLockOrdersHaveThreeClassesOfWhichOneDeadlocks() {
        Result result = reduced(() -> {
            Object a = new Object();
            Object b = new Object();
            together(() -> lockBoth(a, b), () -> lockBoth(b, a));
        });
        assertThat(result.executions()).isEqualTo(3);
        assertThat(result.waived()).extracting(Result.Found::name).containsExactly("deadlock");
    }

    private static void lockBoth(Object outer, Object inner) {
        synchronized (outer) {
            synchronized (inner) {
                Programs.check(Thread.holdsLock(outer), "not held");
            }
        }
    }

    @ParameterizedTest
    @EnumSource
    void reachesExactlyTheOutcomesOfTheUnreducedSearch(RandomProgram.Family family) {
        int compared = 0;
        int outcomes = 0;
        for (long seed = 0; seed < PROGRAMS; seed++) {
            RandomProgram program = new RandomProgram(family, seed);
            Set<String> all = new TreeSet<>();
            Set<String> reduced = new TreeSet<>();
            boolean complete = collect(Options.Order.UNREDUCED, MOST_INTERLEAVINGS, program, all);
            assertThat(collect(Options.Order.EXHAUSTIVE, 20_000, program, reduced))
                    .as("seed %d: %s", seed, program)
                    .isTrue();
            assertThat(reduced).as("seed %d: %s", seed, program).containsAll(all);
            if (complete) {
                assertThat(all).as("seed %d: %s", seed, program).isEqualTo(reduced);
                compared++;
                outcomes += all.size();
            }
        }
        assertThat(compared).isGreaterThanOrEqualTo(PROGRAMS / 4);
        assertThat(outcomes).isGreaterThan(compared);
    }

    /** Returns whether the search was complete. */
    private static boolean collect(Options.Order order, int executions, RandomProgram program, Set<String> outcomes) {
        Queue<RandomProgram.Run> runs = new ArrayDeque<>();
        Result result = search(order, executions, () -> {
            RandomProgram.Run run = program.new Run();
            runs.add(run);
            run.run();
        });
        assertThat(result.violations()).as("%s", program).isEmpty();
        // The first run is broken off at its first thread.
        runs.remove();
        runs.forEach(run -> outcomes.add(run.outcome()));
        return result.gaps().stream().allMatch(gap -> gap.startsWith("the waived") || gap.startsWith("an assumption"));
    }
}
