package dev.proviso.benchmarks;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The time of a whole run of javac, with generation, as grammars and interfaces grow. */
final class CompileTime {
    private CompileTime() {}

    static void report() throws Exception {
        for (boolean withJava : new boolean[] {false, true}) {
            String kind = withJava ? ", with guards and actions" : "";
            double small = millis(10, 10, withJava);
            Measure.print("javac: 10 rules" + kind, small, "ms");
            double rules = millis(1000, 10, withJava);
            Measure.print("javac: 1,000 rules" + kind, rules, "ms", rules / small, "as long");
            double methods = millis(300, 300, withJava);
            Measure.print("javac: 300 methods and rules" + kind, methods, "ms", methods / small, "as long");
        }
    }

    private static double millis(int rules, int methods, boolean withJava) throws Exception {
        Path folder = Files.createDirectories(Path.of("target", "compile-time"));
        // Each rule's guard differs, so that none is shared.
        IntFunction<String> rule = i -> "R%d -> %s m%d %s R%d | m%d R%d | ;"
                .formatted(i, withJava ? "[n != " + i + "]" : "", i % methods, withJava ? "{ n++; }" : "", (i + 1) % rules, (i + 1) % methods, 7 * i % rules);
        Files.writeString(
                folder.resolve("Big.java"),
                "@dev.proviso.annotations.Interface(grammar = \"\"\"\n" + (withJava ? "state { int n; }\n" : "") + lines(rules, rule)
                        + "\"\"\")\ninterface Big {\n" + lines(methods, i -> "int m" + i + "(String text, long number);") + "}\n");
        return Measure.median(1, 5, () -> {
            long start = System.nanoTime();
            Measure.tool("javac", "-cp", Measure.CLASS_PATH, "-processor", "dev.proviso.processor.ProvisoProcessor", "-d", folder.resolve("out").toString(), folder.resolve("Big.java").toString());
            return (System.nanoTime() - start) / 1e6;
        });
    }

    private static String lines(int count, IntFunction<String> line) {
        return IntStream.range(0, count).mapToObj(line).collect(Collectors.joining("\n", "", "\n"));
    }
}
