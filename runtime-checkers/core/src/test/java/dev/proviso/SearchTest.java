package dev.proviso;

import static dev.proviso.Proviso.choose;
import static dev.proviso.Proviso.chooseInt;
import static dev.proviso.Proviso.explore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class SearchTest {
    private static final Settings PATIENT = Settings.defaults().seconds(120);

    @Test
    void aLongSearchReportsItsProgress() {
        BlockingQueue<String> lines = new LinkedBlockingQueue<>();
        List<String> seen = new ArrayList<>();
        Proviso.explore(
                Settings.defaults().executions(1).seconds(60).hangSeconds(60).progress(lines::add),
                () -> seen.add(seen.isEmpty() ? lines.take() : ""));
        assertThat(seen.get(0)).matches("at execution 1 after \\d+ s");
    }

    @Test
    void runsEachCombinationOnce() {
        Exploration exploration = explore(() -> {
            choose();
            chooseInt(-1, 3);
            choose("a", "b", "c");
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(exploration.executions()).isEqualTo(2 * 5 * 3);
    }

    /** The arity of each choice depends on the path to it, so the trees are uneven. */
    private static int arity(long seed, List<Integer> path) {
        Random random = new Random(seed * 7919 + path.hashCode() * 0x9E3779B97F4A7C15L);
        return path.size() == 5 || random.nextInt(6) == 0 ? 0 : 1 + random.nextInt(random.nextInt(12) == 0 ? 40 : 4);
    }

    private static void leaves(long seed, List<Integer> path, Set<List<Integer>> leaves) {
        int arity = arity(seed, path);
        if (arity == 0) {
            leaves.add(path);
        }
        for (int value = 0; value < arity; value++) {
            List<Integer> longer = new ArrayList<>(path);
            longer.add(value);
            leaves(seed, longer, leaves);
        }
    }

    @Test
    void visitsExactlyTheLeavesOfRandomTrees() {
        for (long seed = 0; seed < 150; seed++) {
            long tree = seed;
            Set<List<Integer>> expected = new HashSet<>();
            leaves(tree, List.of(), expected);
            Set<List<Integer>> visited = new HashSet<>();
            Exploration exploration = explore(PATIENT, () -> {
                List<Integer> path = new ArrayList<>();
                for (int arity = arity(tree, path); arity > 0; arity = arity(tree, path)) {
                    path.add(chooseInt(0, arity - 1));
                }
                visited.add(path);
            });
            assertThat(visited).as("tree %d", tree).isEqualTo(expected);
            assertThat(exploration.executions()).isEqualTo(expected.size());
            assertThat(exploration.verdict()).isEqualTo(Verdict.VERIFIED);
        }
    }

    @Test
    void aSpaceOfExactlyTheBudgetIsVerifiedAndOneMoreIsNot() {
        Proviso.Block space = () -> {
            for (int i = 0; i < 10; i++) {
                choose();
            }
        };
        assertThat(explore(PATIENT.executions(1024), space).verdict()).isEqualTo(Verdict.VERIFIED);
        Exploration cut = explore(PATIENT.executions(1023), space);
        assertThat(cut.verdict()).isEqualTo(Verdict.BOUNDED);
        assertThat(cut.reasons()).singleElement().asString().contains("budget of 1023 executions", "covered in full");
    }

    @Test
    void meetsFailuresWithFewerDeparturesFirst() {
        List<Integer> departures = new ArrayList<>();
        explore(PATIENT.executions(256), () -> {
            int count = 0;
            for (int i = 0; i < 8; i++) {
                count += choose() ? 1 : 0;
            }
            departures.add(count);
        });
        assertThat(departures.subList(0, 256)).isSorted();
    }

    @Test
    void aWideChoiceDoesNotStarveTheOthers() {
        Exploration exploration = explore(PATIENT.strategy(Strategy.EXHAUSTIVE).executions(500), () -> {
            chooseInt(Integer.MIN_VALUE, Integer.MAX_VALUE);
            assertThat(choose() && chooseInt(0, 1) == 1).isFalse();
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.VIOLATED);
    }

    @Test
    void aWideRangeStartsWithItsBoundaries() {
        Set<Integer> seen = new HashSet<>();
        explore(
                PATIENT.strategy(Strategy.EXHAUSTIVE).executions(5),
                () -> seen.add(chooseInt(Integer.MIN_VALUE, Integer.MAX_VALUE)));
        assertThat(seen).containsExactlyInAnyOrder(0, 1, -1, Integer.MIN_VALUE, Integer.MAX_VALUE);
    }

    @Test
    void aWideRangeHasEachValueOnce() {
        Set<Integer> seen = new HashSet<>();
        assertThat(explore(PATIENT, () -> seen.add(chooseInt(-700, 2000))).executions())
                .isEqualTo(2701);
        assertThat(seen).hasSize(2701).allMatch(value -> -700 <= value && value <= 2000);
    }

    @Test
    void findsAFailureBehindALoopThatTheDefaultNeverLeaves() {
        Exploration exploration = explore(PATIENT, () -> {
            int rounds = 0;
            while (!choose()) {
                rounds++;
            }
            assertThat(rounds).isNotEqualTo(3);
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.VIOLATED);
        assertThat(exploration.message()).contains("4. choose()  gave true");
    }

    @Test
    void anEndlessLoopIsBounded() {
        Exploration exploration = explore(PATIENT.executions(20), () -> {
            while (!choose()) {}
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.BOUNDED);
        assertThat(exploration.reasons()).anyMatch(reason -> reason.contains("cut off"));
    }

    @Test
    void autoSamplesWhatSimplestFirstCannotReach() {
        Proviso.Block deep = () -> {
            int count = 0;
            for (int i = 0; i < 60; i++) {
                count += choose() ? 1 : 0;
            }
            assertThat(count).isLessThan(25);
        };
        assertThat(explore(PATIENT.executions(5000).strategy(Strategy.EXHAUSTIVE), deep)
                        .verdict())
                .isEqualTo(Verdict.BOUNDED);
        assertThat(explore(PATIENT.executions(5000), deep).verdict()).isEqualTo(Verdict.VIOLATED);
    }

    @ParameterizedTest
    @EnumSource(names = {"RANDOM", "PCT"})
    void samplingSpendsItsWholeBudgetAndRepeatsForASeed(Strategy strategy) {
        List<List<Integer>> runs = new ArrayList<>();
        for (long seed : new long[] {1, 1, 2}) {
            List<Integer> values = new ArrayList<>();
            Exploration exploration =
                    explore(PATIENT.strategy(strategy).executions(200).seed(seed), () -> values.add(chooseInt(0, 3)));
            assertThat(exploration.executions()).isEqualTo(200);
            assertThat(exploration.verdict()).isEqualTo(Verdict.BOUNDED);
            runs.add(values);
        }
        assertThat(runs.get(0)).isEqualTo(runs.get(1)).isNotEqualTo(runs.get(2)).contains(0, 1, 2, 3);
    }

    @Test
    void theTimeBudgetEndsASearch() {
        Exploration exploration = explore(
                Settings.defaults().executions(Long.MAX_VALUE).seconds(0.05), () -> chooseInt(0, Integer.MAX_VALUE));
        assertThat(exploration.reasons()).singleElement().asString().contains("budget of 0.05 s");
    }

    @Test
    void onlyAllowedExceptionsMayLeave() {
        Proviso.Block code = () -> {
            throw choose() ? new IllegalStateException("no") : new IOException();
        };
        assertThat(explore(PATIENT.allowing(IOException.class, RuntimeException.class), code)
                        .verdict())
                .isEqualTo(Verdict.VERIFIED);
        assertThat(explore(PATIENT.allowing(IOException.class), code).message())
                .startsWith("IllegalStateException left the test: no")
                .contains("allowing = IllegalStateException.class");
    }

    @Test
    void assumptionsAreLimits() {
        Exploration exploration = explore(() -> {
            int value = chooseInt(0, 9);
            Proviso.assume(value > 2);
            Assumptions.assumeTrue(value < 8);
            assertThat(value).isBetween(3, 7);
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.VERIFIED);
        assertThat(exploration.limits()).containsExactly("assumptions discarded 5 of the executions");
    }

    @Test
    void nothingIsVerifiedIfEverythingIsDiscarded() {
        assertThat(explore(() -> Proviso.assume(false)).verdict()).isEqualTo(Verdict.BOUNDED);
    }

    @Test
    void aTestThatOffersOtherChoicesTheSecondTimeIsToldSo() {
        AtomicInteger runs = new AtomicInteger();
        Exploration exploration = explore(() -> chooseInt(0, 2 + runs.getAndIncrement() % 2));
        assertThat(exploration.verdict()).isEqualTo(Verdict.BOUNDED);
        assertThat(exploration.reasons()).singleElement().asString().contains("does not repeat itself");
    }

    @Test
    @SuppressWarnings("unchecked")
    void soIsOneWithNoChoicesThatPassesOtherArguments() {
        AtomicInteger runs = new AtomicInteger();
        Exploration exploration =
                explore(() -> Proviso.stub(java.util.function.IntConsumer.class).accept(runs.incrementAndGet()));
        assertThat(exploration.reasons()).singleElement().asString().contains("does not repeat itself");
    }

    @Test
    void aFailureThatDoesNotRepeatIsStillReported() {
        AtomicInteger runs = new AtomicInteger();
        Exploration exploration = explore(() -> {
            chooseInt(0, 5);
            assertThat(runs.incrementAndGet()).isNotEqualTo(3);
        });
        assertThat(exploration.verdict()).isEqualTo(Verdict.VIOLATED);
        assertThat(exploration.message()).contains("does not repeat itself");
    }

    @Test
    void aHangIsReportedWithItsChoicesAndStack() {
        Exploration exploration = explore(PATIENT.hangSeconds(0.5), () -> {
            if (chooseInt(0, 2) == 2) {
                waitForEver();
            }
        });
        assertThat(exploration.message()).contains("The test hangs", "SearchTest.waitForEver(SearchTest.java:");
        assertThat(exploration.replay()).isEqualTo("AQAC");
    }

    private static void waitForEver() throws InterruptedException {
        try (java.nio.channels.Selector selector = java.nio.channels.Selector.open()) {
            selector.select();
        } catch (IOException e) {
            throw new AssertionError(e);
        }
    }

    @Test
    void aThreadThatCannotBeStoppedIsLeftBehind() {
        boolean[] released = {false};
        try {
            Exploration exploration = explore(PATIENT.hangSeconds(0.5), () -> {
                while (!(boolean) java.lang.reflect.Array.get(released, 0)) {}
            });
            assertThat(exploration.message()).contains("The test hangs");
        } finally {
            released[0] = true;
        }
    }

    @Test
    void aStubFromOutsideTheSearchIsNotMistakenForExplored() {
        java.io.Closeable outside = Proviso.stub(java.io.Closeable.class);
        assertThat(explore(outside::close).reasons()).singleElement().asString().contains("made outside");
    }

    @Test
    void aMisspeltFailingNameIsRefused() {
        assertThatThrownBy(() -> explore(
                        PATIENT.failing("cloze"),
                        () -> Proviso.stub(java.io.Closeable.class).close()))
                .hasMessageContaining("cloze");
    }

    @Test
    void theReportIsJsonWhateverTheMessageHolds() throws Exception {
        String nasty = "\"quoted\" \\ \u00e9 \n </script> \u0001";
        com.grack.nanojson.JsonObject report = com.grack.nanojson.JsonParser.object()
                .from(explore(() -> assertThat(choose())
                                .withFailMessage("%s.", nasty)
                                .isFalse())
                        .toJson());
        assertThat(report.getString("verdict")).isEqualTo("VIOLATED");
        assertThat(report.getInt("executions")).isEqualTo(2);
        assertThat(report.getString("message")).startsWith(nasty);
        assertThat(report.getString("replay")).isEqualTo("AQAB");
        assertThat(report).containsKey("millis");
    }
}
