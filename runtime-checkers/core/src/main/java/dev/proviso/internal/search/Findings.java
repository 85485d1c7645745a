package dev.proviso.internal.search;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;

/** What a search learns across its executions, apart from failures. */
public final class Findings {
    /** Knowledge that a feature gathers over a whole search. */
    public interface Tally {
        /** Called once, after the last execution. */
        void conclude(Findings findings);
    }

    /** Reasons come from a finite set in any sane test; this bounds the others. */
    private static final int MOST_REMARKS = 200;

    private final Set<String> gaps = new LinkedHashSet<>();
    private final Set<String> limits = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final Set<String> methods = new LinkedHashSet<>();
    private final Map<Object, Tally> tallies = new LinkedHashMap<>();
    private final List<Execution> rejected = new ArrayList<>();
    private boolean endless;
    private boolean diverged;
    private volatile boolean threadsSeen;

    /** Something was not covered, so the verdict cannot be VERIFIED. */
    public synchronized void gap(String reason) {
        add(gaps, reason);
    }

    /** The test narrowed what is to be verified. */
    public synchronized void limit(String limit) {
        add(limits, limit);
    }

    public synchronized void note(String note) {
        add(notes, note);
    }

    /** Methods that {@code failing} may name. */
    public synchronized void knowMethod(String name) {
        methods.add(name);
    }

    /** Executions are likely to be without number, so sampling should not wait. */
    public void endless() {
        endless = true;
    }

    /** Fails an execution that has passed, for what only the whole search could show. */
    public void reject(Execution execution, Failure failure) {
        execution.add(failure);
        rejected.add(execution);
    }

    @SuppressWarnings("unchecked")
    public synchronized <T extends Tally> T tally(Object key, Supplier<T> create) {
        Tally tally = tallies.get(key);
        if (tally == null) {
            tally = create.get();
            tallies.put(key, tally);
        }
        return (T) tally;
    }

    /** The same choices did not lead to the same execution. */
    public synchronized void diverged() {
        diverged = true;
    }

    /** Returns whether there was a divergence to forgive. */
    synchronized boolean forgiveDivergence() {
        boolean had = diverged;
        diverged = false;
        return had;
    }

    /** As {@link #otherThread}, for a thread that a scheduler could have controlled. */
    void ownThread(String how) {
        threadsSeen = true;
        otherThread(how);
    }

    boolean hasSeenThreads() {
        return threadsSeen;
    }

    void otherThread(String how) {
        gap("the test uses other threads (" + how + "), whose schedules are not explored");
    }

    boolean isEndless() {
        return endless;
    }

    /** Returns the executions that the tallies rejected. */
    List<Execution> conclude() {
        for (Tally tally : List.copyOf(tallies.values())) {
            tally.conclude(this);
        }
        return rejected;
    }

    synchronized Set<String> methods() {
        return Set.copyOf(methods);
    }

    synchronized List<String> gaps() {
        if (diverged) {
            gap("the test does not repeat itself: the same choices led to other calls, arguments or choices. Look for"
                    + " static state, clocks, unseeded randomness and iteration in identity-hash order");
        }
        return List.copyOf(gaps);
    }

    synchronized List<String> limits() {
        return List.copyOf(limits);
    }

    synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    private static void add(Set<String> remarks, String remark) {
        if (remarks.size() < MOST_REMARKS) {
            remarks.add(remark);
        }
    }
}
