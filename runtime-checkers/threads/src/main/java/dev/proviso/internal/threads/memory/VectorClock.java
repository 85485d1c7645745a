package dev.proviso.internal.threads.memory;

import java.util.Arrays;

/** For each thread, how far into its history the owner of this clock has seen. */
public final class VectorClock {
    private static final int[] EMPTY = {};

    private int[] times = EMPTY;

    public int get(int thread) {
        return thread < times.length ? times[thread] : 0;
    }

    public void set(int thread, int time) {
        if (thread >= times.length) {
            times = Arrays.copyOf(times, Math.max(4, thread + 1));
        }
        times[thread] = time;
    }

    public void join(VectorClock other) {
        int[] others = other.times;
        if (others.length > times.length) {
            times = Arrays.copyOf(times, others.length);
        }
        for (int i = 0; i < others.length; i++) {
            times[i] = Math.max(times[i], others[i]);
        }
    }
}
