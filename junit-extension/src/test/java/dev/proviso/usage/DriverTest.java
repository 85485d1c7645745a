package dev.proviso.usage;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.PATIENT;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static dev.proviso.usage.Explorations.explore;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proviso.Driver;
import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Strategy;
import dev.proviso.annotations.Interface;
import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;

class DriverTest {
    @Interface(grammar = """
        import java.util.*;
        state { Deque<Integer> items = new ArrayDeque<>(); }

        Use -> ( push(int x in 0..2) { items.push(x); }
               | [!items.isEmpty()] pop returns items.peek() { items.pop(); } )* ;
        anytime size returns items.size() ;
        misuse pop throws NoSuchElementException ;
        """)
    interface Stack {
        void push(int x);

        int pop();

        int size();
    }

    static class RealStack implements Stack {
        final Deque<Integer> items = new ArrayDeque<>();

        @Override
        public void push(int x) {
            items.push(x);
        }

        @Override
        public int pop() {
            return items.pop();
        }

        @Override
        public int size() {
            return items.size();
        }
    }

    private final Driver<Stack> stacks = Driver.of(Stack.class);

    /** Three pushes, a size, and a pop or its misuse: five calls in every state. */
    @Test
    void aStatedDepthIsCoveredExactly() {
        assertVerified(1 + 5 + 25 + 125, () -> stacks.depth(3).drive(new RealStack()));
        assertThat(explore(() -> stacks.depth(3).drive(new RealStack())).limits())
                .containsExactly("depth = 3");
        assertThat(explore(() -> stacks.drive(new RealStack()))).isBounded();
    }

    private static List<String> callsIn(Exploration exploration) {
        return exploration
                .message()
                .lines()
                .filter(line -> line.matches(" +\\d+\\. .*"))
                .map(line -> line.strip().split(" +", -1)[1])
                .toList();
    }

    @Test
    void aDeepFaultShrinksToItsShortestSentenceFromAnySeed() {
        for (long seed = 0; seed < 20; seed++) {
            Exploration exploration = Proviso.explore(
                    PATIENT.seed(seed),
                    () -> stacks.drive(new RealStack() {
                        @Override
                        public int size() {
                            return Math.min(super.size(), items.contains(2) ? 11 : 1000);
                        }
                    }));
            List<String> shortest = new ArrayList<>(java.util.Collections.nCopies(11, "push(0)"));
            shortest.add("push(2)");
            shortest.add("size()");
            assertThat(callsIn(exploration)).as("seed %d", seed).containsExactlyInAnyOrderElementsOf(shortest);
        }
    }

    @Test
    void misuseMustThrowAndChangeNothing() {
        assertViolated(
                () -> stacks.drive(new RealStack() {
                    @Override
                    public int pop() {
                        return items.isEmpty() ? -1 : super.pop();
                    }
                }),
                "pop() is misuse here and must throw NoSuchElementException, but it returned -1");
        Exploration changed = explore(() -> stacks.drive(new RealStack() {
            int size;

            @Override
            public void push(int x) {
                size++;
                super.push(x);
            }

            @Override
            public int pop() {
                size--;
                return super.pop();
            }

            @Override
            public int size() {
                return size;
            }
        }));
        assertThat(callsIn(changed)).containsExactly("pop()", "size()");
    }

    @Test
    void aCheckRunsAfterEachCall() {
        Exploration exploration = explore(() -> {
            RealStack stack = new RealStack();
            stacks.afterEachCall(() -> assertThat(stack.items).hasSizeLessThan(2))
                    .drive(stack);
        });
        assertThat(callsIn(exploration)).containsExactly("stack.push(0)", "stack.push(0)");
    }

    @Interface(grammar = """
        import java.io.IOException;
        state { boolean never; }
        Use -> a may throw IOException A | ;
        A -> b | a B ;  B -> b | a C ;  C -> b | a D ;  D -> b | a E ;  E -> b | a F ;  F -> b | a G ;
        G -> b | a H ;  H -> b | a I ;  I -> b | a J ;  J -> b | a K ;  K -> b | a L ;
        L -> b | c(int x) | [never] d ;
        """)
    interface Maze {
        void a() throws IOException;

        void b();

        void c(int x);

        void d();
    }

    static class Log implements Maze {
        final Set<Integer> arguments = new HashSet<>();

        @Override
        public void a() throws IOException {}

        @Override
        public void b() {}

        @Override
        public void c(int x) {
            arguments.add(x);
        }

        @Override
        public void d() {}
    }

    /** A random walk would reach the last rule once in two thousand sentences. */
    @Test
    void productionsAreCoveredInOneSentenceEachAndTheRestReported() {
        Exploration exploration = Proviso.explore(
                PATIENT.strategy(Strategy.RANDOM).executions(20),
                () -> Driver.of(Maze.class).drive(new Log()));
        assertThat(exploration.notes())
                .map(note -> note.replaceFirst(" \\(DriverTest.java:\\d+\\)", ""))
                .containsExactly("not reached in Maze: L -> [never] d", "never seen in Maze: a throws IOException");
    }

    @Test
    void argumentsLeftOpenAreSampledWithBoundaryValues() {
        Log log = new Log();
        assertThat(explore(() -> Driver.of(Maze.class).drive(log)))
                .hasReasonContaining("the arguments of Maze.c are sampled");
        assertThat(log.arguments).contains(0, 1, -1, Integer.MAX_VALUE, Integer.MIN_VALUE);
    }

    @Interface(grammar = "Use -> (call may throw Exception)* ;")
    interface Service {
        void call() throws Exception;
    }

    @Test
    void anImplementationThatOnlyThrowsDoesNotPass() {
        assertViolated(
                () -> Driver.<Service>of(Service.class).depth(2).drive(() -> {
                    throw new UnsupportedOperationException();
                }),
                "only ever throws");
    }

    @Interface(grammar = "Use -> open returns new Stack ;")
    interface Factory {
        Stack open();
    }

    @Test
    void childrenAreDrivenToo() {
        assertViolated(
                () -> Driver.<Factory>of(Factory.class).drive(() -> new RealStack() {
                    @Override
                    public int size() {
                        return 0;
                    }
                }),
                "factory.open()",
                "3. size()");
    }

    @Interface(grammar = "Use -> b | d untried ;", of = Maze.class)
    interface Partly {}

    @Test
    void anUntriedCallIsLeftOutAndKeepsTheVerdictBounded() {
        assertThat(explore(() -> Driver.of(Partly.class).drive(new Log())))
                .hasExecutions(1)
                .hasReasonContaining("untried");
    }

    @Interface(of = Maze.class, grammar = "Use(int n) -> [n > 0] b Use(n - 1) | [n == 0] d ;")
    interface Lengthy {}

    @Test
    void aSentenceIsFinishedOrTheVerdictSaysThatItWasNot() {
        Log failsLast = new Log() {
            @Override
            public void d() {
                throw new IllegalStateException();
            }
        };
        assertViolated(() -> Driver.of(Lengthy.class).drive(failsLast, 1000), "d() threw");
        assertThat(explore(() -> Driver.of(Lengthy.class).depth(3).drive(failsLast, 100)))
                .hasReasonContaining("could not finish");
    }

    @Test
    void aChildMustBeFresh() {
        Stack only = new RealStack();
        assertViolated(
                () -> {
                    Proviso.monitor((Factory) () -> only, Factory.class).open();
                    Proviso.monitor((Factory) () -> only, Factory.class).open();
                },
                "expected: returns new Stack");
    }

    @Test
    void aDriverOutsideAnExplorationIsRefused() {
        assertThatThrownBy(() -> stacks.drive(new RealStack())).hasMessageContaining("needs @Explore");
    }
}
