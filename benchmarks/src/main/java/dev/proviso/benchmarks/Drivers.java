package dev.proviso.benchmarks;

import dev.proviso.Driver;
import dev.proviso.annotations.Interface;
import dev.proviso.junit.Drive;
import dev.proviso.junit.Explore;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Deque;
import java.util.function.Consumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.state.Action;
import net.jqwik.api.state.ActionChain;
import net.jqwik.api.state.Transformer;
import org.junit.jupiter.api.Assertions;

/** A stack checked against the same model by a driver and by jqwik's action chains. */
public class Drivers {
    @Interface(grammar = """
        import java.util.*;
        state { Deque<Integer> items = new ArrayDeque<>(); }

        Use -> ( push(int x in 0..9) { items.push(x); }
               | [!items.isEmpty()] pop returns items.peek() { items.pop(); }
               | size returns items.size() )* ;
        """)
    public interface Stack {
        void push(int x);

        int pop();

        int size();
    }

    /** The faulty one loses its bottom element when it first grows, so the shortest failure has ten calls. */
    static final class ArrayStack implements Stack {
        static long calls;

        private final boolean faulty;
        private int[] items = new int[4];
        private int size;

        ArrayStack(boolean faulty) {
            this.faulty = faulty;
        }

        @Override
        public void push(int x) {
            calls++;
            if (size == items.length) {
                items = Arrays.copyOf(items, 2 * size);
                items[0] = faulty ? 0 : items[0];
            }
            items[size++] = x;
        }

        @Override
        public int pop() {
            calls++;
            return items[--size];
        }

        @Override
        public int size() {
            calls++;
            return size;
        }
    }

    static void report() throws Exception {
        double ours = actionsPerSecond("driven");
        double theirs = actionsPerSecond("chained");
        Measure.print("a correct stack: jqwik", theirs, "actions/s");
        Measure.print("a correct stack: Proviso", ours, "actions/s", ours / theirs, "as many");
        double ourMillis = millisToFail("drivenFaulty");
        double theirMillis = millisToFail("chainedFaulty");
        Measure.print("to a shrunk failure: Proviso", ourMillis, "ms");
        Measure.print("to a shrunk failure: jqwik", theirMillis, "ms", theirMillis / ourMillis, "as long");
    }

    private static double actionsPerSecond(String test) throws Exception {
        return Measure.median(2, 5, () -> {
            ArrayStack.calls = 0;
            double seconds = Measure.secondsOfTest(Drivers.class, test, true);
            return ArrayStack.calls / seconds;
        });
    }

    /** Each run has another seed, for both. */
    private static double millisToFail(String test) throws Exception {
        int[] seed = {0};
        try {
            return Measure.median(30, 41, () -> {
                System.setProperty("proviso.seed", Integer.toString(seed[0]++));
                return 1000 * Measure.secondsOfTest(Drivers.class, test, false);
            });
        } finally {
            System.clearProperty("proviso.seed");
        }
    }

    @Explore(seconds = 600)
    void driven(@Drive Driver<Stack> driver) {
        driver.drive(new ArrayStack(false));
    }

    @Explore(seconds = 600)
    void drivenFaulty(@Drive Driver<Stack> driver) {
        driver.drive(new ArrayStack(true));
    }

    @Property(tries = 2000)
    void chained(@ForAll("correct") ActionChain<Modelled> chain) {
        chain.run();
    }

    @Property
    void chainedFaulty(@ForAll("faulty") ActionChain<Modelled> chain) {
        chain.run();
    }

    record Modelled(Stack stack, Deque<Integer> items) {}

    @Provide
    Arbitrary<ActionChain<Modelled>> correct() {
        return chains(false);
    }

    @Provide
    Arbitrary<ActionChain<Modelled>> faulty() {
        return chains(true);
    }

    private static Arbitrary<ActionChain<Modelled>> chains(boolean faulty) {
        Action.Independent<Modelled> push = () -> Arbitraries.integers()
                .between(0, 9)
                .map(x -> Transformer.mutate("push", both -> {
                    both.stack().push(x);
                    both.items().push(x);
                }));
        Consumer<Modelled> pop = both -> Assertions.assertEquals(both.items().pop(), both.stack().pop());
        Consumer<Modelled> size = both -> Assertions.assertEquals(both.items().size(), both.stack().size());
        return ActionChain.startWith(() -> new Modelled(new ArrayStack(faulty), new ArrayDeque<>()))
                .withAction(push)
                .withAction(Action.<Modelled>when(both -> !both.items().isEmpty()).describeAs("pop").justMutate(pop))
                .withAction(Action.<Modelled>builder().describeAs("size").justMutate(size))
                .withMaxTransformations(32);
    }
}
