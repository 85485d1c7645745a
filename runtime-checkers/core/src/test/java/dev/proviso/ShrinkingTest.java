package dev.proviso;

import static dev.proviso.Proviso.choose;
import static dev.proviso.Proviso.chooseInt;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShrinkingTest {
    /** Whatever failure a seed first meets, its replay string must give the one minimum. */
    private static <T> void assertShrinksTo(T minimum, Supplier<T> input, Predicate<T> fails) {
        AtomicReference<T> last = new AtomicReference<>();
        Proviso.Block code = () -> {
            last.set(input.get());
            if (fails.test(last.get())) {
                throw new AssertionError();
            }
        };
        for (long seed = 0; seed < 30; seed++) {
            Exploration found = Proviso.explore(
                    Settings.defaults().strategy(Strategy.RANDOM).seed(seed).seconds(60), code);
            assertThat(Proviso.explore(Settings.defaults().replay(found.replay()), code)
                            .verdict())
                    .isEqualTo(Verdict.VIOLATED);
            assertThat(last.get()).as("seed %d", seed).isEqualTo(minimum);
        }
    }

    private static List<Integer> list() {
        List<Integer> list = new ArrayList<>();
        while (choose()) {
            list.add(chooseInt(0, 100));
        }
        return list;
    }

    @Test
    void aThreshold() {
        assertShrinksTo(73_421, () -> chooseInt(0, 1_000_000), value -> value >= 73_421 && value < 999_990);
    }

    @Test
    void oneElementOfAList() {
        assertShrinksTo(List.of(60), ShrinkingTest::list, list -> list.stream().anyMatch(value -> value >= 60));
    }

    @Test
    void anUnsortedList() {
        assertShrinksTo(
                List.of(1, 0),
                ShrinkingTest::list,
                list -> !list.stream().sorted().toList().equals(list));
    }

    @Test
    void aSum() {
        assertShrinksTo(
                List.of(0, 50),
                () -> List.of(chooseInt(0, 100), chooseInt(0, 100)),
                pair -> pair.get(0) + pair.get(1) >= 50);
    }

    @Test
    void twoValuesThatMustStayEqual() {
        assertShrinksTo(
                List.of(10, 10),
                () -> List.of(chooseInt(0, 40), chooseInt(0, 40)),
                pair -> pair.get(0) >= 10 && pair.get(0).equals(pair.get(1)));
    }

    @Test
    void aCountWithItsElements() {
        Supplier<List<Integer>> counted = () -> {
            List<Integer> list = new ArrayList<>();
            for (int i = chooseInt(0, 6); i > 0; i--) {
                list.add(chooseInt(0, 9));
            }
            return list;
        };
        assertShrinksTo(List.of(7), counted, list -> list.contains(7));
    }

    @Test
    void neverSlipsToAnotherFailure() {
        Exploration exploration = Proviso.explore(
                Settings.defaults().strategy(Strategy.RANDOM).keepGoing(true).executions(500), () -> {
                    int value = chooseInt(0, 100);
                    if (value > 50) {
                        throw new IllegalStateException("at " + value);
                    }
                    if (value > 5) {
                        throw new ArithmeticException("at " + value);
                    }
                });
        assertThat(exploration.violations())
                .extracting(violation -> violation.message().lines().findFirst().orElseThrow())
                .containsExactlyInAnyOrder(
                        "IllegalStateException left the test: at 51", "ArithmeticException left the test: at 6");
    }

    /** Users store replay strings: this one must mean the same in every release. */
    @Test
    void versionOneOfTheReplayFormat() {
        List<Integer> values = new ArrayList<>();
        Exploration exploration = Proviso.explore(Settings.defaults().replay("AQIDAKwC"), () -> {
            for (int i = 0; i < 5; i++) {
                values.add(chooseInt(0, 1000));
            }
        });
        assertThat(values).containsExactly(0, 0, 3, 300, 0);
        assertThat(exploration.reasons()).containsExactly("only the replayed execution was run");
    }

    @Test
    void aReplayThatNoLongerFitsSaysSo() {
        assertThat(Proviso.explore(Settings.defaults().replay("AQID"), Proviso::choose)
                        .reasons())
                .singleElement()
                .asString()
                .contains("no longer fits");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "!", "Ag", "AQI", "Af____8PAQ", "AQD_____________AQ"})
    void whatIsNoReplayStringIsRefused(String text) {
        assertThatThrownBy(() -> Settings.defaults().replay(text))
                .isInstanceOf(IllegalArgumentException.class)
                .hasMessageContaining("is not a replay string");
    }
}
