package dev.proviso.internal.values;

import java.util.Arrays;
import java.util.stream.LongStream;

/** An inclusive range of integers. A small one counts upwards; a wide one has its boundary values first. */
public final class Range extends Source {
    private static final int SMALL = 1024;
    private static final long[] NO_BOUNDARIES = {};

    private final long first;
    private final Class<?> boxed;
    private final long[] boundaries;

    public Range(long first, long last, Class<?> type, boolean complete) {
        super(size(first, last), complete && size(first, last) < Long.MAX_VALUE);
        this.first = first;
        boxed = Values.boxed(type);
        boundaries = size <= SMALL
                ? NO_BOUNDARIES
                : LongStream.of(0, first, last, 1, -1, first + 1, last - 1)
                        .filter(value -> first <= value && value <= last)
                        .distinct()
                        .toArray();
    }

    private static long size(long first, long last) {
        long size = last - first + 1;
        return last < first ? 0 : size <= 0 ? Long.MAX_VALUE : size;
    }

    @Override
    public Object get(long index) {
        return Values.narrow(at(index), boxed);
    }

    public long at(long index) {
        if (index < boundaries.length) {
            return boundaries[(int) index];
        }
        long value = first + (index - boundaries.length);
        if (boundaries.length > 0) {
            long[] taken = boundaries.clone();
            Arrays.sort(taken);
            for (long boundary : taken) {
                value += boundary <= value ? 1 : 0;
            }
        }
        return value;
    }
}
