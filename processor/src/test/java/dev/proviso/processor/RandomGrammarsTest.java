package dev.proviso.processor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Proviso;
import dev.proviso.Settings;
import dev.proviso.Verdict;
import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** All three readings of seeded random grammars, against brute force. */
public class RandomGrammarsTest {
    public interface Letters {
        void a();

        void b();

        boolean c();
    }

    private static final int SEEDS = Integer.getInteger("grammars", 500);
    private static final Map<Integer, RandomGrammar> SOUND = new TreeMap<>();
    private static final Map<Integer, RandomGrammar> FAULTY = new TreeMap<>();
    private static URLClassLoader loader;

    @BeforeAll
    static void compile(@TempDir Path folder) throws IOException {
        for (int seed = 0; seed < SEEDS; seed++) {
            RandomGrammar grammar = new RandomGrammar(seed);
            (grammar.isWellFormed() ? SOUND : FAULTY).put(seed, grammar);
        }
        assertThat(SOUND.size()).isGreaterThan(SEEDS / 5);
        Project project = projectOf(folder, SOUND);
        assertThat(project.compileTests()).isEmpty();
        loader = project.loader();
    }

    @AfterAll
    static void close() throws IOException {
        loader.close();
    }

    private static Project projectOf(Path folder, Map<Integer, RandomGrammar> grammars) {
        Project project = new Project(folder);
        grammars.forEach((seed, grammar) -> project.write(
                "src/test/java/G" + seed + ".java",
                "@dev.proviso.annotations.Interface(of = %s.class, grammar = \"%s\") interface G%d {}"
                        .formatted(Letters.class.getCanonicalName(), grammar.text(), seed)));
        return project;
    }

    @Test
    void exactlyTheIllFormedOnesAreRejected(@TempDir Path folder) {
        Set<Integer> rejected = projectOf(folder, FAULTY).compileTests().stream()
                .map(error -> Integer.valueOf(error.substring(1, error.indexOf('.'))))
                .collect(Collectors.toSet());
        assertThat(rejected).isEqualTo(FAULTY.keySet());
    }

    private static void play(Letters letters, String word, boolean[] nextAnswer) {
        for (int i = 0; i < word.length(); i++) {
            char letter = word.charAt(i);
            nextAnswer[0] = letter == 't';
            switch (letter) {
                case 'a' -> letters.a();
                case 'b' -> letters.b();
                default -> letters.c();
            }
        }
    }

    private static boolean accepts(Runnable calls) {
        try {
            calls.run();
            return true;
        } catch (AssertionError refused) {
            return false;
        }
    }

    @Test
    void stubsAcceptExactlyTheSentencesAndRefuseAtTheFirstWrongCall() throws Exception {
        for (Map.Entry<Integer, RandomGrammar> each : SOUND.entrySet()) {
            Class<?> protocol = loader.loadClass("G" + each.getKey());
            RandomGrammar grammar = each.getValue();
            List<String> words = new ArrayList<>(List.of(""));
            for (int i = 0; i < words.size(); i++) {
                String word = words.get(i);
                Letters stub = (Letters) Proviso.stub(protocol);
                boolean[] answer = {false};
                if (word.contains("t") || word.contains("f")) {
                    Proviso.given(stub::c).willAnswer(call -> answer[0]);
                }
                boolean goesOn = accepts(() -> play(stub, word, answer));
                assertThat(goesOn).as("calls %s in %s", word, grammar.text()).isEqualTo(grammar.canGoOnFrom(word));
                if (goesOn) {
                    assertThat(accepts(() -> Proviso.verifyComplete(stub)))
                            .as("sentence %s in %s", word, grammar.text())
                            .isEqualTo(grammar.sentences().contains(word));
                    RandomGrammar.LETTERS
                            .chars()
                            .filter(letter -> word.length() < RandomGrammar.LONGEST && isNamed(grammar, letter))
                            .forEach(letter -> words.add(word + (char) letter));
                }
            }
        }
    }

    /** A method that the grammar never names is allowed at any time. */
    private static boolean isNamed(RandomGrammar grammar, int letter) {
        return grammar.text().matches(".*\\b" + (letter == 't' || letter == 'f' ? 'c' : (char) letter) + "\\b.*");
    }

    /** A driver on a stub of the same grammar: the one chooses every call and the other every outcome. */
    @Test
    void aDriverAndAStubTogetherProduceExactlyTheSentences() throws Exception {
        int depth = RandomGrammar.LONGEST - 1;
        for (Map.Entry<Integer, RandomGrammar> each : SOUND.entrySet()) {
            Class<?> protocol = loader.loadClass("G" + each.getKey());
            Set<String> produced = new HashSet<>();
            Verdict verdict = Proviso.explore(Settings.defaults().seconds(300), () -> {
                        Object stub = Proviso.stub(protocol);
                        Driver.of(protocol)
                                .depth(depth)
                                .afterEachCall(
                                        () -> Proviso.assume(Proviso.calls(stub).size() <= depth))
                                .drive(stub);
                        produced.add(Proviso.calls(stub).stream()
                                .map(call -> call.result() == null
                                        ? call.method()
                                        : call.result().toString().substring(0, 1))
                                .collect(Collectors.joining()));
                    })
                    .verdict();
            Set<String> expected = each.getValue().sentences().stream()
                    .filter(word -> word.length() <= depth)
                    .collect(Collectors.toSet());
            assertThat(produced).as(each.getValue().text()).isEqualTo(expected);
            assertThat(verdict)
                    .as(each.getValue().text())
                    .isEqualTo(expected.isEmpty() ? Verdict.BOUNDED : Verdict.VERIFIED);
        }
    }
}
