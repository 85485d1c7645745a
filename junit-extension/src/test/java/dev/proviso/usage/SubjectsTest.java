package dev.proviso.usage;

import static dev.proviso.Proviso.stub;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static dev.proviso.usage.Explorations.explore;
import static dev.proviso.usage.Explorations.resultsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Stub;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The kinds of type that can be stubbed, and the samples that stand for results left open. */
class SubjectsTest {
    interface Store<K, V extends Comparable<V>> {
        V get(K key);

        <T extends K> void putAll(List<? extends T> keys, V value);

        Number size();
    }

    interface Sized {
        Object size();

        @Override
        boolean equals(Object other);
    }

    @Interface(grammar = """
        state { V last; }
        Use -> putAll(_, V value) { last = value; } (get(String key) returns last)* size returns 1 ;
        """)
    interface NamedStore<V extends Comparable<V>> extends Store<String, V>, Sized {
        <T extends Runnable & AutoCloseable> T wrap(T handler, int[] result);
    }

    @Test
    void genericAndInheritedMethods() {
        assertVerified(1, () -> {
            NamedStore<Integer> store = stub(NamedStore.class);
            store.putAll(List.of("a"), 7);
            assertThat(store.get("a")).isEqualTo(7);
            assertThat(((Sized) store).size()).isEqualTo(1);
        });
    }

    @Interface(grammar = "Use -> start step* ;")
    abstract static class Job {
        final String name;
        final int prepared;

        Job(String name) {
            this.name = name;
            prepared = prepare();
        }

        abstract int prepare();

        abstract void start();

        protected abstract void step();

        public String runTwice() {
            start();
            step();
            step();
            return name;
        }
    }

    @Test
    void anAbstractClassIsConstructedAndItsOwnMethodsRun() {
        assertVerified(1, () -> assertThat(stub(Job.class).runTwice()).isNotNull());
        assertViolated(() -> stub(Job.class).step(), "called step()");
    }

    @Interface(of = Writer.class, grammar = "Use -> write(char[] text, int from, int length in 1..3)* close ;")
    interface ShortWrites {}

    @Test
    void aJdkClassWithFields() {
        assertVerified(1, () -> {
            try (Writer writer = stub(ShortWrites.class)) {
                writer.write("abc");
            }
        });
        assertViolated(() -> ((Writer) stub(ShortWrites.class)).write("abcd"), "does not allow these arguments");
    }

    static class Mailer {
        Mailer(Path spool) {
            throw new UnsupportedOperationException("a real one needs " + spool);
        }

        boolean send(String to) throws IOException {
            throw new UnsupportedOperationException(to);
        }
    }

    @Test
    void aConcreteClassWithNoGrammarRunsNoneOfItsCode() {
        assertThat(resultsOf(() -> {
                    try {
                        return "sent " + stub(Mailer.class).send("a");
                    } catch (IOException e) {
                        return "threw";
                    }
                }))
                .containsExactlyInAnyOrder("sent false", "sent true", "threw");
    }

    record Order(String id, BigDecimal total, List<Line> lines) {}

    record Line(int quantity) {
        Line {
            if (quantity <= 0) {
                throw new IllegalArgumentException();
            }
        }
    }

    sealed interface Payment permits Cash, Card {}

    record Cash() implements Payment {}

    record Card(Instant expiry) implements Payment {}

    interface Shop {
        Optional<Order> find(String id);

        Map<String, Line> lines();

        CompletableFuture<Payment> pay();

        Stream<long[]> numbers();

        Supplier<Order> later();

        <T> T load(Class<T> type);

        Path file();

        Thread.State state();
    }

    @Test
    void samplesHaveTheDeclaredTypesAndAreNeverNull() {
        assertThat(resultsOf(() -> stub(Shop.class).find("a").map(Order::id)))
                .containsExactly(Optional.empty(), Optional.of("a"));
        assertThat(resultsOf(() -> stub(Shop.class).lines())).containsExactly(Map.of(), Map.of("a", new Line(1)));
        assertThat(resultsOf(() -> stub(Shop.class).pay().get()))
                .hasSize(2)
                .hasOnlyElementsOfTypes(Cash.class, Card.class);
        assertThat(resultsOf(() -> stub(Shop.class).numbers().count())).containsExactly(0L, 1L, 2L);
        assertThat(resultsOf(() -> stub(Shop.class).later().get().total())).doesNotContainNull();
        assertThat(resultsOf(() -> stub(Shop.class).load(Line.class))).containsExactly(new Line(1), new Line(2));
    }

    @Test
    void onlyFiniteTypesAreCoveredInFull() {
        assertVerified(Thread.State.values().length, () -> stub(Shop.class).state());
        assertThat(explore(() -> stub(Shop.class).find("a"))).isBounded();
    }

    @Test
    void aResultThatCannotBeMadeUpAsksForOne() {
        assertViolated(() -> stub(Shop.class).file(), "has no result for file()", "Proviso.given");
        assertThat(resultsOf(() -> {
                    Proviso.samples(Path.class, Path.of("a"), Path.of("b"));
                    return stub(Shop.class).file();
                }))
                .containsExactly(Path.of("a"), Path.of("b"));
    }

    @Explore
    void aFieldsTypeArgumentsAreSampled(@Stub Supplier<Order> orders) {
        assertThat(orders.get().lines()).isNotNull();
    }

    @Test
    void aStubIsEqualOnlyToItselfAndNamesItself() {
        Shop shop = stub(Shop.class);
        assertThat(shop).hasToString("shop").isNotEqualTo(stub(Shop.class));
        assertThat(new java.util.HashSet<>(List.of(shop))).contains(shop);
    }

    @Test
    void aTypeThatTheProcessorNeverSawIsRefused() throws Exception {
        Class<?> unseen = Class.forName("java.util.TimerTask");
        assertThatThrownBy(() -> stub(unseen)).hasMessageContaining("Nothing was generated for java.util.TimerTask");
    }

    @Test
    void withNoGrammarAMethodWithABodyThrowsToo() {
        assertViolated(() -> stub(java.io.OutputStream.class).close(), "IOException left the test");
    }

    interface LongerJob extends WholeLanguageTest.Lock {
        void extra();
    }

    @Test
    void aSubtypeInheritsItsSupertypesGrammar() {
        assertViolated(() -> stub(LongerJob.class).release(), "called release()");
        assertVerified(1, () -> stub(LongerJob.class).extra());
    }

    @Interface(
            grammar = "Use -> call may throw X | zero returns 0.0 | list returns new java.util.ArrayList<String>() ;")
    interface Generic<X extends Exception> {
        void call() throws X;

        double zero();

        List<String> list();

        <V> V compute(Supplier<V> supplier);

        <V> V[] toArray(V[] array);
    }

    @Explore(allowing = IOException.class, expect = dev.proviso.Verdict.VERIFIED)
    void anExceptionVariableIsThrownAsItsArgument(@Stub Generic<IOException> generic) throws IOException {
        generic.call();
    }

    @Test
    void aMethodsOwnVariableIsSampledOnlyWhereAnArgumentShowsIt() {
        Generic<?> generic = stub(Generic.class);
        assertThat(generic.toArray(new Integer[0])).isInstanceOf(Integer[].class);
        assertThat(generic.list()).isEmpty();
        assertThatThrownBy(() -> generic.compute(() -> 1)).hasMessageContaining("has no result for compute");
    }

    @Interface(grammar = "Use -> file may throw java.io.IOException ;")
    interface Filer {
        Path file() throws IOException;
    }

    @Test
    void aResultThatCannotBeMadeUpIsNoReasonToThrow() {
        assertThatThrownBy(() -> stub(Filer.class).file()).hasMessageContaining("has no result for file()");
    }

    @Test
    void allowingHidesNoMistakenUse() {
        List<Proviso.Block> mistakes = List.of(
                () -> Proviso.monitor(new Object(), Filer.class),
                () -> Proviso.given(() -> 1),
                () -> Proviso.chooseInt(3, 1),
                () -> Proviso.calls("text"));
        for (Proviso.Block mistake : mistakes) {
            assertThat(Proviso.explore(Explorations.PATIENT.allowing(Exception.class), mistake))
                    .isViolated();
        }
    }

    @Interface(of = java.util.concurrent.atomic.AtomicInteger.class, grammar = "Use -> intValue* ;")
    interface OnlyRead {}

    @Test
    void aClassWithFinalMethodsCannotBeMonitored() {
        assertThatThrownBy(() -> Proviso.monitor(new java.util.concurrent.atomic.AtomicInteger(), OnlyRead.class))
                .hasMessageContaining("is final");
    }

    @Test
    void aJdkClassWithNoGrammar() {
        assertThat(stub(java.time.Clock.class).millis()).isPositive();
    }
}
