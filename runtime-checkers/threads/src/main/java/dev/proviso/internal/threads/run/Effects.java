package dev.proviso.internal.threads.run;

import dev.proviso.internal.search.Execution;
import dev.proviso.internal.threads.jvm.Slots;
import dev.proviso.internal.threads.memory.Cell;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Counts the changes that could end a spin. While the count stands still, a loop's next round is like its last. */
final class Effects {
    private final Execution execution;
    private int count;
    private @Nullable Cell updated;
    private @Nullable Object valueBeforeUpdate;

    Effects(Execution execution) {
        this.execution = execution;
    }

    void add() {
        count++;
    }

    /** The choice of a thread is no effect; any other choice is. */
    void discountChoice() {
        count--;
    }

    int count() {
        return count + execution.choiceCount();
    }

    /** An update is an effect only if it changes the value, which is known at the next hook. */
    void updating(Cell cell) {
        updated = cell;
        valueBeforeUpdate = cell.value();
    }

    void settle() {
        Cell cell = updated;
        if (cell != null) {
            updated = null;
            Object value = cell.value();
            boolean same = cell.variable.sort() == Slots.REFERENCE
                    ? value == valueBeforeUpdate
                    : Objects.equals(value, valueBeforeUpdate);
            count += same ? 0 : 1;
        }
    }
}
