package dev.proviso.usage;

import static dev.proviso.Verdict.VERIFIED;
import static dev.proviso.usage.Fixtures.PASSED;
import static dev.proviso.usage.Fixtures.run;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.ArgumentMatchers.anyInt;
import static org.mockito.BDDMockito.given;
import static org.mockito.Mockito.doReturn;
import static org.mockito.Mockito.lenient;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.verifyNoMoreInteractions;
import static org.mockito.Mockito.when;

import dev.proviso.Proviso;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Monitored;
import dev.proviso.junit.Stub;
import dev.proviso.usage.DriverTest.Stack;
import dev.proviso.usage.ExtensionTest.Accounts;
import dev.proviso.usage.ExtensionTest.Overdrawn;
import dev.proviso.usage.ExtensionTest.Transactions;
import dev.proviso.usage.MonitorTest.Part;
import dev.proviso.usage.MonitorTest.Whole;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntSupplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.ArgumentCaptor;
import org.mockito.Captor;
import org.mockito.InjectMocks;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;

@SuppressWarnings({"DirectInvocationOnMock", "ReturnValueIgnored"}) // The tests play the client themselves.
class MockitoTest {
    @ExtendWith(MockitoExtension.class)
    static class Monitoring {
        @Monitored
        @Mock
        Stack stack;

        @Monitored
        @Mock
        Whole whole;

        @Explore(expect = VERIFIED)
        void stubbingAndVerifyingAreNotCalls() {
            when(stack.pop()).thenReturn(1);
            given(stack.size()).willReturn(1);
            lenient().when(stack.pop()).thenReturn(1);
            doReturn(1).when(stack).pop();
            Proviso.choose();
            stack.push(1);
            assertThat(stack.size()).isEqualTo(1);
            assertThat(stack.pop()).isEqualTo(1);
            verify(stack).pop();
            verify(stack, never()).push(2);
            assertThat(Proviso.calls(stack)).hasSize(3);
        }

        @Test
        void aLieIsTheMocksFault() {
            when(stack.pop()).thenReturn(2);
            stack.push(1);
            stack.pop();
        }

        @Test
        void aWrongCallIsTheClients() {
            stack.pop();
        }

        @Explore
        void aMockThatItReturnsIsMonitored() {
            Part part = mock(Part.class);
            when(whole.open()).thenReturn(part);
            whole.open();
        }
    }

    @Test
    void aMonitoredMock() {
        Map<String, String> results = run(Monitoring.class);
        assertThat(results).containsEntry("stubbingAndVerifyingAreNotCalls", PASSED);
        assertThat(results.get("aLieIsTheMocksFault")).contains("The mock broke the Stack protocol: pop() returned 2");
        assertThat(results.get("aWrongCallIsTheClients"))
                .startsWith("Stack does not allow this call here: Monitoring called pop()");
        assertThat(results.get("aMockThatItReturnsIsMonitored")).contains("Part was left unfinished");
    }

    static class Answering {
        @Mock
        @Stub
        Stack stack;

        @Mock
        @Stub
        Accounts accounts;

        @Captor
        ArgumentCaptor<Integer> pushed;

        @Explore(expect = VERIFIED)
        void theProtocolAnswersAndMockitoVerifies() {
            int value = Proviso.chooseInt(0, 2);
            when(stack.size()).thenReturn(0);
            stack.push(value);
            assertThat(stack.pop()).isEqualTo(value);
            assertThat(stack.size()).isZero();
            verify(stack).push(pushed.capture());
            verify(stack).pop();
            verify(stack).size();
            verifyNoMoreInteractions(stack);
            assertThat(pushed.getAllValues()).containsExactly(value);
        }

        @Test
        void givenIsNoCallForMockitoEither() {
            Proviso.given(stack::size).willReturn(0);
            stack.size();
            verify(stack).size();
        }

        @Explore(allowing = Exception.class)
        void aPlainStubIsNoMock(@Stub Transactions tx) {
            verify(tx).begin();
        }

        @Explore
        void itsOutcomesAreExplored() throws Overdrawn {
            accounts.debit("a", 1);
        }

        @Test
        void anImpossibleStubbingIsReported() {
            when(stack.size()).thenReturn(5);
            stack.size();
        }
    }

    @Test
    void aMockWhoseDefaultAnswerIsTheProtocol() {
        Map<String, String> results = run(Answering.class);
        assertThat(results).containsEntry("theProtocolAnswersAndMockitoVerifies", PASSED);
        assertThat(results).containsEntry("givenIsNoCallForMockitoEither", PASSED);
        assertThat(results.get("aPlainStubIsNoMock")).contains("A plain @Stub is no mock");
        assertThat(results.get("itsOutcomesAreExplored")).startsWith("Overdrawn left the test");
        assertThat(results.get("anImpossibleStubbingIsReported")).contains("cannot happen", "size() returned 5");
    }

    static class Service {
        private final Transactions tx;
        private final Accounts accounts;
        private final IntSupplier fees;

        Service(Transactions tx, Accounts accounts, IntSupplier fees) {
            this.tx = Objects.requireNonNull(tx);
            this.accounts = Objects.requireNonNull(accounts);
            this.fees = fees;
        }

        void charge() throws Overdrawn {
            tx.begin();
            accounts.debit("a", fees.getAsInt());
            tx.commit();
        }
    }

    @ExtendWith(MockitoExtension.class)
    static class Injecting {
        @Stub
        Transactions tx;

        @Mock
        @Stub
        Accounts accounts;

        @Mock
        IntSupplier fees;

        @InjectMocks
        Service service;

        @Test
        void plain() throws Overdrawn {
            when(fees.getAsInt()).thenReturn(3);
            service.charge();
            verify(accounts).debit("a", 3);
            assertThat(Proviso.calls(tx)).hasSize(2);
        }

        @Explore(allowing = Overdrawn.class)
        void explored() throws Overdrawn {
            service.charge();
        }

        @Explore(expect = VERIFIED)
        void mocksAreFresh(@Mock Stack parameter) {
            verify(fees, never()).getAsInt();
            verify(parameter, never()).push(anyInt());
            fees.getAsInt();
            parameter.push(Proviso.chooseInt(0, 2));
        }
    }

    @Test
    void injectMocksTakesStubs() {
        Map<String, String> results = run(Injecting.class);
        assertThat(results).containsEntry("plain", PASSED).containsEntry("mocksAreFresh", PASSED);
        assertThat(results.get("explored"))
                .startsWith("Transactions was left unfinished: Service did not call commit()");
    }
}
