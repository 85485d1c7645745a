package dev.proviso.internal.threads.memory;

import dev.proviso.internal.threads.jvm.Slots;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** One field or element of one object, with its latest write and each thread's latest read since. */
public final class Cell {
    private static final Access[] NONE = {};

    public final Object base;
    public final long offset;
    public final Variable variable;
    final int hash;

    @Nullable
    Cell next;

    private @Nullable Access write;
    private @Nullable Access[] reads = NONE;
    private @Nullable VectorClock released;

    Cell(Object base, long offset, Variable variable, int hash) {
        this.base = base;
        this.offset = offset;
        this.variable = variable;
        this.hash = hash;
    }

    public @Nullable Object value() {
        return Slots.value(base, offset, variable.sort());
    }

    /** Checks an access for races. An update is both {@code reading} and a write. */
    public void record(Access access, boolean reading, Races races) {
        Actor actor = access.actor();
        if (access.synchronises() && reading && released != null) {
            actor.acquire(released);
        }
        if (write != null && write.racesWith(access)) {
            races.found(variable, write, access);
        }
        if (!access.writes()) {
            if (actor.id >= reads.length) {
                reads = Arrays.copyOf(reads, actor.id + 1);
            }
            reads[actor.id] = access;
            return;
        }
        for (Access read : reads) {
            if (read != null && read.racesWith(access)) {
                races.found(variable, read, access);
            }
        }
        reads = NONE;
        write = access;
        if (access.synchronises()) {
            released = released == null ? new VectorClock() : released;
            actor.release(released);
        }
    }
}
