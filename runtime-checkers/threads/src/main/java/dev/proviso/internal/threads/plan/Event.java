package dev.proviso.internal.threads.plan;

import dev.proviso.internal.threads.memory.VectorClock;
import dev.proviso.internal.threads.run.Move;

/** A step of the execution under way, with its place in the happens-before order. */
record Event(Move move, int number, Branching branching, VectorClock clock) {
    boolean precedes(VectorClock later) {
        return later.get(move.thread) > number;
    }
}
