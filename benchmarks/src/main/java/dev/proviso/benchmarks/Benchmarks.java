package dev.proviso.benchmarks;

import java.util.List;

/** Runs Proviso and its peers one after another, and prints each figure with its ratio. */
public final class Benchmarks {
    private Benchmarks() {}

    public static void main(String[] arguments) throws Exception {
        List<String> only = List.of(arguments[0].split(","));
        System.out.println("Java " + Runtime.version() + ", " + Runtime.getRuntime().availableProcessors() + " cores");
        if (only.contains("all") || only.contains("stubs")) {
            StubCalls.report();
        }
        if (only.contains("all") || only.contains("start")) {
            ColdStart.report();
        }
        if (only.contains("all") || only.contains("explore")) {
            ExploredBank.report();
        }
        if (only.contains("all") || only.contains("drivers")) {
            Drivers.report();
        }
        if (only.contains("all") || only.contains("compile")) {
            CompileTime.report();
        }
    }
}
