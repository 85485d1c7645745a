package dev.proviso.internal.threads.plan;

import dev.proviso.internal.threads.memory.VectorClock;
import dev.proviso.internal.threads.run.Move;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Orders the steps of one execution, and for each race asks an earlier choice for a thread that reverses it. */
final class Causality {
    private static final class History {
        @Nullable
        Event write;

        final List<Event> reads = new ArrayList<>(0);
    }

    private final List<Event> steps = new ArrayList<>();
    private final List<@Nullable Event> latest = new ArrayList<>();
    private final IdentityHashMap<Object, History> histories = new IdentityHashMap<>();
    private final List<Event> conflicts = new ArrayList<>();
    private @Nullable Event lastGlobal;

    /** @param isNew false for a step that an earlier execution has already analysed */
    void add(Move move, Branching branching, boolean isNew) {
        VectorClock clock = order(move, move.global || move.lastResort, isNew && !move.lastResort);
        clock.set(move.thread, steps.size() + 1);
        Event step = new Event(move, steps.size(), branching, clock);
        steps.add(step);
        while (latest.size() <= move.thread) {
            latest.add(null);
        }
        latest.set(move.thread, step);
        if (move.global || move.lastResort) {
            lastGlobal = step;
        }
        if (move.place != null) {
            History history = histories.computeIfAbsent(move.place, place -> new History());
            history.reads.removeIf(read -> move.writes || read.move().thread == move.thread);
            if (move.writes) {
                history.write = step;
            } else {
                history.reads.add(step);
            }
        }
    }

    /** A thread that never got its lock might have got it first. */
    void addBlocked(Move move) {
        if (move.kind == Move.Kind.LOCK) {
            order(move, false, true);
        }
    }

    /** The last step kept all other threads from going on, so it conflicts with whatever they did or were to do. */
    void endAbruptly() {
        if (!steps.isEmpty()) {
            Event last = steps.get(steps.size() - 1);
            last.branching().wanted.or(last.branching().offered);
        }
    }

    private VectorClock order(Move move, boolean global, boolean analysing) {
        VectorClock clock = new VectorClock();
        Event previous = move.thread < latest.size() ? latest.get(move.thread) : null;
        if (previous != null) {
            clock.join(previous.clock());
        }
        Event enabler = move.enabledBy == Move.NO_STEP ? null : steps.get(move.enabledBy);
        // A lock races with the acquisition before it, although the release that lies between them orders the two.
        boolean locks = move.kind == Move.Kind.LOCK;
        if (enabler != null && !locks) {
            clock.join(enabler.clock());
        }
        findConflicts(move, global, clock);
        for (Event conflict : conflicts) {
            clock.join(conflict.clock());
        }
        if (enabler != null) {
            clock.join(enabler.clock());
        }
        for (int i = 0; analysing && i < conflicts.size(); i++) {
            if (locks || isDirect(conflicts.get(i))) {
                reverse(conflicts.get(i), move, clock);
            }
        }
        return clock;
    }

    private void findConflicts(Move move, boolean global, VectorClock known) {
        conflicts.clear();
        History history = move.place == null ? null : histories.get(move.place);
        if (global) {
            for (Event step : latest) {
                addConflict(step, known);
            }
            return;
        }
        addConflict(lastGlobal, known);
        if (history != null) {
            addConflict(history.write, known);
            for (int i = 0; move.writes && i < history.reads.size(); i++) {
                addConflict(history.reads.get(i), known);
            }
        }
    }

    private void addConflict(@Nullable Event step, VectorClock known) {
        if (step != null
                && !step.precedes(known)
                && (conflicts.isEmpty() || conflicts.get(0).number() != step.number())) {
            conflicts.add(step);
        }
    }

    private boolean isDirect(Event conflict) {
        for (Event other : conflicts) {
            if (other.number() != conflict.number() && conflict.precedes(other.clock())) {
                return false;
            }
        }
        return true;
    }

    /** Makes sure that some thread is tried before {@code first} which can lead to {@code second} without it. */
    private void reverse(Event first, Move second, VectorClock secondClock) {
        List<Event> openers = new ArrayList<>();
        BitSet seen = new BitSet();
        BitSet starters = new BitSet();
        for (Event step : steps.subList(first.number() + 1, steps.size())) {
            if (!seen.get(step.move().thread) && !first.precedes(step.clock())) {
                seen.set(step.move().thread);
                starters.set(step.move().thread, followsNone(openers, step.clock()));
                openers.add(step);
            }
        }
        if (!seen.get(second.thread) && followsNone(openers, secondClock)) {
            starters.set(second.thread);
        }
        Branching choice = first.branching();
        starters.and(choice.offered);
        if (starters.isEmpty()) {
            // After a global step, a thread that was not on offer before it is simply one that it enabled.
            if (!first.move().global || second.kind == Move.Kind.SPIN) {
                choice.wanted.or(choice.offered);
            }
        } else if (!starters.intersects(choice.wanted) && !starters.intersects(choice.covered)) {
            choice.wanted.set(starters.get(second.thread) ? second.thread : starters.nextSetBit(0));
        }
    }

    private static boolean followsNone(List<Event> steps, VectorClock clock) {
        for (Event step : steps) {
            if (step.precedes(clock)) {
                return false;
            }
        }
        return true;
    }
}
