package dev.proviso.internal.threads.memory;

import org.jspecify.annotations.Nullable;

/** The cells that one execution has touched since it had two threads. */
public final class Cells {
    /** Each cell keeps its object alive, so an execution that touches more is cut off. */
    public static final int MOST = 500_000;

    private @Nullable Cell[] table = new Cell[128];
    private int size;

    public Cell of(Actor actor, Object base, long offset, Variable variable) {
        int hash = actor.identityHash(base) + (int) (offset ^ offset >>> 2);
        for (Cell cell = table[hash & (table.length - 1)]; cell != null; cell = cell.next) {
            if (cell.base == base && cell.offset == offset) {
                return cell;
            }
        }
        if (++size > table.length) {
            grow();
        }
        Cell cell = new Cell(base, offset, variable, hash);
        link(cell);
        return cell;
    }

    /** A cell that remembers nothing, for an execution that is already decided. */
    public static Cell untracked(Object base, long offset, Variable variable) {
        return new Cell(base, offset, variable, 0);
    }

    public boolean isFull() {
        return size >= MOST;
    }

    private void link(Cell cell) {
        int bucket = cell.hash & (table.length - 1);
        cell.next = table[bucket];
        table[bucket] = cell;
    }

    private void grow() {
        @Nullable Cell[] old = table;
        table = new Cell[4 * old.length];
        for (Cell first : old) {
            for (Cell cell = first, following; cell != null; cell = following) {
                following = cell.next;
                link(cell);
            }
        }
    }
}
