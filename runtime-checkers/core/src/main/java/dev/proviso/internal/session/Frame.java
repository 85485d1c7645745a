package dev.proviso.internal.session;

import dev.proviso.internal.graph.Node;
import org.jspecify.annotations.Nullable;

/**
 * A use of a rule that has yet to return. Readings that enter one rule at the same moment share a frame with several
 * callers, so the stacks form a graph, and alternatives with a common prefix cost no more than one.
 */
final class Frame {
    /** Comparing stacks is only an optimisation, so it may give up. */
    private static final int COMPARISON_BUDGET = 64;

    Reading callers;
    int toEnd = Node.NEVER;

    /** Whether the rule has already returned during the walk that entered it. */
    boolean exited;

    Frame(Reading callers) {
        this.callers = callers;
        for (Reading caller = callers; caller != null; caller = caller.next) {
            toEnd = Math.min(toEnd, caller.toEnd(caller.node));
        }
    }

    void addCaller(Node node, @Nullable Object[] variables, @Nullable Frame frame) {
        for (Reading caller = callers; caller != null; caller = caller.next) {
            if (caller.frame == frame && caller.isAt(node, variables)) {
                return;
            }
        }
        callers = new Reading(node, variables, frame, callers);
        toEnd = Math.min(toEnd, callers.toEnd(node));
    }

    static boolean sameStack(@Nullable Frame left, @Nullable Frame right) {
        return budgetLeft(left, right, COMPARISON_BUDGET) >= 0;
    }

    /** Negative if the stacks differ, or are too long to tell. */
    private static int budgetLeft(@Nullable Frame left, @Nullable Frame right, int budget) {
        if (left == right) {
            return budget;
        }
        if (left == null || right == null || left.toEnd != right.toEnd) {
            return -1;
        }
        int remaining = budget;
        Reading a = left.callers;
        Reading b = right.callers;
        for (; a != null && b != null && remaining >= 0; a = a.next, b = b.next) {
            remaining = a.isAt(b.node, b.variables) ? budgetLeft(a.frame, b.frame, remaining - 1) : -1;
        }
        return a == null && b == null ? remaining : -1;
    }
}
