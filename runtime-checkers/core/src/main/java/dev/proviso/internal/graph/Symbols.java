package dev.proviso.internal.graph;

/** Numbers what can happen next: the end of use, a call of an operation, or the return of a call left open. */
public final class Symbols {
    public static final int END = 0;

    private Symbols() {}

    public static int callOf(int operation) {
        return 2 * operation + 1;
    }

    public static int returnOf(int operation) {
        return 2 * operation + 2;
    }

    public static int operationOf(int symbol) {
        return (symbol - 1) / 2;
    }

    public static boolean isCall(int symbol) {
        return (symbol & 1) == 1;
    }

    public static int count(int operations) {
        return 2 * operations + 1;
    }
}
