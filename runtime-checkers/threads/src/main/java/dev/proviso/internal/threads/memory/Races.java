package dev.proviso.internal.threads.memory;

import dev.proviso.internal.search.Execution;
import dev.proviso.internal.search.Failure;
import dev.proviso.internal.search.Findings;
import dev.proviso.internal.search.Sites;
import dev.proviso.internal.threads.rewrite.Origin;
import java.util.Arrays;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/**
 * What a search knows of data races. A plain access is no scheduling point until it is seen to race. It then becomes one
 * and the search starts again, so that the orders in which the race can go are explored before it is reported.
 */
public final class Races {
    private final Findings findings;
    private final Set<Integer> discovered = new TreeSet<>();
    private int[] points;
    private @Nullable Execution execution;

    public Races(Findings findings, int[] points) {
        this.findings = findings;
        this.points = points.clone();
        Arrays.sort(this.points);
    }

    public void begin(Execution next) {
        execution = next;
    }

    public boolean isPoint(int key) {
        return points.length > 0 && Arrays.binarySearch(points, key) >= 0;
    }

    public int[] points() {
        return points.clone();
    }

    public boolean hasNews() {
        return !discovered.isEmpty();
    }

    /** Makes points of the races found since the last call. Returns whether there were any. */
    public boolean learn() {
        if (discovered.isEmpty()) {
            return false;
        }
        for (int point : points) {
            discovered.add(point);
        }
        points = discovered.stream().mapToInt(Integer::intValue).toArray();
        discovered.clear();
        return true;
    }

    void found(Variable variable, Access first, Access second) {
        if (execution == null || !execution.isRunning()) {
            return;
        }
        boolean firstIsPoint = isExplored(variable, first);
        if (!isExplored(variable, second) || !firstIsPoint) {
            return;
        }
        boolean exact = first.exact() && second.exact();
        if (!(isUsers(first) || isUsers(second)) || !exact) {
            findings.gap((exact ? "a library has" : "there may be") + " a data race on " + variable.label() + " ("
                    + Sites.link(second.site().frame())
                    + "); its orders are explored, but not what weak memory adds to them");
            return;
        }
        String name = "race:"
                + (variable.scale() == 0
                        ? variable.label()
                        : Sites.method((isUsers(first) ? first : second).site().frame()));
        if (!execution.hasDeferred(name)) {
            String headline =
                    "Data race on " + variable.label() + ": nothing orders these two accesses.\n" + describe(first)
                            + describe(second)
                            + "Make it volatile or guard it with a lock. If the race is meant: @Explore(waive = \""
                            + name + "\").";
            execution.defer(new Failure(name, headline, null, null, "", "", null));
        }
    }

    private boolean isExplored(Variable variable, Access access) {
        int key = variable.keyAt(access.site());
        if (access.synchronises() || isPoint(key)) {
            return true;
        }
        discovered.add(key);
        return false;
    }

    private static boolean isUsers(Access access) {
        return access.site().home.origin() == Origin.USER;
    }

    private static String describe(Access access) {
        return "  " + access.actor().name() + (access.writes() ? " writes it in " : " reads it in ")
                + Sites.link(access.site().frame()) + "\n";
    }
}
