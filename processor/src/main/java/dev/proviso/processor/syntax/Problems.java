package dev.proviso.processor.syntax;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** The errors of one grammar, gathered so that a compile shows them all. */
public final class Problems {
    private static final int MOST = 50;

    public record Problem(Span where, String message) {}

    private final Set<Problem> all = new LinkedHashSet<>();
    private final Set<Object> unknownTypes = new HashSet<>();
    private boolean pastLimit;

    public void add(Span where, Mistake mistake, Object... details) {
        pastLimit |= mistake == Mistake.LIMIT;
        // One import mends every use of a type.
        boolean repeated = mistake == Mistake.UNKNOWN_TYPE && !unknownTypes.add(details[0]);
        if (!isFull() && !repeated) {
            all.add(new Problem(where, mistake.format(details)));
        }
    }

    public void addAll(Problems others) {
        all.addAll(others.all);
        unknownTypes.addAll(others.unknownTypes);
        pastLimit |= others.pastLimit;
    }

    public boolean hasUnknownType(String name) {
        return unknownTypes.contains(name);
    }

    /** Whether the grammar is too large or too deep to look into further. */
    public boolean isPastLimit() {
        return pastLimit;
    }

    public boolean isEmpty() {
        return all.isEmpty();
    }

    public boolean isFull() {
        return all.size() >= MOST;
    }

    public List<Problem> inOrder() {
        List<Problem> sorted = new ArrayList<>(all);
        sorted.sort(Comparator.comparingInt(problem -> problem.where().start()));
        return sorted;
    }
}
