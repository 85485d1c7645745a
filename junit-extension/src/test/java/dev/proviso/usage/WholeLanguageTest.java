package dev.proviso.usage;

import static dev.proviso.Proviso.monitor;
import static dev.proviso.Proviso.stub;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.PATIENT;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static dev.proviso.usage.Explorations.explore;
import static dev.proviso.usage.Explorations.resultsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Each form beyond the core of the language, read as a stub and as a monitor or driver. */
class WholeLanguageTest {
    @Interface(grammar = """
        import java.util.Arrays;
        Use(byte[] content) -> read(byte[] into try {new byte[4]}, int at in 0..1)
                returns int n in 1..3 fills into at at with Arrays.copyOf(content, n) ensure (n != 2) ;
        """)
    interface Input {
        int read(byte[] into, int at);
    }

    private static final byte[] CONTENT = {7, 8, 9};

    @Test
    void aStubWritesOutputArguments() {
        assertThat(resultsOf(() -> {
                    byte[] into = new byte[4];
                    stub(Input.class, (Object) CONTENT).read(into, 1);
                    return Arrays.toString(into);
                }))
                .containsExactly("[0, 7, 0, 0]", "[0, 7, 8, 9]");
    }

    @Test
    void anOutcomeThatDoesNotFitIsNeverPassedOver() {
        assertViolated(
                () -> stub(Input.class, (Object) CONTENT).read(new byte[2], 1),
                "fills 2 elements at 1 of an array of 2");
        assertThat(explore(() -> stub(Input.class, (Object) CONTENT).read(new byte[4], 1)))
                .hasReasonContaining("was dropped");
    }

    @Test
    void aDriverComparesThem() {
        Driver<Input> driver = Driver.of(Input.class);
        assertThat(explore(() -> driver.drive((into, at) -> (into[at] = 7) / 7, (Object) CONTENT)))
                .passes();
        assertViolated(
                () -> driver.drive((into, at) -> (into[0] = 7) / 7, (Object) CONTENT),
                "read([0, 0, 0, 0], 1) returned 1",
                "fills into");
    }

    @Interface(grammar = "Use -> pick returns String colour try {\"red\", \"green\"} ;")
    interface Picker {
        String pick();
    }

    @Test
    void samplesAreNoContractAndCanBeReplaced() {
        assertThat(resultsOf(() -> stub(Picker.class).pick())).containsExactly("red", "green");
        assertThat(explore(() -> stub(Picker.class).pick())).isBounded();
        assertVerified(1, () -> monitor((Picker) () -> "blue", Picker.class).pick());
        assertThat(resultsOf(() -> {
                    Proviso.samples("colour", "mauve");
                    return stub(Picker.class).pick();
                }))
                .containsExactly("mauve");
    }

    @Interface(grammar = """
        import java.io.IOException;
        state { Lock lock; }

        Use -> ( query(int rows) (returns owned new Rows(rows) | throws new IOException("no " + rows))
               | [lock == null] lock returns new Lock as made { lock = made; }
               | [lock != null] lock returns lock
               | reset returns self { endOwned(); }
               | "get*" except (getSecret) | other )*
               close { endOwned(); } ;
        """)
    interface Session {
        Rows query(int rows) throws IOException;

        Lock lock();

        Session reset();

        boolean getFlag();

        boolean getSecret();

        void ping();

        void close();
    }

    @Interface(grammar = """
        Use(int rows) -> (session returns parent)* Next(rows) ;
        Next(int left) -> [left > 0] next Next(left - 1) | close ;
        ended -> close* ;
        """)
    interface Rows {
        Session session();

        void next();

        void close();
    }

    @Interface(grammar = "Use -> (acquire release)* ;")
    interface Lock {
        void acquire();

        void release();
    }

    private static void withSession(Proviso.BlockOn<Session> use) throws Throwable {
        Session session = stub(Session.class);
        try {
            use.run(session);
        } catch (IOException e) {
            assertThat(e).hasMessageStartingWith("no ");
        }
        session.close();
    }

    @Test
    void aChildKnowsItsParentAndEndsWithIt() {
        assertVerified(
                2,
                () -> withSession(
                        session -> assertThat(session.query(1).session()).isSameAs(session)));
        assertVerified(
                2,
                () -> withSession(session -> {
                    Rows rows = session.query(1);
                    assertThat(session.reset()).isSameAs(session);
                    rows.close();
                }));
        assertViolated(
                () -> withSession(session -> {
                    Rows rows = session.query(1);
                    session.reset();
                    rows.next();
                }),
                "Rows does not allow this call here",
                "expected close");
    }

    @Test
    void aChildThatIsNotOwnedMustBeFinished() {
        assertVerified(
                1,
                () -> withSession(session -> {
                    session.lock().acquire();
                    session.lock().release();
                }));
        assertViolated(() -> withSession(session -> session.lock().acquire()), "Lock was left unfinished", "release()");
    }

    @Test
    void wildcardsConstrainManyMethods() {
        assertVerified(
                2,
                () -> withSession(session -> {
                    session.getFlag();
                    session.ping();
                }));
        for (Proviso.BlockOn<Session> late : List.<Proviso.BlockOn<Session>>of(Session::getFlag, Session::ping)) {
            assertViolated(
                    () -> {
                        Session session = stub(Session.class);
                        session.close();
                        late.run(session);
                    },
                    "expected no more calls");
        }
    }

    @Interface(grammar = """
        state { int level; }
        Use  -> Open* close ;
        Open -> up { level++; } ;
        anytime level returns level ;
        """)
    interface Counter {
        void up();

        int level();

        void close();
    }

    @Interface(grammar = """
        extends Counter ;
        Open -> super | [level > 0] down { level--; } ;
        """)
    interface UpDown extends Counter {
        void down();
    }

    @Test
    void aGrammarExtendsAnother() {
        assertVerified(1, () -> {
            UpDown counter = stub(UpDown.class);
            counter.up();
            counter.up();
            counter.down();
            counter.close();
            assertThat(counter.level()).isEqualTo(1);
        });
        assertViolated(() -> stub(UpDown.class).down(), "called down()");
    }

    @Interface(grammar = """
        Use    -> finish either ( Open | Closed ) ;
        Open   -> (isClosed returns false | rewind)* close ;
        Closed -> (isClosed returns true)* close? ;
        """)
    interface SelfClosing {
        void finish();

        boolean isClosed();

        void rewind();

        void close();
    }

    private static final class Real implements SelfClosing {
        private final boolean closes;

        Real(boolean closes) {
            this.closes = closes;
        }

        @Override
        public void finish() {}

        @Override
        public boolean isClosed() {
            return closes;
        }

        @Override
        public void rewind() {
            assertThat(closes).isFalse();
        }

        @Override
        public void close() {}
    }

    @Test
    void aStubMakesTheHiddenChoice() {
        assertVerified(2, () -> {
            SelfClosing cursor = stub(SelfClosing.class);
            cursor.finish();
            if (!cursor.isClosed()) {
                cursor.rewind();
                cursor.close();
            }
        });
        assertViolated(
                () -> {
                    SelfClosing cursor = stub(SelfClosing.class);
                    cursor.finish();
                    cursor.rewind();
                    cursor.close();
                },
                "called rewind()",
                "<- chosen outcome");
    }

    @Test
    void aDriverFollowsBothAndCallsOnlyWhatIsSafe() {
        Driver<SelfClosing> driver = Driver.<SelfClosing>of(SelfClosing.class).depth(5);
        assertThat(explore(() -> driver.drive(new Real(Proviso.choose())))).isVerified();
        assertThat(explore(() -> driver.drive(new Real(false))).notes()).noneMatch(note -> note.contains("-> rewind"));
    }

    @Interface(grammar = """
        import java.io.IOException;
        state { int level = 1; }
        Zip     -> Entries & Level ;
        Entries -> (putEntry write* closeEntry)* close may throw IOException ;
        Level   -> (setLevel(int l in 0..1) { level = l; } | getLevel returns level)* close may throw IOException ;
        """)
    interface Zip {
        void putEntry();

        void write();

        void closeEntry();

        void setLevel(int level);

        int getLevel();

        void close() throws IOException;
    }

    @Test
    void aspectsConstrainOnlyTheirOwnMethods() {
        assertThat(Proviso.explore(PATIENT.allowing(IOException.class), () -> {
                    Zip zip = stub(Zip.class);
                    zip.putEntry();
                    zip.setLevel(0);
                    zip.write();
                    zip.closeEntry();
                    assertThat(zip.getLevel()).isZero();
                    zip.close();
                }))
                .isVerified()
                .hasExecutions(2);
    }

    @Test
    void aSharedMethodNeedsEveryAspect() {
        assertViolated(
                () -> {
                    Zip zip = stub(Zip.class);
                    zip.putEntry();
                    zip.close();
                },
                "called close()",
                "expected write, closeEntry, setLevel, getLevel");
        assertViolated(
                () -> {
                    Zip zip = stub(Zip.class);
                    zip.close();
                    zip.setLevel(0);
                },
                "called setLevel(0)");
    }

    @Interface(grammar = """
        import java.io.*;
        Use -> load throws FileNotFoundException create | load throws IOException giveUp ;
        """)
    interface Loader {
        void load() throws IOException;

        void create();

        void giveUp();
    }

    @Test
    void theMostSpecificExceptionTakesIt() {
        assertVerified(2, () -> {
            Loader loader = stub(Loader.class);
            try {
                loader.load();
            } catch (java.io.FileNotFoundException e) {
                loader.create();
            } catch (IOException e) {
                loader.giveUp();
            }
        });
    }
}
