package dev.proviso.internal.values;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The values among which one choice picks, the simplest first. */
public abstract class Source {
    public static final Source EMPTY = of(List.of(), true);

    public final long size;

    /** Whether these are all the values that are allowed, rather than samples. */
    public final boolean complete;

    protected Source(long size, boolean complete) {
        this.size = size;
        this.complete = complete;
    }

    public abstract @Nullable Object get(long index);

    public static Source of(List<? extends @Nullable Object> values, boolean complete) {
        return new Source(values.size(), complete) {
            @Override
            public @Nullable Object get(long index) {
                return values.get((int) index);
            }
        };
    }

    public static Source single(@Nullable Object value) {
        return new Source(1, true) {
            @Override
            public @Nullable Object get(long index) {
                return value;
            }
        };
    }

    static Source samples(@Nullable Object... values) {
        return of(Arrays.asList(values), false);
    }

    /** Samples that are made anew each time, because whoever gets one may change it. */
    static Source fresh(int size, IntFunction<@Nullable Object> make) {
        return new Source(size, false) {
            @Override
            public @Nullable Object get(long index) {
                return make.apply((int) index);
            }
        };
    }
}
