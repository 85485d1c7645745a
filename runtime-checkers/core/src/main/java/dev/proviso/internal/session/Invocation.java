package dev.proviso.internal.session;

import dev.proviso.internal.code.Handler;
import dev.proviso.internal.graph.Operation;
import dev.proviso.internal.graph.Symbols;
import dev.proviso.internal.protocol.Signature;
import dev.proviso.internal.search.Sites;
import dev.proviso.internal.search.Step;
import dev.proviso.internal.values.ValueText;
import dev.proviso.internal.values.Values;
import org.jspecify.annotations.Nullable;

/** One call or callback, and in time its outcome. */
public final class Invocation extends Step {
    /** What only some invocations have, kept apart so that the usual one is small. */
    private static final class Extra {
        @Nullable
        Object receiver;

        @Nullable
        String arguments;

        @Nullable
        String outcome;
    }

    final Session session;
    final int operation;
    final @Nullable Object[] arguments;
    boolean chosen;

    private @Nullable Object outcome;
    private boolean returned;
    private boolean threw;
    private @Nullable Extra extra;

    Invocation(Session session, int operation, @Nullable Object[] arguments) {
        this.session = session;
        this.operation = operation;
        this.arguments = arguments;
    }

    public String method() {
        return operation().name();
    }

    public @Nullable Object[] arguments() {
        return arguments;
    }

    public @Nullable Object result() {
        return threw ? null : outcome;
    }

    public @Nullable Throwable thrown() {
        return threw ? (Throwable) outcome : null;
    }

    Operation operation() {
        return session.graph.operations[operation];
    }

    Signature signature() {
        return session.signatures.of(operation);
    }

    int symbol() {
        return Symbols.callOf(operation);
    }

    /** Whom a callback goes to. */
    @Nullable
    Object receiver() {
        return extra == null ? null : extra.receiver;
    }

    void sendTo(@Nullable Object receiver) {
        extra().receiver = receiver;
    }

    void returns(@Nullable Object result) {
        outcome = result;
        returned = true;
        threw = false;
    }

    void raises(Throwable thrown) {
        outcome = thrown;
        returned = false;
        threw = true;
    }

    /** Hands the outcome to the caller. */
    @Nullable
    Object deliver() {
        Throwable thrown = thrown();
        if (thrown != null) {
            throw Handler.rethrow(thrown);
        }
        return outcome;
    }

    /** Values may be changed later, so an execution that collects detail words them at once. */
    void freezeArguments() {
        extra().arguments = argumentText();
    }

    void freezeOutcome() {
        if (extra != null && extra.arguments != null) {
            extra.outcome = outcome();
        }
    }

    private Extra extra() {
        if (extra == null) {
            extra = new Extra();
        }
        return extra;
    }

    private String argumentText() {
        if (extra != null && extra.arguments != null) {
            return extra.arguments;
        }
        return ValueText.list(
                arguments.length > 0 && signature().method.isVarArgs() ? Values.spread(arguments) : arguments);
    }

    /** The method with its arguments. */
    public String call() {
        return method() + "(" + argumentText() + ")";
    }

    @Override
    public String describe(@Nullable Object subject) {
        String owner = session == subject ? "" : session.label();
        return operation().callback()
                ? (owner.isEmpty() ? "" : owner + " ") + "calls back " + call()
                : (owner.isEmpty() ? "" : owner + ".") + call();
    }

    @Override
    public String outcome() {
        if (extra != null && extra.outcome != null) {
            return extra.outcome;
        }
        Throwable thrown = thrown();
        if (thrown != null) {
            return "threw " + Sites.simpleName(thrown.getClass().getName());
        }
        return returned && !operation().isVoid() ? "returned " + ValueText.of(outcome) : "";
    }

    @Override
    public boolean isChosen() {
        return chosen;
    }
}
