package dev.proviso.processor;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Each mistake is one error, at its own place, in these words. A grammar here starts on line 2, column 1. */
class MistakesTest {
    @TempDir
    Path folder;

    private List<String> errorsOf(String grammar) {
        return errorsIn("@dev.proviso.annotations.Interface(grammar = \"\"\"\n" + grammar + "\"\"\")\n" + """
            interface Door {
                void open();
                void close() throws java.io.IOException;
                int knock(int times);
                void call(Runnable answer);
                static void make() {}
            }
            """);
    }

    private List<String> errorsIn(String source) {
        return new Project(folder).write("src/main/java/Door.java", source).compileMain();
    }

    static Stream<Arguments> mistakes() {
        return Stream.of(
                arguments(
                        "A -> opne ;",
                        "2:6 [proviso:unknown-name] opne is not a rule, nor a method of Door. Did you mean open?"),
                arguments(
                        "A -> open Rset ;\nRest -> close ;",
                        "2:11 [proviso:unknown-name] Rset is not a rule, nor a method of Door. Did you mean Rest?"),
                arguments(
                        "A -> open\nB -> close ;",
                        "2:9 [proviso:syntax] Expected ';', but found the start of the next rule."),
                arguments("A -> (open ;", "2:12 [proviso:syntax] Expected ')', but found ';'."),
                arguments("A = open ;", "2:3 [proviso:syntax] Expected '->', but found '='."),
                arguments("A -> open", "2:9 [proviso:syntax] Expected ';', but found the end of the grammar."),
                arguments(
                        "// nothing\n",
                        "2:1 [proviso:syntax] Expected a rule, such as Use -> open close ;, but found none."),
                arguments("A -> open { x++; ;", "2:11 [proviso:unclosed] This '{' is never closed."),
                arguments("A -> open ; /* end", "2:13 [proviso:unclosed] This comment is never closed."),
                arguments(
                        "A -> open ;\nA -> close ;",
                        "3:1 [proviso:duplicate-rule] The rule A is already defined. Join the two with |."),
                arguments(
                        "A -> make ;",
                        "2:6 [proviso:not-overridable] make is final, static or private, so a stub cannot intercept it."),
                arguments(
                        "A -> knock(_, _) ;",
                        "2:6 [proviso:arguments] knock does not take these arguments. It is declared as knock(int)."),
                arguments(
                        "A -> knock(String s) ;",
                        "2:6 [proviso:arguments] knock does not take these arguments. It is declared as knock(int)."),
                arguments(
                        "A -> B ;\nB(int n) -> open ;",
                        "2:6 [proviso:arguments] B does not take these arguments. It is declared as B(int)."),
                arguments(
                        "A -> open returns 1 ;",
                        "2:19 [proviso:result] open returns void, so it cannot have this result."),
                arguments(
                        "A -> open throws java.io.IOException ;",
                        "2:18 [proviso:undeclared-exception] open does not declare the checked exception java.io.IOException. Add it to the method's throws clause, or use an unchecked exception."),
                arguments(
                        "A -> close may throw Exception ;",
                        "2:22 [proviso:undeclared-exception] close does not declare the checked exception Exception. It declares IOException."),
                arguments(
                        "A -> close throws IOException | open close throws IOException ;",
                        "2:19 [proviso:unknown-type] There is no type IOException here. Start the grammar with: import java.io.IOException;"),
                arguments("A -> open throws String ;", "2:18 [proviso:not-an-exception] String is not an exception."),
                arguments(
                        "extends Runnable ; A -> open ;",
                        "2:9 [proviso:not-a-protocol] Runnable is not annotated with @Interface, so it names no protocol."),
                arguments(
                        "extends Door ; A -> open ;",
                        "2:9 [proviso:misplaced] A grammar cannot extend itself, even through others."),
                arguments(
                        "A -> open ;\nB -> close ;",
                        "3:1 [proviso:unreachable] The rule B is never used. Refer to it from A, or delete it."),
                arguments(
                        "A -> close | B ;\nB -> open B ;",
                        "3:1 [proviso:unproductive] The rule B can never end. Give it an alternative that does not lead back to it."),
                arguments(
                        "A -> B close | open ;\nB -> open? A ;",
                        "2:1 [proviso:left-recursion] The rule A can reach itself before any call (A -> B -> A). Write it as a repetition, such as A -> b (c)* ;"),
                arguments(
                        "state { int n; }\nA -> open knock { n++; } open\n| open knock { n--; } close ;",
                        "4:16 [proviso:ambiguous] Two paths have different effects after the calls: open, knock. This one does { n--; }; the one at Door.java:3 does { n++; }. Move the actions after a call that tells the paths apart, or guard them."),
                arguments(
                        "state { int n; }\nA -> [n++ > 0] open ;",
                        "3:7 [proviso:side-effect] A guard or an expression must not change anything. Move this into an action { ... }."),
                arguments(
                        "state { int depth; }\nA -> [dept > 0] open ;",
                        "3:7 [proviso:java] Cannot find dept. Did you mean depth?"),
                arguments(
                        "A -> (knock(int n) | open) [n > 0] close ;",
                        "2:29 [proviso:java] Cannot find n. Declare it in state { ... }, or bind it earlier in this alternative."),
                arguments(
                        "state { List<String> names; }\nA -> open ;",
                        "2:9 [proviso:java] Cannot find List. Start the grammar with: import java.util.List;"),
                arguments(
                        "A -> [1 + 1] open ;",
                        "2:9 [proviso:java] incompatible types: int cannot be converted to boolean"),
                arguments(
                        "A -> knock returns true ;",
                        "2:20 [proviso:java] incompatible types: boolean cannot be converted to int"),
                arguments("state { int n; }\nA -> open { n++ } ;", "3:15 [proviso:java] ';' expected"),
                arguments(
                        "A -> knock(int n in 5) ;",
                        "2:21 [proviso:java] After in or try comes a range a..b, a set {a, b}, a collection or an array."),
                arguments(
                        "A -> open (close & open) ;",
                        "2:18 [proviso:misplaced] & joins whole aspects: it belongs in the first rule, outside any parentheses."),
                arguments(
                        "A -> either (open | close) ;",
                        "2:13 [proviso:misplaced] either must come directly after the call during which the component chooses."),
                arguments(
                        "A -> open ; misuse close ;",
                        "2:20 [proviso:misplaced] A misuse is one call and what it throws, after any guards: misuse pop throws NoSuchElementException ;"),
                arguments(
                        "A -> call(Runnable r) !r.rnu ;",
                        "2:26 [proviso:unknown-name] rnu is not a rule, nor a method of Runnable. Did you mean run?"),
                arguments(
                        "A -> " + "(".repeat(101) + "open" + ")".repeat(101) + ";",
                        "2:106 [proviso:limit] The nesting here exceeds the limit of 100."),
                arguments(
                        "A -> [" + "(".repeat(9000) + "true" + ")".repeat(9000) + "] open ;",
                        "2:106 [proviso:limit] The nesting here exceeds the limit of 100."),
                arguments(
                        "A -> [" + "!".repeat(9000) + "true] open ;",
                        "2:7 [proviso:limit] This expression exceeds the limit of 2000 characters."));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void mistakes(String grammar, String expected) {
        assertThat(errorsOf(grammar))
                .map(error -> error.lines().findFirst().orElseThrow())
                .containsExactly("Door.java:" + expected);
    }

    @Test
    void severalErrorsComeInOneCompileEachWithItsExcerpt() {
        assertThat(errorsOf("A -> open B C ;\nB -> ) close ;\nC -> [ready] knok ;"))
                .map(error -> error.replaceAll("(?m)^ +", ""))
                .containsExactly(
                        "Door.java:3:6 [proviso:syntax] Expected ';', but found ')'.\n| B -> ) close ;\n|      ^",
                        "Door.java:4:7 [proviso:java] Cannot find ready. Declare it in state { ... }, or bind it earlier in this alternative.\n| C -> [ready] knok ;\n|       ^",
                        "Door.java:4:14 [proviso:unknown-name] knok is not a rule, nor a method of Door. Did you mean knock?\n| C -> [ready] knok ;\n|              ^");
    }

    @Test
    void theSameEffectOnBothPathsIsNoConflictHoweverItIsSpaced() {
        assertThat(errorsOf("state { int n; }\nA -> open { n++; } close | open {n ++ ; /* too */} open ;"))
                .isEmpty();
    }

    @Test
    void javaThatIsTooDeepForTheCompilerIsAPlainError() {
        assertThat(errorsOf("state { boolean b; } A -> open { b = " + "!".repeat(50_000) + "b; } ;"))
                .singleElement()
                .asString()
                .contains("[proviso:limit]");
    }

    @Test
    void positionsSurviveEscapesConcatenationAndCrlf() {
        assertThat(
                        errorsIn(
                                "@dev.proviso.annotations.Interface(grammar = \"A -> say(\\\"\\u00e9\\\\n\\\")\\n\"\r\n// between\r\n + \" sya ;\")\r\ninterface Door { void say(String s); }"))
                .singleElement()
                .asString()
                .startsWith("Door.java:3:6 [proviso:unknown-name] sya");
    }

    static Stream<Arguments> declarations() {
        String annotation = "@dev.proviso.annotations.Interface";
        return Stream.of(
                arguments(
                        annotation + "(grammar = \"A -> ;\") final class Door {}",
                        "[proviso:subject] Door cannot be stubbed: it is final. Describe an interface of it."),
                arguments(
                        annotation + "(of = String.class, grammar = \"A -> length ;\") interface Door {}",
                        "[proviso:subject] String cannot be stubbed: it is final. Describe an interface of it."),
                arguments(
                        annotation + "(grammar = \"A -> ;\") class Door { private Door() {} }",
                        "[proviso:subject] Door cannot be stubbed: it has no constructor that a subclass can call."),
                arguments(
                        "class Door { " + annotation + "(grammar = \"A -> ;\") private interface Lock {} }",
                        "[proviso:subject] Lock cannot be stubbed: it is private, or inside a private class."),
                arguments(
                        annotation + " interface Door {}",
                        "[proviso:declaration] @Interface needs either grammar or file, and not both."),
                arguments(
                        annotation + "(of = int.class, grammar = \"A -> ;\") interface Door {}",
                        "[proviso:declaration] of must name an interface or a class."),
                arguments(
                        annotation + "(file = \"door.grammar\") interface Door {}",
                        "[proviso:declaration] There is no grammar file door.grammar on the class path. Put it under src/main/resources or src/test/resources."));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource
    void declarations(String source, String expected) {
        assertThat(errorsIn(source))
                .singleElement()
                .asString()
                .startsWith("Door.java:1:")
                .endsWith(expected);
    }
}
