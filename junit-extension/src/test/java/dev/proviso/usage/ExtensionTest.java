package dev.proviso.usage;

import static dev.proviso.Verdict.VERIFIED;
import static dev.proviso.Verdict.VIOLATED;
import static dev.proviso.usage.Fixtures.PASSED;
import static dev.proviso.usage.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;

import com.grack.nanojson.JsonObject;
import com.grack.nanojson.JsonParser;
import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Monitored;
import dev.proviso.junit.Sequence;
import dev.proviso.junit.Stub;
import dev.proviso.usage.DriverTest.RealStack;
import dev.proviso.usage.DriverTest.Stack;
import dev.proviso.usage.WholeLanguageTest.Lock;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Assumptions;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestInfo;
import org.junit.jupiter.api.TestInstance;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ExtensionTest {
    private static final List<String> LOG = new ArrayList<>();

    abstract static class Base {
        @Stub
        Lock lock;

        @BeforeEach
        void baseBefore() {
            LOG.add("base");
            lock.acquire();
        }

        @AfterEach
        void baseAfter() {
            LOG.add("/base");
            lock.release();
        }
    }

    static class Outer extends Base {
        int uses;

        @BeforeEach
        void before(TestInfo info) {
            LOG.add(info.getDisplayName());
        }

        @Nested
        class Inner {
            final Lock own;

            Inner(@Stub Lock own) {
                this.own = own;
            }

            @AfterEach
            void after() {
                LOG.add("/inner");
            }

            @Explore(expect = VERIFIED)
            void test(@Stub Stack stack, TestInfo info) {
                assertThat(uses++).isZero();
                assertThat(stack.size()).isZero();
                assertThat(Proviso.calls(own)).isEmpty();
                own.acquire();
                own.release();
                LOG.add("chose " + Proviso.choose());
            }
        }
    }

    /** The first execution is run once more at the end, to see that the test repeats itself. */
    @Test
    void eachExecutionHasFreshInstancesAndItsOwnLifecycle() {
        LOG.clear();
        assertThat(run(Outer.class)).containsExactly(Map.entry("test", PASSED));
        assertThat(String.join(" ", LOG).replace("(Stack, TestInfo)", ""))
                .isEqualTo(
                        "base test chose false /inner /base base test chose true /inner /base base test chose false /inner /base");
    }

    static class Overdrawn extends Exception {
        private static final long serialVersionUID = 1;
    }

    @Interface(grammar = "Work -> (begin Finish)* ; Finish -> commit | rollback ;")
    interface Transactions {
        void begin();

        void commit();

        void rollback();
    }

    interface Accounts {
        void debit(String account, int amount) throws Overdrawn;
    }

    static class Bank {
        static void transfer(Transactions tx, Accounts accounts) throws Overdrawn {
            tx.begin();
            accounts.debit("a", 10);
            tx.commit();
        }
    }

    static class Leaking {
        @Stub
        Transactions tx;

        @Stub
        Accounts accounts;

        @Explore(allowing = Overdrawn.class)
        void transfer() throws Overdrawn {
            Bank.transfer(tx, accounts);
        }
    }

    private static JsonObject report(Class<?> fixture, String method) throws Exception {
        return JsonParser.object()
                .from(Files.readString(Path.of("target/fixture reports", fixture.getName(), method + ".json")));
    }

    @Test
    void aFailureReadsLikeThisAndIsInTheReport() throws Exception {
        String message = run(Leaking.class).get("transfer");
        assertThat(message.replaceAll(":\\d+\\)", ":N)")).isEqualTo("""
            Transactions was left unfinished: Bank did not call commit() or rollback().

              1. begin()                                    Bank.transfer(ExtensionTest.java:N)
              2. accounts.debit("a", 10)  threw Overdrawn   Bank.transfer(ExtensionTest.java:N)   <- chosen outcome
                 end of test: expected commit, rollback     rule Finish (ExtensionTest.java:N)

            Found in execution 2. Replay: mvn test -Dtest='ExtensionTest$Leaking#transfer' -Dproviso.replay=AQAB""");
        assertThat(report(Leaking.class, "transfer"))
                .containsEntry("verdict", "VIOLATED")
                .containsEntry("executions", 2)
                .containsEntry("message", message)
                .containsEntry("replay", "AQAB");
    }

    @Test
    void configurationOverridesEachAttribute() throws Exception {
        assertThat(run(Leaking.class, "proviso.replay", "AQAB").get("transfer")).contains("Found in execution 1");
        assertThat(run(Leaking.class, "proviso.replay", "AQ", "proviso.expect", "VERIFIED"))
                .containsValue(PASSED);
        assertThat(run(Leaking.class, "proviso.expect", "violated")).containsValue(PASSED);
        assertThat(run(Leaking.class, "proviso.executions", "1")).containsValue(PASSED);
        assertThat(run(Leaking.class, "proviso.failing", "begin, commit")).containsValue(PASSED);
        assertThat(run(Leaking.class, "proviso.waive", "Transactions.unfinished@Bank.transfer"))
                .containsValue(PASSED);
        assertThat(run(Leaking.class, "proviso.allowing", "java.io.IOException").get("transfer"))
                .startsWith("Overdrawn left the test");
        assertThat(run(
                        Leaking.class,
                        "proviso.faults",
                        "0",
                        "proviso.strategy",
                        "RANDOM",
                        "proviso.executions",
                        "1_000",
                        "proviso.seconds",
                        "60"))
                .containsValue(PASSED);
        assertThat(report(Leaking.class, "transfer"))
                .containsEntry("verdict", "BOUNDED")
                .containsEntry("executions", 1000);
    }

    @Test
    void badConfigurationIsNamedAndLeavesNoOldReport() {
        run(Leaking.class);
        assertThat(run(Leaking.class, "proviso.seconds", "soon").get("transfer"))
                .startsWith("proviso.seconds cannot be \"soon\"");
        assertThat(Path.of("target/fixture reports", Leaking.class.getName(), "transfer.json"))
                .doesNotExist();
        assertThat(run(Leaking.class, "proviso.strategy", "BEST").get("transfer"))
                .contains("one of [AUTO");
        assertThat(run(Leaking.class, "proviso.replay", "?").get("transfer")).contains("is not a replay string");
    }

    static class Verdicts {
        @Explore(expect = VERIFIED, executions = 2)
        void onlyBounded() {
            Proviso.chooseInt(0, 9);
        }

        @Explore(expect = VIOLATED)
        void notViolated() {}

        @Explore
        void assumedAway() {
            Assumptions.assumeTrue(false);
        }

        @Explore(expect = VERIFIED)
        void partlyAssumed() {
            Assumptions.assumeTrue(Proviso.choose());
        }

        @Explore(hangSeconds = 0.3)
        void hangs(@Stub Lock lock) {
            lock.acquire();
            while (!Thread.currentThread().isInterrupted()) {}
        }
    }

    @Test
    void verdictsBecomeJUnitResults() {
        Map<String, String> results = run(Verdicts.class);
        assertThat(results.get("onlyBounded"))
                .contains("Expected VERIFIED, but the verdict is BOUNDED", "budget of 2 executions");
        assertThat(results.get("notViolated")).contains("Expected VIOLATED, but the verdict is VERIFIED");
        assertThat(results.get("hangs")).contains("The test hangs", "Verdicts.hangs(", "acquire()");
        assertThat(results).containsEntry("assumedAway", "aborted").containsEntry("partlyAssumed", PASSED);
    }

    static class Plain {
        final Lock inCode = Proviso.stub(Lock.class);

        @Stub
        Transactions tx;

        @Stub(complete = false)
        Lock borrowed;

        @Monitored
        Stack stack = new RealStack();

        @Test
        void takesDefaults(@Stub Accounts accounts) throws Overdrawn {
            Bank.transfer(tx, accounts);
            borrowed.acquire();
        }

        @Test
        void unfinished() {
            tx.begin();
        }

        @Test
        void unfinishedInCode() {
            inCode.acquire();
        }

        @Test
        void swallowed() {
            try {
                tx.commit();
            } catch (Throwable swallowed) {
                // As careless code would.
            }
        }

        @Test
        void monitored() {
            stack.pop();
        }

        @ParameterizedTest(name = "parameterized")
        @ValueSource(ints = 1)
        void parameterized(int value, @Stub Stack other) {
            other.push(value);
            assertThat(other.pop()).isEqualTo(value);
        }
    }

    @Test
    void aPlainTestIsCheckedToo() {
        Map<String, String> results = run(Plain.class);
        assertThat(results).containsEntry("takesDefaults", PASSED).containsEntry("parameterized", PASSED);
        assertThat(results.get("unfinished"))
                .contains("Plain did not call commit() or rollback()", "Plain.unfinished(ExtensionTest.java:");
        assertThat(results.get("unfinishedInCode")).contains("Lock (lock) was left unfinished");
        assertThat(results.get("swallowed")).contains("called commit()");
        assertThat(results.get("monitored")).contains("called pop()");
    }

    static class Bypassed {
        @Monitored
        Stack stack = new RealStack();

        record Client(List<Stack> stacks) {}

        final Client client = new Client(List.of(stack));

        @Explore(allowing = RuntimeException.class)
        void test() {
            client.stacks().get(0).push(9);
        }
    }

    @Test
    void aMonitorThatWouldBeBypassedIsRefused() {
        assertThat(run(Bypassed.class).get("test"))
                .startsWith("client was given stack before @Monitored could wrap it");
    }

    static class BrokenSetUp {
        @BeforeEach
        void before() throws IOException {
            throw new IOException();
        }

        @Explore(allowing = IOException.class, expect = VERIFIED)
        void test() {}
    }

    @Test
    void aTestThatNeverRanIsNotVerified() {
        assertThat(run(BrokenSetUp.class).get("test")).contains("the test method never ran");
    }

    static class Directories {
        @TempDir
        Path field;

        @Explore(expect = VERIFIED)
        void test(@TempDir Path parameter) throws IOException {
            Proviso.chooseInt(0, 3);
            Files.createFile(Files.createDirectory(field.resolve("a b")).resolve("c"));
            Files.createFile(parameter.resolve("d"));
        }
    }

    @Test
    void eachExecutionFindsItsTemporaryDirectoriesEmpty() {
        assertThat(run(Directories.class)).containsExactly(Map.entry("test", PASSED));
    }

    @TestInstance(TestInstance.Lifecycle.PER_CLASS)
    static class Shared {
        final List<String> names = new ArrayList<>();

        @Stub
        Lock lock;

        @BeforeAll
        void once() {
            names.add("a");
        }

        @Explore(expect = VERIFIED)
        void explored() {
            assertThat(names).containsExactly("a");
            assertThat(Proviso.calls(lock)).isEmpty();
            lock.acquire();
            Proviso.choose();
            lock.release();
        }

        @Test
        void plain() {
            explored();
        }
    }

    @Test
    void aSharedInstanceStillGetsFreshStubs() {
        assertThat(run(Shared.class).values()).containsExactly(PASSED, PASSED);
    }

    static class Parallel {
        @Stub
        Lock lock;

        private void work(int choices) {
            lock.acquire();
            for (int i = 0; i < choices; i++) {
                Proviso.choose();
            }
            lock.release();
            assertThat(Proviso.calls(lock)).hasSize(2);
        }

        @Explore(expect = VERIFIED, seconds = 60)
        void one() {
            work(13);
        }

        @Explore(expect = VERIFIED, seconds = 60)
        void two() {
            work(14);
        }

        @Explore(expect = VERIFIED, seconds = 60)
        void three() {
            work(12);
        }

        @Test
        void plain() {
            work(1);
        }
    }

    @Test
    void parallelTestsDoNotDisturbEachOther() throws Exception {
        String parallel = "junit.jupiter.execution.parallel.";
        assertThat(run(
                                Parallel.class,
                                parallel + "enabled",
                                "true",
                                parallel + "mode.default",
                                "concurrent",
                                parallel + "config.strategy",
                                "fixed",
                                parallel + "config.fixed.parallelism",
                                "4")
                        .values())
                .containsExactly(PASSED, PASSED, PASSED, PASSED);
        assertThat(report(Parallel.class, "two")).containsEntry("executions", 1 << 14);
    }

    interface Events {
        void publish(String event) throws IOException;
    }

    @Sequence("(tx.begin accounts.debit* (tx.commit | tx.rollback))*")
    static class Ordered {
        @Stub
        Transactions tx;

        @Stub
        Accounts accounts;

        @Sequence("(accounts.debit(String who, _) events.publish(who))*")
        @Explore(
                allowing = {Overdrawn.class, IOException.class},
                expect = VERIFIED)
        void inOrder(@Stub Events events) throws Exception {
            tx.begin();
            try {
                accounts.debit("a", 1);
                events.publish("a");
            } finally {
                tx.commit();
            }
        }

        @Sequence("(accounts.debit events.publish)*")
        @Explore(allowing = {Overdrawn.class, IOException.class})
        void publishesAFailedDebit(@Stub Events events) throws Exception {
            tx.begin();
            try {
                accounts.debit("a", 1);
            } finally {
                tx.commit();
                events.publish("a");
            }
        }

        @Sequence("(accounts.debit events.publish)*")
        @Test
        void neverPublishes(@Stub Events events) throws Exception {
            Bank.transfer(tx, accounts);
        }

        @Test
        void outsideATransaction() throws Exception {
            accounts.debit("a", 1);
        }
    }

    @Test
    void aSequenceOrdersCallsAcrossObjects() {
        Map<String, String> results = run(Ordered.class);
        assertThat(results).containsEntry("inOrder", PASSED);
        assertThat(results.get("publishesAFailedDebit"))
                .contains(
                        "out of sequence: Ordered called events.publish(\"a\")",
                        "threw Overdrawn",
                        "expected accounts.debit");
        assertThat(results.get("neverPublishes")).contains("The sequence was left unfinished", "events.publish()");
        assertThat(results.get("outsideATransaction")).contains("expected tx.begin");
    }
}
