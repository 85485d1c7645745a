package dev.proviso.internal.protocol;

import dev.proviso.internal.code.Handler;
import dev.proviso.internal.code.StandIn;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Makes stand-ins. Only those for classes need care, because of their constructors. */
public final class StandIns {
    private static final ThreadLocal<@Nullable Handler> CONSTRUCTING = new ThreadLocal<>();

    /** The way of serialisation, from the module jdk.unsupported, to make an object without its constructors. */
    private static final ClassValue<Constructor<?>> BYPASS = new ClassValue<>() {
        @Override
        protected Constructor<?> computeValue(Class<?> type) {
            try {
                Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
                return (Constructor<?>) factory.getMethod(
                                "newConstructorForSerialization", Class.class, Constructor.class)
                        .invoke(
                                factory.getMethod("getReflectionFactory").invoke(null),
                                type,
                                Object.class.getConstructor());
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private StandIns() {}

    static Handler constructing() {
        return Objects.requireNonNull(CONSTRUCTING.get());
    }

    /**
     * Makes a stand-in that passes its calls to a handler.
     *
     * @param delegates whether every call will go to a real object, so that no inherited field is used
     */
    public static Object create(Protocol protocol, Handler handler, boolean delegates) {
        try {
            Class<?> type = protocol.standInClass();
            if (type == null) {
                return protocol.newStandIn(handler);
            }
            if (delegates
                    || (protocol.graph.isUnconstrained() && !Modifier.isAbstract(protocol.subject.getModifiers()))) {
                StandIn standIn = (StandIn) BYPASS.get(type).newInstance();
                standIn.provisoAttach(handler);
                return standIn;
            }
            return construct(protocol, handler);
        } catch (Throwable thrown) {
            throw Mistaken.use(
                    "Cannot stand in for " + protocol.subject.getName() + ": its constructor threw " + thrown, thrown);
        }
    }

    private static Object construct(Protocol protocol, Handler handler) throws Throwable {
        Handler outer = CONSTRUCTING.get();
        CONSTRUCTING.set(new Inert(protocol, null));
        try {
            return protocol.newStandIn(handler);
        } finally {
            CONSTRUCTING.set(outer);
        }
    }
}
