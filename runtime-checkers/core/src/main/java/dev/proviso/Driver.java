package dev.proviso;

import dev.proviso.internal.protocol.Protocol;
import dev.proviso.internal.protocol.Protocols;
import dev.proviso.internal.session.Drive;
import dev.proviso.internal.values.TypeUse;
import java.lang.reflect.Type;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Tests an implementation against its grammar: chooses the calls and checks their outcomes. Immutable.
 *
 * @param <T> the subject of the protocol
 */
public final class Driver<T> {
    private final Protocol protocol;
    private final @Nullable TypeUse type;
    private final int depth;
    private final Proviso.@Nullable Block check;

    private Driver(Protocol protocol, @Nullable TypeUse type, int depth, Proviso.@Nullable Block check) {
        this.protocol = protocol;
        this.type = type;
        this.depth = depth;
        this.check = check;
    }

    /**
     * A driver for a protocol.
     *
     * @param protocol the type that is annotated with {@code @Interface}
     */
    public static <T> Driver<T> of(Class<?> protocol) {
        return new Driver<>(Protocols.of(protocol), null, Drive.UNSTATED, null);
    }

    /**
     * A driver for a generic subject.
     *
     * @param subject the subject with its type arguments, from which arguments of those types are sampled
     */
    public static <T> Driver<T> of(Class<?> protocol, Type subject) {
        return new Driver<>(Protocols.of(protocol), TypeUse.of(subject, Map.of()), Drive.UNSTATED, null);
    }

    /**
     * Makes at most this many calls, and then only those that finish the sentence. This is part of what is verified.
     * With no depth stated, a drive stops at 256 calls and is BOUNDED.
     */
    public Driver<T> depth(int calls) {
        if (calls < 0) {
            throw new IllegalArgumentException("depth must not be negative, but is " + calls);
        }
        return new Driver<>(protocol, type, calls, check);
    }

    /** Runs a check of your own, such as an invariant, after each call. */
    public Driver<T> afterEachCall(Proviso.Block afterEachCall) {
        return new Driver<>(protocol, type, depth, afterEachCall);
    }

    /**
     * Takes a fresh object through one sentence, another in each execution.
     *
     * @param arguments for the parameters of the grammar's first rule
     */
    public void drive(T subject, @Nullable Object... arguments) {
        Drive.run(protocol, type, subject, arguments, depth, check == null ? null : check::run);
    }
}
