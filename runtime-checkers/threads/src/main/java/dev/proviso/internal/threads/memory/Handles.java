package dev.proviso.internal.threads.memory;

import dev.proviso.internal.threads.jvm.Internals;
import java.lang.reflect.Array;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Finds what a {@code VarHandle} points to, from the fields of the JDK's implementations. */
public final class Handles {
    private enum Shape {
        FIELD,
        STATIC,
        ELEMENT,
        /** Stands for another handle until its class is initialised. */
        LAZY,
        UNKNOWN
    }

    private record Form(Shape shape, long offsetField, long referenceField) {}

    private static final ClassValue<Form> FORMS = new ClassValue<>() {
        @Override
        protected Form computeValue(Class<?> type) {
            String name = type.getName();
            Class<?> declaring = name.endsWith("ReadWrite") ? type.getSuperclass() : type;
            if (name.contains("$FieldInstance")) {
                return new Form(Shape.FIELD, Internals.JVM.objectFieldOffset(declaring, "fieldOffset"), 0);
            }
            if (name.contains("$FieldStatic")) {
                return new Form(
                        Shape.STATIC,
                        Internals.JVM.objectFieldOffset(declaring, "fieldOffset"),
                        Internals.JVM.objectFieldOffset(declaring, "base"));
            }
            if (name.endsWith("LazyInitializingVarHandle")) {
                return new Form(Shape.LAZY, 0, Internals.JVM.objectFieldOffset(type, "target"));
            }
            return new Form(name.endsWith("$Array") ? Shape.ELEMENT : Shape.UNKNOWN, 0, 0);
        }
    };

    /** Where an access goes. The base is null where the access is about to throw. */
    public record Target(@Nullable Object base, long offset) {}

    private Handles() {}

    /** Returns null for a view of bytes or of native memory. */
    public static @Nullable Target targetOf(Object handle, @Nullable Object first, int index) {
        Form form = FORMS.get(handle.getClass());
        return switch (form.shape) {
            case FIELD -> new Target(first, Internals.JVM.getLong(handle, form.offsetField));
            case STATIC ->
                new Target(
                        Internals.JVM.getReference(handle, form.referenceField),
                        Internals.JVM.getLong(handle, form.offsetField));
            case ELEMENT ->
                first != null && hasElement(first, index)
                        ? new Target(first, Variable.elementsOf(first).offsetOf(index))
                        : new Target(null, 0);
            case LAZY ->
                targetOf(Objects.requireNonNull(Internals.JVM.getReference(handle, form.referenceField)), first, index);
            case UNKNOWN -> null;
        };
    }

    public static boolean hasElement(Object array, int index) {
        return array.getClass().isArray() && index >= 0 && index < Array.getLength(array);
    }
}
