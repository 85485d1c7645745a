package dev.proviso.junit.assertj;

import dev.proviso.Call;
import dev.proviso.Proviso;
import java.util.List;
import org.assertj.core.api.AbstractAssert;
import org.assertj.core.api.Assertions;
import org.assertj.core.api.ListAssert;

/** Assertions on the calls on one stub or monitor. A lambda describes a call as in {@code Proviso.given}. */
public final class CallsAssert extends AbstractAssert<CallsAssert, List<Call>> {
    CallsAssert(List<Call> actual) {
        super(actual, CallsAssert.class);
    }

    /** These methods were called, in this order, and no others. */
    public CallsAssert areExactly(String... methods) {
        if (!actual.stream().map(Call::method).toList().equals(List.of(methods))) {
            throw failure("Expected the calls %s, but they were %s", List.of(methods), actual);
        }
        return this;
    }

    public CallsAssert areNone() {
        return areExactly();
    }

    /** At least one call is like this. */
    public CallsAssert include(Proviso.Block call) {
        if (like(call).isEmpty()) {
            throw failure("Expected a matching call among %s", actual);
        }
        return this;
    }

    public CallsAssert include(int times, Proviso.Block call) {
        int found = like(call).size();
        if (found != times) {
            throw failure("Expected %s matching calls, but found %s among %s", times, found, actual);
        }
        return this;
    }

    public CallsAssert exclude(Proviso.Block call) {
        return include(0, call);
    }

    /** Calls like these came in this order, with any others between. */
    public CallsAssert includeInOrder(Proviso.Block... calls) {
        int position = -1;
        for (int i = 0; i < calls.length; i++) {
            int after = position;
            position = like(calls[i]).stream()
                    .mapToInt(actual::indexOf)
                    .filter(index -> index > after)
                    .min()
                    .orElse(-1);
            if (position < 0) {
                throw failure("Expected call %s of %s to come in order among %s", i + 1, calls.length, actual);
            }
        }
        return this;
    }

    /** For anything else that AssertJ can say of a list. */
    public ListAssert<Call> list() {
        return Assertions.assertThat(actual);
    }

    private List<Call> like(Proviso.Block call) {
        return Proviso.callsLike(call).stream().filter(actual::contains).toList();
    }
}
