package dev.proviso.usage;

import static dev.proviso.Proviso.monitor;
import static dev.proviso.Proviso.stub;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static dev.proviso.usage.Explorations.explore;
import static dev.proviso.usage.Explorations.resultsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.Test;

class CallbacksTest {
    @Interface(grammar = """
        import java.util.function.*;
        state { int sum; }
        Use -> map(IntUnaryOperator f) during ( !f.applyAsInt(1) returns int a { sum = a; }
                                                (!f.applyAsInt(2) returns int b { sum += b; })? )
               returns sum ;
        """)
    interface Mapper {
        int map(IntUnaryOperator f);
    }

    @Test
    void aStubCallsBackDuringACallAndUsesTheResults() {
        assertThat(resultsOf(() -> stub(Mapper.class).map(x -> 10 * x))).containsExactly(10, 30);
    }

    @Test
    void aDriversListenerGivesWhatTheGrammarAllows() {
        assertViolated(
                () -> Driver.<Mapper>of(Mapper.class).drive(f -> Math.min(f.applyAsInt(1), 1)),
                "applyAsInt(1)  returned 2");
    }

    @Test
    void aListenerThatThrowsIsAtFault() {
        assertViolated(
                () -> stub(Mapper.class).map(x -> 1 / (x - 2)),
                "A listener broke the Mapper protocol",
                "applyAsInt(2) threw ArithmeticException");
    }

    @Test
    void aMonitorChecksTheComponentsCallbacks() {
        assertVerified(
                1,
                () -> monitor((Mapper) f -> f.applyAsInt(1) + f.applyAsInt(2), Mapper.class)
                        .map(x -> x));
        assertViolated(
                () -> monitor((Mapper) f -> f.applyAsInt(2), Mapper.class).map(x -> x),
                "called back applyAsInt(2), which is not allowed");
        assertViolated(() -> monitor((Mapper) f -> 0, Mapper.class).map(x -> x), "returned 0 too early");
        assertViolated(
                () -> monitor((Mapper) f -> f.applyAsInt(1) + 1, Mapper.class).map(x -> x), "returned 2", "here 1");
    }

    @Interface(grammar = """
        import java.util.function.IntConsumer;
        Use -> start(IntConsumer done) (!done.accept(int status in 0..1) | cancel) ;
        """)
    interface Download {
        void start(IntConsumer done);

        void cancel();
    }

    @Test
    void aLaterCallbackComesAtOnceOrWhenTheTestWaits() {
        assertThat(resultsOf(() -> {
                    List<String> log = new ArrayList<>();
                    stub(Download.class).start(status -> log.add("status " + status));
                    log.add("started");
                    Proviso.deliverCallbacks();
                    return String.join(", ", log);
                }))
                .containsExactlyInAnyOrder(
                        "status 0, started", "status 1, started", "started, status 0", "started, status 1");
    }

    @Test
    void aClientThatRacesWithTheCallbackIsFound() {
        assertViolated(
                () -> {
                    Download download = stub(Download.class);
                    download.start(status -> {});
                    download.cancel();
                },
                "calls back accept(0)",
                "called cancel()");
    }

    @Interface(grammar = """
        import java.util.*;
        import java.util.function.IntConsumer;
        state { List<IntConsumer> listeners = new ArrayList<>(); }

        Use -> ( add(IntConsumer l where (!listeners.contains(l))) { listeners.add(l); }
               | remove(IntConsumer l in listeners) { listeners.remove(l); }
               | fire(int value in 0..1) during (Tell(value, 0)) )* ;
        Tell(int value, int i) -> [i < listeners.size()] !(IntConsumer l in {listeners.get(i)}).accept(value) Tell(value, i + 1)
                                | [i == listeners.size()] ;
        """)
    interface Bus {
        void add(IntConsumer listener);

        void remove(IntConsumer listener);

        void fire(int value);
    }

    static class RealBus implements Bus {
        final List<IntConsumer> listeners = new ArrayList<>();

        @Override
        public void add(IntConsumer listener) {
            listeners.add(listener);
        }

        @Override
        public void remove(IntConsumer listener) {
            listeners.remove(listener);
        }

        @Override
        public void fire(int value) {
            listeners.forEach(listener -> listener.accept(value));
        }
    }

    @Test
    void aDriverSuppliesListeners() {
        Driver<Bus> driver = Driver.of(Bus.class);
        assertThat(explore(() -> driver.drive(new RealBus()))).passes();
        assertViolated(
                () -> driver.drive(new RealBus() {
                    @Override
                    public void remove(IntConsumer listener) {}
                }),
                "3. fire(0)",
                "called back accept(0), which is not allowed");
    }

    record Request(boolean large) {}

    record Approval(boolean granted) {}

    interface Customer {
        void approval(Approval approval);
    }

    @Interface(grammar = """
        Peer(Customer customer) -> ?request(Request r) !approval(Approval a where (a.granted() || r.large())) ;
        """)
    interface Approver {
        void request(Request request);
    }

    @Test
    void messagesGoBothWays() {
        assertThat(resultsOf(() -> {
                    List<Approval> answers = new ArrayList<>();
                    stub(Approver.class, (Customer) answers::add).request(new Request(false));
                    Proviso.deliverCallbacks();
                    return answers;
                }))
                .containsExactly(List.of(new Approval(true)));
        assertViolated(
                () -> {
                    Customer customer = Proviso.listener(Customer.class, approval -> {});
                    Driver.<Approver>of(Approver.class)
                            .drive(request -> customer.approval(new Approval(false)), customer);
                },
                "request(Request[large=false])",
                "called back approval(Approval[granted=false])");
    }

    @Test
    void aListenerThatCannotBeSeenIsRefused() {
        assertViolated(
                () -> monitor((Approver) request -> {}, Approver.class, (Customer) approval -> {}), "Proviso.listener");
    }

    @Test
    void aComponentThatNeverCallsBackIsAtFault() {
        assertViolated(
                () -> monitor(
                                (Approver) request -> {},
                                Approver.class,
                                Proviso.listener(Customer.class, approval -> {}))
                        .request(new Request(true)),
                "did not call back approval()");
    }
}
