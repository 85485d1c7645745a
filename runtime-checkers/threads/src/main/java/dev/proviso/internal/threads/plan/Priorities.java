package dev.proviso.internal.threads.plan;

import dev.proviso.internal.search.Chooser;
import dev.proviso.internal.search.Plan;
import dev.proviso.internal.search.Sampler;
import dev.proviso.internal.search.Trail;
import dev.proviso.internal.threads.run.Guide;
import dev.proviso.internal.threads.run.Move;
import java.util.Arrays;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Random schedules by priority. PCT fixes each thread's priority and lowers the running one at a few random steps. POS
 * draws a priority for each move, and again whenever a conflicting move is made. Other choices are left to a sampler.
 */
public final class Priorities implements Plan, Chooser, Guide {
    private static final int MOST_CHANGE_POINTS = 4;

    /** The chance that a timeout which is on offer competes at all, as most tests do not mean them to fire. */
    private static final double TIMEOUT_RATE = 0.25;

    private final SplittableRandom random;
    private final Sampler values;
    private final boolean alternating;
    private double[] priorities = new double[0];
    private int[] changePoints = {};
    private boolean byMove;
    private boolean timeouts;
    private int choices;
    private int longest = 1;

    /** @param alternating whether every other execution follows POS */
    public Priorities(long seed, boolean alternating) {
        random = new SplittableRandom(seed);
        values = new Sampler(seed, false);
        this.alternating = alternating;
    }

    @Override
    public Chooser next() {
        values.next();
        byMove = alternating && !byMove;
        timeouts = random.nextDouble() < TIMEOUT_RATE;
        Arrays.fill(priorities, 0);
        changePoints = random.ints(byMove ? 0 : random.nextInt(MOST_CHANGE_POINTS + 1), 0, longest)
                .toArray();
        choices = 0;
        return this;
    }

    @Override
    public int pick(List<Move> options) {
        if (options.size() == 1) {
            return 0;
        }
        int best = best(options);
        for (int point : changePoints) {
            if (point == choices) {
                demote(options.get(best));
                best = best(options);
            }
        }
        choices++;
        Move move = options.get(best);
        for (Move option : options) {
            if (byMove && (option == move || option.conflictsWith(move))) {
                priorities[option.thread] = 0;
            }
        }
        if (!byMove && (move.kind == Move.Kind.YIELD || move.timesOut)) {
            demote(move);
        }
        return best;
    }

    private void demote(Move move) {
        priorities[move.thread] = -1 - choices;
    }

    private int best(List<Move> options) {
        int best = 0;
        for (int i = 0; i < options.size(); i++) {
            Move option = options.get(i);
            if (option.thread >= priorities.length) {
                priorities = Arrays.copyOf(priorities, 2 * option.thread + 2);
            }
            if (priorities[option.thread] == 0) {
                priorities[option.thread] = 1 + random.nextDouble();
            }
            if ((timeouts || !option.timesOut) && priorities[option.thread] > priorities[options.get(best).thread]) {
                best = i;
            }
        }
        return best;
    }

    @Override
    public long choose(Trail trail, long arity, int @Nullable [] labels, long suggestion) {
        return values.choose(trail, arity, labels, suggestion);
    }

    @Override
    public SplittableRandom random() {
        return values.random();
    }

    @Override
    public void finished(Trail trail) {
        longest = Math.max(longest, choices);
    }

    @Override
    public String uncovered() {
        return "schedules were sampled at random";
    }
}
