package dev.proviso.usage;

import static dev.proviso.Match.any;
import static dev.proviso.Match.anyInt;
import static dev.proviso.Match.anyString;
import static dev.proviso.Match.eq;
import static dev.proviso.Match.that;
import static dev.proviso.Proviso.given;
import static dev.proviso.Proviso.stub;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThatCalls;
import static dev.proviso.usage.Explorations.PATIENT;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proviso.Call;
import dev.proviso.Proviso;
import dev.proviso.annotations.Interface;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class GivenTest {
    @Interface(grammar = """
        import java.io.IOException;
        Use -> ( balance(_) returns long n where (n >= 0) may throw IOException
               | move may throw IllegalStateException
               | statement returns new Statement )* ;
        """)
    interface Ledger {
        long balance(String account) throws IOException;

        void move(String from, String to, int amount);

        Statement statement();

        int count(String first, Object... rest);
    }

    @Interface(grammar = "Use -> line* ;")
    interface Statement {
        String line(int number);
    }

    @Test
    void replacesTheValueAndKeepsTheExceptions() {
        assertThat(Proviso.explore(PATIENT.allowing(IOException.class), () -> {
                    Ledger ledger = stub(Ledger.class);
                    given(() -> ledger.balance("a")).willReturn(100L);
                    assertThat(ledger.balance("a")).isEqualTo(100);
                }))
                .isVerified()
                .hasExecutions(2);
    }

    @Test
    void answersComeInTurnAndTheLatestMatchWins() throws IOException {
        Ledger ledger = stub(Ledger.class);
        given(() -> ledger.balance(anyString()))
                .willAnswer(call -> (long) call.<String>argument(0).length());
        given(() -> ledger.balance("a"))
                .willReturn(5L, 6L)
                .willThrow(new IOException("down"))
                .willReturn(7L);
        assertThat(List.of(ledger.balance("a"), ledger.balance("abc"), ledger.balance("a")))
                .containsExactly(5L, 3L, 6L);
        assertThatThrownBy(() -> ledger.balance("a")).hasMessage("down");
        assertThat(List.of(ledger.balance("a"), ledger.balance("a"))).containsExactly(7L, 7L);
    }

    @Test
    void voidMethodsAndMatchersMixedWithValues() {
        Ledger ledger = stub(Ledger.class);
        List<Integer> amounts = new ArrayList<>();
        given(() -> ledger.move(any(), "b", anyInt())).willAnswer(call -> {
            amounts.add(call.argument(2));
            return null;
        });
        given(() -> ledger.move("a", any(), that(int.class, amount -> amount > 100)))
                .willThrow(new IllegalStateException("limit"));
        ledger.move("a", "b", 1);
        ledger.move("a", "c", 2);
        assertThatThrownBy(() -> ledger.move("a", "b", 101)).hasMessage("limit");
        assertThat(amounts).containsExactly(1);
    }

    @Test
    void aValueThatLooksLikeAMatcherMustBeWrapped() {
        Ledger ledger = stub(Ledger.class);
        assertThatThrownBy(() -> given(() -> ledger.move(null, any(), 1))).hasMessageContaining("eq(");
        given(() -> ledger.count(eq(null), any(), eq(2))).willReturn(42);
        assertThat(ledger.count(null, "x", 2)).isEqualTo(42);
        assertThat(ledger.count(null, "x", 2, 3)).isZero();
    }

    @Test
    void whatTheGrammarOrTheSignatureForbidsCannotBeGiven() {
        assertViolated(
                () -> {
                    Ledger ledger = stub(Ledger.class);
                    given(() -> ledger.balance("a")).willReturn(-1L);
                    ledger.balance("a");
                },
                "cannot happen",
                "returned -1");
        assertViolated(
                () -> {
                    Ledger ledger = stub(Ledger.class);
                    given(() -> ledger.move("a", "b", 1)).willThrow(new ArithmeticException());
                    ledger.move("a", "b", 1);
                },
                "cannot happen",
                "threw ArithmeticException");
        assertViolated(
                () -> {
                    Runnable task = stub(Runnable.class);
                    given(task::run).willThrow(new IOException());
                    task.run();
                },
                "its signature does not allow");
    }

    @Test
    void dataForObjectsThatDoNotExistYet() {
        assertVerified(1, () -> {
            Ledger ledger = stub(Ledger.class);
            given(Statement.class, statement -> statement.line(anyInt())).willReturn("first", "second");
            assertThat(ledger.statement().line(1)).isEqualTo("first");
            assertThat(ledger.statement().line(1)).isEqualTo("first");
        });
    }

    @Test
    void aChainOrNoCallIsExplained() {
        Ledger ledger = stub(Ledger.class);
        assertThatThrownBy(() -> given(() -> ledger.statement().line(1))).hasMessageContaining("given(Type.class");
        assertThatThrownBy(() -> given(() -> 1)).hasMessageContaining("no call on a stub");
        assertThatThrownBy(() -> anyInt()).hasMessageContaining("inside the lambda");
    }

    @Test
    void callsHaveTheirArgumentsAndOutcomes() throws IOException {
        Ledger ledger = stub(Ledger.class);
        given(() -> ledger.balance("a")).willReturn(3L);
        ledger.balance("a");
        ledger.move("a", "b", 3);
        assertThat(Proviso.calls(ledger))
                .map(Call::toString)
                .containsExactly("balance(\"a\") returned 3", "move(\"a\", \"b\", 3)");
        assertThatCalls(ledger)
                .areExactly("balance", "move")
                .include(() -> ledger.move("a", any(), 3))
                .include(1, () -> ledger.balance(any()))
                .exclude(ledger::statement)
                .includeInOrder(() -> ledger.balance("a"), () -> ledger.move(any(), any(), anyInt()));
    }

    @Test
    void eachAssertionOnCallsCanFail() throws IOException {
        Ledger ledger = stub(Ledger.class);
        ledger.balance("a");
        ledger.move("a", "b", 3);
        assertThatThrownBy(() -> assertThatCalls(ledger).areNone()).hasMessageContaining("move(\"a\", \"b\", 3)");
        assertThatThrownBy(() -> assertThatCalls(ledger).include(() -> ledger.balance("b")))
                .hasMessageContaining("matching call");
        assertThatThrownBy(() -> assertThatCalls(ledger).exclude(() -> ledger.balance("a")))
                .hasMessageContaining("found 1");
        assertThatThrownBy(() -> assertThatCalls(ledger)
                        .includeInOrder(() -> ledger.move("a", "b", 3), () -> ledger.balance("a")))
                .hasMessageContaining("call 2 of 2");
    }

    @Test
    void eachAssertionOnAnExplorationCanFail() {
        var verified = assertThat(Proviso.explore(Proviso::choose));
        var violated = assertThat(Proviso.explore(() -> Integer.parseInt("100%")));
        assertThatThrownBy(verified::isViolated).hasMessageContaining("VERIFIED in 2 executions");
        assertThatThrownBy(verified::isBounded).hasMessageContaining("Expected BOUNDED");
        assertThatThrownBy(() -> verified.hasExecutions(3)).hasMessageContaining("Expected 3 executions");
        assertThatThrownBy(violated::isVerified).hasMessageContaining("100%");
        assertThatThrownBy(violated::passes).hasMessageContaining("NumberFormatException");
        assertThatThrownBy(() -> violated.hasViolationContaining("absent")).hasMessageContaining("absent");
    }
}
