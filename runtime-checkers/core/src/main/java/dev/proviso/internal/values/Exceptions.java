package dev.proviso.internal.values;

import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Makes the exception for an outcome that names only its type. */
public final class Exceptions {
    private static final String MESSAGE = "an outcome chosen by Proviso";

    private static final ClassValue<Optional<Constructor<?>>> USUAL = new ClassValue<>() {
        @Override
        protected Optional<Constructor<?>> computeValue(Class<?> type) {
            Constructor<?> best = null;
            for (Constructor<?> constructor : type.getDeclaredConstructors()) {
                Class<?>[] parameters = constructor.getParameterTypes();
                boolean takesMessage = parameters.length == 1 && parameters[0] == String.class;
                if ((takesMessage || (parameters.length == 0 && best == null)) && constructor.trySetAccessible()) {
                    best = constructor;
                }
            }
            return Modifier.isAbstract(type.getModifiers()) ? Optional.empty() : Optional.ofNullable(best);
        }
    };

    private Exceptions() {}

    /** Null if the type has no constructor that samples satisfy. */
    public static @Nullable Throwable make(Class<?> type, Samples.Context context) {
        Constructor<?> usual = USUAL.get(type).orElse(null);
        try {
            if (usual != null) {
                return (Throwable) (usual.getParameterCount() == 0 ? usual.newInstance() : usual.newInstance(MESSAGE));
            }
        } catch (ReflectiveOperationException refused) {
            // Its string is not a message; another constructor may do.
        }
        Source samples = new Samples(context, false).of(TypeUse.of(type));
        return samples.size == 0 ? null : (Throwable) samples.get(0);
    }
}
