package dev.proviso.internal.threads.plan;

import java.util.BitSet;

/** A choice on the path of a depth-first search: of a thread, or of one of {@code arity} values. */
final class Branching {
    final BitSet offered = new BitSet();
    final BitSet wanted = new BitSet();

    /** Those explored here, and those asleep: explored at an earlier choice, with no conflicting step since. */
    final BitSet covered = new BitSet();

    /** 0 for a choice of a thread. */
    final long arity;

    final int fingerprint;
    long taken;
    long explored = 1;

    Branching(long arity, int fingerprint) {
        this.arity = arity;
        this.fingerprint = fingerprint;
    }

    /** Moves on to the next alternative, if there is one. */
    boolean advance() {
        if (arity > 0) {
            explored++;
            return ++taken < arity;
        }
        covered.set((int) taken);
        for (int thread = wanted.nextSetBit(0); thread >= 0; thread = wanted.nextSetBit(thread + 1)) {
            if (!covered.get(thread)) {
                taken = thread;
                explored++;
                return true;
            }
        }
        return false;
    }

    /** How many alternatives are known, with those that are done. */
    double width() {
        if (arity > 0) {
            return (double) arity;
        }
        double width = (double) explored;
        for (int thread = wanted.nextSetBit(0); thread >= 0; thread = wanted.nextSetBit(thread + 1)) {
            width += covered.get(thread) || thread == taken ? 0 : 1;
        }
        return width;
    }
}
