package dev.proviso.processor;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Where grammars can live, and what a build makes of them. */
class BuildsTest {
    private static final String GREETER = """
        // Gr\u00fc\u00dfe
        state { String gru\u00df = "h\u00e9 \u4e16\u754c $L */"; }

        Use -> greet returns gru\u00df
        \t\tleave ;
        """;

    private Project project;

    @BeforeEach
    void createProject(@TempDir Path folder) {
        project = new Project(folder);
    }

    private void writeGreeter() {
        project.write("src/main/java/app/Greeter.java", """
            package app;
            @dev.proviso.annotations.Interface(file = "greeter.grammar")
            interface Greeter { String greet(); void leave(); }
            """);
        project.write("src/test/java/app/Client.java", """
            package app;
            import static dev.proviso.Proviso.*;
            public class Client {
                public static String run() {
                    Greeter greeter = stub(Greeter.class);
                    String greeting = greeter.greet();
                    return greeting + explore(() -> stub(Greeter.class).greet()).message().replaceAll("(?s).*rule", "").lines().findFirst().get();
                }
            }
            """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"clean", "crlf", "cr", "bom", "root"})
    void aGrammarFileAsPeopleSaveIt(String variant) throws Exception {
        writeGreeter();
        String text = switch (variant) {
            case "crlf" -> GREETER.replace("\n", "\r\n");
            case "cr" -> GREETER.replace("\n", "\r");
            case "bom" -> "\uFEFF" + GREETER.stripTrailing();
            default -> GREETER;
        };
        project.write("target/classes/" + (variant.equals("root") ? "" : "app/") + "greeter.grammar", text);
        assertThat(project.compileMain()).isEmpty();
        assertThat(project.compileTests()).isEmpty();
        assertThat(project.run("app.Client")).isEqualTo("h\u00e9 \u4e16\u754c $L */ Use (greeter.grammar:5)");
    }

    @Test
    void aFileInAnotherEncodingIsNamed() {
        writeGreeter();
        for (byte[] bytes : new byte[][] {GREETER.getBytes(ISO_8859_1), GREETER.getBytes(UTF_16)}) {
            assertThat(project.write("target/classes/app/greeter.grammar", bytes)
                            .compileMain())
                    .singleElement()
                    .asString()
                    .contains("app/greeter.grammar is not UTF-8");
        }
    }

    @Test
    void anErrorInAFileHasItsLineAndColumn() {
        writeGreeter();
        assertThat(project.write("target/classes/app/greeter.grammar", "Use ->\r\n  greet laeve ;")
                        .compileMain())
                .singleElement()
                .asString()
                .contains("app/greeter.grammar:[2,9] [proviso:unknown-name]");
    }

    @Test
    void aFilePastTheLimitIsRefused() {
        writeGreeter();
        assertThat(project.write("target/classes/app/greeter.grammar", "Use -> " + "greet ".repeat(170_000))
                        .compileMain())
                .singleElement()
                .asString()
                .contains("exceeds the limit of 1000000 characters");
    }

    @Test
    void aFileThatChangedAfterCompilingIsNoticed() {
        writeGreeter();
        project.write("target/classes/app/greeter.grammar", GREETER).compileMain();
        project.compileTests();
        project.write("target/classes/app/greeter.grammar", "Use -> greet ;");
        assertThatThrownBy(() -> project.run("app.Client"))
                .rootCause()
                .hasMessage("app/greeter.grammar has changed since its stub was generated. Run: mvn clean test");
    }

    @Test
    void soIsAnInlineGrammarWhenOnlyMainCodeWasRecompiled() {
        writeGreeter();
        String source =
                "package app; @dev.proviso.annotations.Interface(grammar = \"Use -> %s ;\") interface Greeter { String greet(); void leave(); }";
        project.write("src/main/java/app/Greeter.java", source.formatted("greet leave"))
                .compileMain();
        project.compileTests();
        project.write("src/main/java/app/Greeter.java", source.formatted("leave greet"))
                .compileMain();
        assertThatThrownBy(() -> project.run("app.Client"))
                .rootCause()
                .hasMessageStartingWith("The grammar of app.Greeter has changed");
    }

    @Test
    void mainCodeGainsNothingAndTestsGetWhatTheyUse() throws Exception {
        project.write("src/main/java/Pool.java", """
            import dev.proviso.annotations.Interface;
            public class Pool {
                public enum Size { SMALL, LARGE }
                public record Limit(int most) { public static final int NONE = 0; }

                @Interface(grammar = \"""
                    Use -> (take(Size size, Limit limit where (limit.most() != Limit.NONE)) returns new Lease(size == Size.LARGE))* ;
                    \""")
                public interface Source { Lease take(Size size, Limit limit); }

                @Interface(grammar = \"""
                    Use(boolean large) -> (isLarge returns large)*
                                          close ;
                    \""")
                public interface Lease { boolean isLarge(); void close(); }

                @Interface(grammar = "Use -> ;") interface Unused {}
            }
            """);
        project.write("src/test/java/Client.java", """
            public class Client {
                public static String run() {
                    return dev.proviso.Proviso.explore(() -> dev.proviso.Proviso.stub(Pool.Source.class).take(Pool.Size.LARGE, new Pool.Limit(1)).isLarge()).message();
                }
            }
            """);
        assertThat(project.compileMain()).isEmpty();
        assertThat(project.filesIn("target")).allMatch(file -> file.matches("classes/Pool.*\\.class"));
        assertThat(project.compileTests()).isEmpty();
        assertThat(project.filesIn("target/generated")).noneMatch(file -> file.contains("Unused"));
        assertThat((String) project.run("Client"))
                .contains("Lease was left unfinished", "returned true", "rule Use (Pool.java:13)");
    }

    @Test
    void usersTypesMayHaveOurNames() throws Exception {
        project.write("src/test/java/Client.java", """
            @dev.proviso.annotations.Interface(grammar = "Use -> (on(Protocol p) returns p)* ;")
            interface Handler { Protocol on(Protocol handler); default Snippets result(StandIn result) { return null; } }
            enum Protocol { ONE }
            class Snippets {}
            class StandIn {}
            public class Client {
                public static String run() { return dev.proviso.Proviso.stub(Handler.class).on(Protocol.ONE).name(); }
            }
            """);
        assertThat(project.compileTests()).isEmpty();
        assertThat(project.run("Client")).isEqualTo("ONE");
    }

    /** Writes a class that a grammar needs, as Lombok or Immutables might. */
    @SupportedAnnotationTypes("*")
    private static final class Late extends AbstractProcessor {
        private boolean done;

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latest();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!done) {
                done = true;
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("Limits").openWriter()) {
                    out.write("class Limits { static int most() { return 3; } }");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }

    @Test
    void aGrammarMayUseWhatAnotherProcessorGenerates() throws Exception {
        project.write("src/test/java/Client.java", """
            public class Client {
                @dev.proviso.annotations.Interface(grammar = "Use -> most returns Limits.most() ;")
                interface Quota { int most(); }

                public static int run() { return dev.proviso.Proviso.stub(Quota.class).most(); }
            }
            """);
        assertThat(project.with(new Late()).compileTests()).isEmpty();
        assertThat(project.run("Client")).isEqualTo(3);
    }

    @Test
    void aThousandRulesOverThreeHundredMethods() throws Exception {
        String rules = IntStream.range(0, 1000)
                .mapToObj(i ->
                        "R%d -> [n == %d] m%d returns %d { n++; } R%d | ;".formatted(i, i, i % 300, i, (i + 1) % 1000))
                .collect(Collectors.joining("\n"));
        String methods =
                IntStream.range(0, 300).mapToObj(i -> "int m" + i + "();").collect(Collectors.joining());
        project.write("target/test-classes/big.grammar", "state { int n; }\n" + rules);
        project.write(
                "src/test/java/Client.java",
                "public class Client { @dev.proviso.annotations.Interface(file = \"big.grammar\") interface Big {"
                        + methods + "}" + """
            public static int run() throws Exception {
                Big big = dev.proviso.Proviso.monitor(dev.proviso.Proviso.stub(Big.class), Big.class);
                int sum = 0;
                for (int i = 0; i < 1000; i++) sum += (int) Big.class.getMethod("m" + i % 300).invoke(big);
                return sum;
            } }
            """);
        assertThat(project.compileTests()).isEmpty();
        assertThat(project.run("Client")).isEqualTo(999 * 1000 / 2);
    }

    /** To accept a change, copy the generated files over those in src/test/resources/golden. */
    @Test
    void generatedCodeMatchesItsGoldenCopy() throws Exception {
        Path golden = Path.of("src/test/resources/golden");
        project.write("src/test/java/shop/Stock.java", Files.readString(golden.resolve("Stock.java")));
        assertThat(project.compileTests()).isEmpty();
        for (String name : new String[] {"Proviso_Stock.java", "Proviso_Stock_Snippets.java"}) {
            Path copy = Files.copy(
                    project.root.resolve("target/generated/shop").resolve(name),
                    Path.of("target", name),
                    java.nio.file.StandardCopyOption.REPLACE_EXISTING);
            assertThat(copy).hasSameTextualContentAs(golden.resolve(name));
        }
    }
}
