package dev.proviso.internal.threads.jvm;

import org.jspecify.annotations.Nullable;

/** Reads and writes a field or an element by its offset. A sort is the first letter of a type's descriptor. */
public final class Slots {
    public static final char REFERENCE = 'L';

    private static final ClassValue<Long> FIRST_ELEMENT = new ClassValue<>() {
        @Override
        protected Long computeValue(Class<?> arrayType) {
            // The result is an int up to JDK 24, and a long since.
            try {
                Class<?> unsafe = Class.forName("jdk.internal.misc.Unsafe");
                Object instance = unsafe.getMethod("getUnsafe").invoke(null);
                return ((Number)
                                unsafe.getMethod("arrayBaseOffset", Class.class).invoke(instance, arrayType))
                        .longValue();
            } catch (ReflectiveOperationException e) {
                throw new IllegalStateException(e);
            }
        }
    };

    private Slots() {}

    public static char sortOf(Class<?> type) {
        return type.isPrimitive() ? type.descriptorString().charAt(0) : REFERENCE;
    }

    public static long firstElement(Class<?> arrayType) {
        return FIRST_ELEMENT.get(arrayType);
    }

    public static int width(char sort) {
        return switch (sort) {
            case 'Z', 'B' -> 1;
            case 'S', 'C' -> 2;
            case 'J', 'D' -> 8;
            default -> 4;
        };
    }

    public static long bits(Object base, long offset, char sort) {
        return switch (width(sort)) {
            case 1 -> Internals.JVM.getByte(base, offset);
            case 2 -> Internals.JVM.getShort(base, offset);
            case 4 -> Internals.JVM.getInt(base, offset);
            default -> Internals.JVM.getLong(base, offset);
        };
    }

    public static void putBits(Object base, long offset, char sort, long bits) {
        switch (width(sort)) {
            case 1 -> Internals.JVM.putByte(base, offset, (byte) bits);
            case 2 -> Internals.JVM.putShort(base, offset, (short) bits);
            case 4 -> Internals.JVM.putInt(base, offset, (int) bits);
            default -> Internals.JVM.putLong(base, offset, bits);
        }
    }

    public static @Nullable Object value(Object base, long offset, char sort) {
        if (sort == REFERENCE) {
            return Internals.JVM.getReference(base, offset);
        }
        long bits = bits(base, offset, sort);
        return switch (sort) {
            case 'Z' -> bits != 0;
            case 'C' -> (char) bits;
            case 'F' -> Float.intBitsToFloat((int) bits);
            case 'D' -> Double.longBitsToDouble(bits);
            default -> bits;
        };
    }

    /** A reference field of a JDK class that no API exposes. */
    public static @Nullable Object reference(Object base, Class<?> declaring, String field) {
        return Internals.JVM.getReference(base, Internals.JVM.objectFieldOffset(declaring, field));
    }
}
