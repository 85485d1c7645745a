package dev.proviso.benchmarks;

import java.util.logging.Logger;
import java.util.logging.Level;
import static org.junit.platform.engine.discovery.DiscoverySelectors.selectMethod;

import java.io.IOException;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Method;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.junit.platform.engine.TestExecutionResult;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Ways to take and to print a figure. */
final class Measure {
    static final String CLASS_PATH = System.getProperty("java.class.path");

    /** Held, because a logger that nobody refers to forgets its level. */
    private static final Logger JQWIK = Logger.getLogger("net.jqwik");

    static {
        JQWIK.setLevel(Level.WARNING);
    }

    interface Trial {
        double run() throws Exception;
    }

    private Measure() {}

    static double median(int warmUps, int runs, Trial trial) throws Exception {
        double[] figures = new double[runs];
        for (int i = -warmUps; i < runs; i++) {
            figures[Math.max(i, 0)] = trial.run();
        }
        Arrays.sort(figures);
        return figures[runs / 2];
    }

    static void print(String what, double figure, String unit) {
        System.out.printf("%-58s %,14.1f %s%n", what, figure, unit);
    }

    static void print(String what, double figure, String unit, double ratio, String meaning) {
        System.out.printf("%-58s %,14.1f %-10s %7.1fx %s%n", what, figure, unit, ratio, meaning);
    }

    /** Runs one of the JDK's tools, and returns what it printed. */
    static String tool(String name, String... arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(Path.of(System.getProperty("java.home"), "bin", name).toString()));
        command.addAll(List.of(arguments));
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), StandardCharsets.UTF_8);
        if (process.waitFor() != 0) {
            throw new IllegalStateException(name + " failed:\n" + output);
        }
        return output;
    }

    /** The seconds from the start of one test to its end, as the JUnit Platform sees them. */
    static double secondsOfTest(Class<?> type, String name, boolean shouldPass) {
        Method method = Arrays.stream(type.getDeclaredMethods()).filter(each -> each.getName().equals(name)).findFirst().orElseThrow();
        long[] nanos = new long[1];
        List<TestExecutionResult> results = new ArrayList<>();
        PrintStream console = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        try {
            LauncherFactory.create()
                    .execute(
                            LauncherDiscoveryRequestBuilder.request()
                                    .selectors(selectMethod(type, method))
                                    .configurationParameter("jqwik.database", "")
                                    .build(),
                            new TestExecutionListener() {
                                @Override
                                public void executionStarted(TestIdentifier test) {
                                    nanos[0] -= test.isTest() ? System.nanoTime() : 0;
                                }

                                @Override
                                public void executionFinished(TestIdentifier test, TestExecutionResult result) {
                                    if (test.isTest()) {
                                        nanos[0] += System.nanoTime();
                                        results.add(result);
                                    }
                                }
                            });
        } finally {
            System.setOut(console);
        }
        if (results.size() != 1 || (results.get(0).getStatus() == TestExecutionResult.Status.SUCCESSFUL) != shouldPass) {
            throw new IllegalStateException(name + " ended as " + results);
        }
        return nanos[0] / 1e9;
    }
}
