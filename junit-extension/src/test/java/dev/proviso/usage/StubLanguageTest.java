package dev.proviso.usage;

import static dev.proviso.Proviso.stub;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.PATIENT;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static dev.proviso.usage.Explorations.explore;
import static dev.proviso.usage.Explorations.resultsOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.nio.channels.Channel;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class StubLanguageTest {
    enum Mode {
        FAST,
        SAFE,
        OFF
    }

    @Interface(grammar = """
        import java.io.*;
        state { long position; }

        Use(long size) -> open(String path where (!path.isEmpty())) Open close ;
        Open -> ( seek(long at in 0..size) { position = at; }
                | use(Mode m in {FAST, SAFE})
                | sync(false)
                | read() returns int b in -1..2
                | read(_) throws FileNotFoundException
                | tell returns position
                | atEnd returns (position == size)
                | mode returns SAFE
                | even returns int n in 0..9 where (n % 2 == 0)
                | flush may throw IOException, IllegalStateException
                | tag("a", _) )* ;
        """)
    interface Disk {
        void open(String path);

        void seek(long at);

        void use(Mode mode);

        void sync(boolean on);

        int read();

        int read(int page) throws IOException;

        long tell();

        boolean atEnd();

        Mode mode();

        int even();

        void flush() throws IOException;

        void tag(String... tags);

        void close();

        String name();

        default long rewind() {
            seek(0);
            return tell();
        }
    }

    private interface Use<T> {
        T on(Disk disk) throws Exception;
    }

    private static <T> T withDisk(Use<T> use) throws Exception {
        Disk disk = stub(Disk.class, 10);
        disk.open("a");
        try {
            return use.on(disk);
        } finally {
            disk.close();
        }
    }

    private static Disk opened() {
        Disk disk = Proviso.borrowed(stub(Disk.class, 10));
        disk.open("a");
        return disk;
    }

    @Test
    void argumentsAreContract() {
        assertVerified(11, () -> opened().seek(Proviso.chooseInt(0, 10)));
        assertViolated(() -> opened().seek(11), "seek(11)", "expected seek(long at in 0..size)");
        assertViolated(() -> opened().use(Mode.OFF), "use(OFF)");
        assertViolated(() -> opened().sync(true), "sync(true)");
        assertViolated(() -> stub(Disk.class, 1).open(""), "open(\"\")");
        assertViolated(() -> stub(Disk.class, 1).open(null), "open(null)");
    }

    @Test
    void variableArityArgumentsAreMatchedOneByOne() {
        assertVerified(1, () -> opened().tag("a", "b"));
        assertViolated(() -> opened().tag("a"), "tag(\"a\")");
        assertViolated(() -> opened().tag("b", "b"), "tag(\"b\", \"b\")");
    }

    @Test
    void resultsFollowTheState() {
        assertThat(resultsOf(() -> withDisk(disk -> {
                    disk.seek(Proviso.choose(3, 10));
                    return List.of(disk.tell(), disk.atEnd(), disk.mode());
                })))
                .containsExactly(List.of(3L, false, Mode.SAFE), List.of(10L, true, Mode.SAFE));
    }

    @Test
    void everyAllowedResultIsTriedOnce() {
        assertThat(resultsOf(() -> withDisk(Disk::read))).containsExactly(-1, 0, 1, 2);
        assertThat(resultsOf(() -> withDisk(Disk::even))).containsExactly(0, 2, 4, 6, 8);
        assertVerified(4 * 5, () -> withDisk(disk -> disk.read() + disk.even()));
    }

    @Test
    void faultsAndFailingLimitTheOutcomes() {
        Proviso.Block thrice = () -> {
            Disk disk = opened();
            for (int i = 0; i < 3; i++) {
                try {
                    disk.flush();
                } catch (IOException | IllegalStateException expected) {
                    // Each is an outcome.
                }
            }
        };
        assertVerified(27, thrice);
        assertThat(Proviso.explore(PATIENT.faults(1), thrice)).isVerified().hasExecutions(1 + 3 * 2);
        assertThat(Proviso.explore(PATIENT.failing("close"), thrice))
                .isVerified()
                .hasExecutions(1);
        assertThat(Proviso.explore(PATIENT.faults(1), thrice).limits()).containsExactly("faults = 1");
    }

    @Test
    void aCallThatCanOnlyThrowDoesSoWhateverTheLimits() {
        assertThat(Proviso.explore(PATIENT.faults(0), () -> opened().read(1)))
                .hasViolationContaining("FileNotFoundException left the test");
        assertThatThrownBy(() -> opened().read(1)).isInstanceOf(FileNotFoundException.class);
    }

    @Test
    void aMethodThatIsNotNamedRunsItsBodyOrIsSampled() {
        assertVerified(1, () -> assertThat(opened().rewind()).isZero());
        assertThat(explore(() -> opened().name())).hasReasonContaining("the result of Disk.name is sampled");
        assertThat(explore(() -> opened().rewind()).notes())
                .containsExactly("Disk.rewind was called, which the grammar does not name");
    }

    @Test
    void wrongStartArgumentsAreNamed() {
        assertViolated(() -> stub(Disk.class), "starts with Use(long), but was given ()");
        assertViolated(() -> stub(Disk.class, "ten"), "was given (\"ten\")");
    }

    @Interface(of = Channel.class, grammar = """
        import java.io.IOException;
        Use -> (isOpen returns true)* close may throw IOException (close | isOpen returns false)* ;
        """)
    interface ChannelProtocol {}

    @Test
    void aTypeThatIsNotOurs() {
        assertThat(Proviso.explore(PATIENT.allowing(IOException.class), () -> {
                    try (Channel channel = stub(ChannelProtocol.class)) {
                        assertThat(channel.isOpen()).isTrue();
                    }
                }))
                .isVerified()
                .hasExecutions(2);
    }

    @Interface(grammar = """
        Rows -> hasNext returns true next Rows | hasNext returns false ;
        """)
    interface Cursor {
        boolean hasNext();

        void next();
    }

    @Test
    void theDefaultOutcomeLeadsSoonestToTheEnd() {
        Cursor cursor = stub(Cursor.class);
        assertThat(cursor.hasNext()).isFalse();
        Proviso.verifyComplete(cursor);
    }

    @Test
    void anEndlessProtocolIsBoundedAndItsShortestFailureIsFound() {
        Proviso.Query<Integer> count = () -> {
            int rows = 0;
            for (Cursor cursor = stub(Cursor.class); cursor.hasNext(); cursor.next()) {
                rows++;
            }
            return rows;
        };
        assertThat(Proviso.explore(PATIENT.executions(50), count::get)).isBounded();
        assertViolated(
                () -> assertThat(count.get()).isLessThan(3), "7. cursor.hasNext()  returned false", "execution 4");
    }

    @Interface(grammar = """
        Tx     -> (Good | Bad)* ;
        Good   -> begin Tx commit ;
        Bad    -> begin Tx rollback ;
        """)
    interface SharedPrefix {
        void begin();

        void commit();

        void rollback();
    }

    @Test
    void alternativesWithACommonRecursivePrefixNestDeeply() {
        assertVerified(1, () -> {
            SharedPrefix tx = stub(SharedPrefix.class);
            for (int i = 0; i < 50_000; i++) {
                tx.begin();
            }
            for (int i = 0; i < 25_000; i++) {
                tx.commit();
                tx.rollback();
            }
        });
    }

    @Interface(grammar = """
        import java.util.List;
        Use(int n, List<String> log) -> { log.add("entry"); } Count(n) { log.add("counted"); } tick* { log.add("end"); } ;
        Count(int left) -> [left > 0] tick Count(left - 1) | [left == 0] stop ;
        """)
    interface Countdown {
        void tick();

        void stop();
    }

    @Test
    void actionsRunAsSoonAsTheirPathIsCertain() {
        List<String> log = new ArrayList<>();
        Countdown countdown = stub(Countdown.class, 1, log);
        assertThat(log).containsExactly("entry");
        countdown.tick();
        countdown.stop();
        countdown.tick();
        assertThat(log).containsExactly("entry", "counted");
        Proviso.verifyComplete(countdown);
        assertThat(log).containsExactly("entry", "counted", "end");
    }

    @Test
    void ruleParametersCount() {
        assertViolated(() -> stub(Countdown.class, 1, new ArrayList<>()).stop(), "called stop()", "expected tick");
        Countdown countdown = stub(Countdown.class, 3_000_000, new ArrayList<>());
        for (int i = 0; i < 3_000_000; i++) {
            countdown.tick();
        }
        countdown.stop();
        Proviso.verifyComplete(countdown);
        assertThatThrownBy(() -> Proviso.calls(countdown)).hasMessageContaining("up to 100000 calls");
    }

    @Interface(grammar = """
        state { int n; }
        Use -> ( [n < 2] bump { n++; } | [n > 0] bump { n += 10; } | [10 / (1 - n) > 0] divide )* ;
        """)
    interface Overlapping {
        void bump();

        void divide();
    }

    @Test
    void guardsThatFailToKeepEffectsApartAreFoundWhenItHappens() {
        assertVerified(1, () -> stub(Overlapping.class).bump());
        assertViolated(
                () -> {
                    Overlapping counter = stub(Overlapping.class);
                    counter.bump();
                    counter.bump();
                },
                "is ambiguous",
                "2. overlapping.bump()");
    }

    @Test
    void aGuardThatThrowsIsTheGrammarsFault() {
        assertViolated(
                () -> {
                    Overlapping counter = stub(Overlapping.class);
                    counter.bump();
                    counter.divide();
                },
                "The Overlapping protocol threw java.lang.ArithmeticException",
                "StubLanguageTest.java:");
    }

    @Interface(grammar = """
        state { int depth; boolean rollbackOnly; }

        Work   -> ( begin { depth++; } Work Finish { if (--depth == 0) rollbackOnly = false; }
                  | [depth > 0] setRollbackOnly { rollbackOnly = true; } )* ;
        Finish -> [!rollbackOnly] commit may throw IllegalStateException | rollback ;
        anytime depth returns depth ;
        """)
    interface Doomable {
        void begin();

        void commit();

        void rollback();

        void setRollbackOnly();

        int depth();
    }

    /** The walks go deeper than the states that are remembered, and back. */
    @Test
    void guardsAndActionsAgreeWithAHandWrittenModelOnRandomWalks() {
        for (long seed = 0; seed < 300; seed++) {
            Random random = new Random(seed);
            Doomable tx = stub(Doomable.class);
            List<Runnable> calls = List.of(tx::begin, tx::begin, tx::rollback, tx::commit, tx::setRollbackOnly);
            int depth = 0;
            boolean doomed = false;
            for (int step = 0; step < 200; step++) {
                int call = random.nextInt(random.nextInt(20) == 0 ? 5 : 4);
                if (call > 1 && (depth == 0 || (call == 3 && doomed))) {
                    if (random.nextInt(20) > 0) {
                        continue;
                    }
                    assertThatThrownBy(calls.get(call)::run).hasMessageContaining("does not allow this call");
                    break;
                }
                calls.get(call).run();
                depth += call < 2 ? 1 : call < 4 ? -1 : 0;
                doomed = depth > 0 && (doomed || call == 4);
                if (random.nextInt(10) == 0) {
                    assertThat(tx.depth()).isEqualTo(depth);
                }
            }
        }
    }

    @Test
    void aSwallowedViolationStillFails() {
        assertViolated(
                () -> {
                    try {
                        stub(Cursor.class).next();
                    } catch (Throwable swallowed) {
                        // As careless code would.
                    }
                },
                "called next()");
    }
}
