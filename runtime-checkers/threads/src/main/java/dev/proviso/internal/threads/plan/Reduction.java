package dev.proviso.internal.threads.plan;

import dev.proviso.internal.search.Chooser;
import dev.proviso.internal.search.Findings;
import dev.proviso.internal.search.Plan;
import dev.proviso.internal.search.Trail;
import dev.proviso.internal.threads.run.Guide;
import dev.proviso.internal.threads.run.Move;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Source-DPOR with sleep sets: a depth-first search that runs one execution for each order of the conflicting steps, and
 * every value of every other choice. An execution that turns out to repeat an order runs to its end with the defaults.
 */
public final class Reduction implements Plan, Chooser, Guide {
    private final Findings findings;
    private final List<Branching> path = new ArrayList<>();
    private final List<Move> asleep = new ArrayList<>();
    private Causality causality = new Causality();
    private boolean started;
    private boolean done;

    /** How many choices of the path this execution has made, and how many it takes from the previous one. */
    private int depth;

    private int inherited;
    private boolean following;
    private int fingerprint;

    public Reduction(Findings findings) {
        this.findings = findings;
    }

    @Override
    public @Nullable Chooser next() {
        if (done) {
            return null;
        }
        started = true;
        causality = new Causality();
        asleep.clear();
        depth = 0;
        inherited = path.size();
        following = true;
        fingerprint = 0;
        return this;
    }

    @Override
    public int pick(List<Move> options) {
        for (Move option : options) {
            fingerprint = fingerprint * 31 + option.fingerprint();
        }
        Branching choice = following ? branching(0, options) : null;
        if (choice == null) {
            return 0;
        }
        int index = 0;
        for (int i = 0; i < options.size(); i++) {
            Move option = options.get(i);
            if (option.thread == choice.taken) {
                index = i;
            } else if (choice.covered.get(option.thread) && !asleep.contains(option)) {
                asleep.add(option);
            }
        }
        Move move = options.get(index);
        asleep.removeIf(move::conflictsWith);
        causality.add(move, choice, depth >= inherited);
        return index;
    }

    /** The next choice on the path. Returns null if the rest of this execution is of no use. */
    private @Nullable Branching branching(long arity, List<Move> options) {
        if (depth < path.size()) {
            Branching known = path.get(depth);
            if (known.arity == arity && known.fingerprint == fingerprint) {
                depth++;
                return known;
            }
            findings.diverged();
            following = false;
            return null;
        }
        Branching choice = new Branching(arity, fingerprint);
        if (arity == 0 && !open(choice, options)) {
            following = false;
            return null;
        }
        path.add(choice);
        depth++;
        return choice;
    }

    /** Takes the first thread that is not asleep. */
    private boolean open(Branching choice, List<Move> options) {
        choice.taken = -1;
        boolean lastResort = false;
        for (Move option : options) {
            choice.offered.set(option.thread);
            lastResort |= option.lastResort;
            if (asleep.contains(option)) {
                choice.covered.set(option.thread);
            } else if (choice.taken < 0) {
                choice.taken = option.thread;
                choice.wanted.set(option.thread);
            }
        }
        if (lastResort) {
            choice.wanted.or(choice.offered);
        }
        return choice.taken >= 0;
    }

    @Override
    public long choose(Trail trail, long arity, int @Nullable [] labels, long suggestion) {
        if (labels != null && suggestion >= 0) {
            return suggestion;
        }
        fingerprint = fingerprint * 31 + trail.fingerprint();
        Branching choice = following ? branching(arity, List.of()) : null;
        return choice == null ? 0 : choice.taken;
    }

    @Override
    public void stopped(List<Move> pending, boolean abruptly) {
        if (following && abruptly) {
            causality.endAbruptly();
        }
        for (int i = 0; following && i < pending.size(); i++) {
            causality.addBlocked(pending.get(i));
        }
    }

    @Override
    public void finished(Trail trail) {
        if (depth < inherited) {
            findings.diverged();
        }
        while (!path.isEmpty() && !path.get(path.size() - 1).advance()) {
            path.remove(path.size() - 1);
        }
        done = path.isEmpty();
    }

    public boolean isDone() {
        return done;
    }

    /** The size of a tree that branches everywhere as it does along the current path. */
    double estimate() {
        double size = 1;
        for (Branching choice : path) {
            size *= choice.width();
        }
        return size;
    }

    /** How many choices on the current path have several options. */
    int choices() {
        int choices = 0;
        for (Branching choice : path) {
            choices += choice.offered.cardinality() == 1 ? 0 : 1;
        }
        return choices;
    }

    /** The share of such a tree that lies before the current path. */
    double shareDone() {
        double share = 0;
        double weight = 1;
        for (Branching choice : path) {
            weight /= choice.width();
            share += weight * (choice.explored - 1);
        }
        return share;
    }

    @Override
    public @Nullable String uncovered() {
        return started && done ? null : "not every schedule is covered";
    }
}
