package dev.proviso.internal.protocol;

import dev.proviso.internal.code.Handler;
import dev.proviso.internal.values.Samples;
import dev.proviso.internal.values.Source;
import dev.proviso.internal.values.TypeUse;
import org.jspecify.annotations.Nullable;

/** A stand-in that checks nothing, chooses nothing and records nothing: each method returns its simplest value. */
public final class Inert extends Handler {
    public static final Samples.Context CONTEXT = new Samples.Context() {
        @Override
        public @Nullable Source replaced(Class<?> type) {
            return null;
        }

        @Override
        public boolean hasStandIn(Class<?> type) {
            // A made-up path would reach no file, but fail in ways that no real one does.
            return type.isInterface() && !type.isSealed() && type != java.nio.file.Path.class;
        }

        @Override
        public Object standIn(TypeUse type) {
            Protocol protocol = ProxyProtocol.of(type.raw());
            return StandIns.create(protocol, new Inert(protocol, type), false);
        }
    };

    private final Protocol protocol;
    private final Signatures signatures;

    Inert(Protocol protocol, @Nullable TypeUse type) {
        this.protocol = protocol;
        signatures = protocol.signatures(type);
    }

    /** The simplest value of a type, or null if none can be made. */
    public static @Nullable Object valueOf(TypeUse type) {
        Source samples = new Samples(CONTEXT, false).of(type);
        return samples.size == 0 ? null : samples.get(0);
    }

    @Override
    public @Nullable Object call(int operation, @Nullable Object... arguments) {
        return protocol.graph.operations[operation].hasBody()
                ? RUN_BODY
                : valueOf(signatures.of(operation).result(arguments));
    }

    @Override
    public String label() {
        return "<" + protocol.title() + ">";
    }
}
