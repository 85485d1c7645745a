package dev.proviso.internal.threads.run;

import dev.proviso.internal.threads.memory.VectorClock;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The monitor of one object, in the scheduler's keeping. */
final class Monitor {
    /** What a synchronized block really locks in the object's stead. No other thread ever sees it. */
    static final class Hold {
        final Monitor monitor;
        int depth = 1;

        Hold(Monitor monitor) {
            this.monitor = monitor;
        }
    }

    final Object object;
    final VectorClock released = new VectorClock();
    final List<Strand> waiters = new ArrayList<>(0);

    @Nullable
    Strand owner;

    int releaseStep = Move.NO_STEP;

    Monitor(Object object) {
        this.object = object;
    }
}
