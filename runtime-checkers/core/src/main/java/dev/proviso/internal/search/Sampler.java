package dev.proviso.internal.search;

import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Random executions. Each draws its own rate of departure from the default, because at one fixed rate a long run either
 * always meets an early fault or never meets several.
 */
public final class Sampler implements Plan, Chooser {
    private static final int SLOWEST_RATE_LOG = 6;
    private static final int MOST_CHANGE_POINTS = 4;
    private static final int BOUNDARY_VALUES = 8;

    private final SplittableRandom random;
    private final boolean changePoints;
    private double departureRate;
    private int[] departAt = {};
    private int longest = 1;

    /** @param changePoints whether to depart only at a few uniformly placed points, as PCT changes priorities */
    public Sampler(long seed, boolean changePoints) {
        random = new SplittableRandom(seed);
        this.changePoints = changePoints;
    }

    @Override
    public Chooser next() {
        if (changePoints) {
            departAt = random.ints(random.nextInt(MOST_CHANGE_POINTS + 1), 0, longest)
                    .toArray();
        } else {
            departureRate = 1.0 / (1 << Math.max(0, random.nextInt(-2, SLOWEST_RATE_LOG + 1)));
        }
        return this;
    }

    @Override
    public long choose(Trail trail, long arity, int @Nullable [] labels, long suggestion) {
        if (suggestion >= 0) {
            return suggestion;
        }
        for (int position : departAt) {
            if (position == trail.length()) {
                return 1 + any(random, arity - 1);
            }
        }
        return random.nextDouble() < departureRate ? any(random, arity) : 0;
    }

    /** Uniform over a few options. Among many, the first ones and the last are boundary values and get extra weight. */
    static long any(SplittableRandom random, long arity) {
        if (arity <= BOUNDARY_VALUES) {
            return random.nextInt((int) arity);
        }
        return switch (random.nextInt(8)) {
            case 0, 1 -> random.nextInt(BOUNDARY_VALUES);
            case 2 -> arity - 1;
            default -> random.nextLong(arity);
        };
    }

    @Override
    public SplittableRandom random() {
        return random;
    }

    @Override
    public void finished(Trail trail) {
        longest = Math.max(longest, trail.length());
    }

    @Override
    public String uncovered() {
        return "executions were sampled at random";
    }
}
