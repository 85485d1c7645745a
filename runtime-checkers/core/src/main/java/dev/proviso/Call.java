package dev.proviso;

import dev.proviso.internal.session.Invocation;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call on a stub or a monitor. */
public final class Call {
    private final Invocation invocation;

    Call(Invocation invocation) {
        this.invocation = invocation;
    }

    public String method() {
        return invocation.method();
    }

    /** The objects that were passed, not copies. Variable-arity arguments are one array. */
    public List<@Nullable Object> arguments() {
        return Collections.unmodifiableList(Arrays.asList(invocation.arguments()));
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals", "NullAway"})
    public <T extends @Nullable Object> T argument(int index) {
        return (T) invocation.arguments()[index];
    }

    /** Null for a call that is void, threw, is not over, or ran the method's own body. */
    public @Nullable Object result() {
        return invocation.result();
    }

    public @Nullable Throwable thrown() {
        return invocation.thrown();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Call call && call.invocation == invocation;
    }

    @Override
    public int hashCode() {
        return invocation.hashCode();
    }

    /** As a history shows it, such as {@code read(1) returned 0}. */
    @Override
    public String toString() {
        return (invocation.call() + " " + invocation.outcome()).strip();
    }
}
