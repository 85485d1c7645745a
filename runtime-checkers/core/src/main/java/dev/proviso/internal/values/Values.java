package dev.proviso.internal.values;

import dev.proviso.internal.code.Handler;
import dev.proviso.internal.code.StandIn;
import java.lang.invoke.MethodType;
import java.lang.reflect.Array;
import java.time.temporal.Temporal;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Date;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Compares and converts the values that pass through a protocol. */
public final class Values {
    private Values() {}

    /** Equality as a grammar means it: {@code 0} equals {@code 0L}, arrays by content, a monitor equals its target. */
    @SuppressWarnings("ReferenceEquality")
    public static boolean same(@Nullable Object expected, @Nullable Object actual) {
        if (expected == actual) {
            return true;
        }
        if (expected == null || actual == null) {
            return false;
        }
        if (isPrimitiveNumber(expected) && isPrimitiveNumber(actual)) {
            if (expected.equals(actual)) {
                return true;
            }
            return (isIntegral(expected) && isIntegral(actual))
                    ? asLong(expected) == asLong(actual)
                    : asDouble(expected) == asDouble(actual);
        }
        return Objects.deepEquals(expected, actual)
                || ((expected instanceof StandIn || actual instanceof StandIn)
                        && Handler.unwrap(expected) == Handler.unwrap(actual));
    }

    public static boolean isIntegral(@Nullable Object value) {
        return value instanceof Integer
                || value instanceof Long
                || value instanceof Short
                || value instanceof Byte
                || value instanceof Character;
    }

    public static boolean isPrimitiveNumber(@Nullable Object value) {
        return isIntegral(value) || value instanceof Double || value instanceof Float;
    }

    public static long asLong(Object value) {
        return value instanceof Character character ? character : ((Number) value).longValue();
    }

    public static double asDouble(Object value) {
        return value instanceof Character character ? character : ((Number) value).doubleValue();
    }

    public static Class<?> boxed(Class<?> type) {
        if (type == int.class) {
            return Integer.class;
        }
        if (type == boolean.class) {
            return Boolean.class;
        }
        return type.isPrimitive() ? MethodType.methodType(type).wrap().returnType() : type;
    }

    public static boolean fits(@Nullable Object value, Class<?> type) {
        return value == null
                ? !type.isPrimitive() || type == void.class
                : boxed(type).isInstance(value);
    }

    /** Converts a number to the given type if that loses nothing. Any other value is returned as it is. */
    public static @Nullable Object convert(@Nullable Object value, Class<?> type) {
        if (value == null || fits(value, type) || !isPrimitiveNumber(value)) {
            return value;
        }
        Class<?> target = boxed(type);
        Object converted;
        if (target == Double.class) {
            converted = asDouble(value);
        } else if (target == Float.class) {
            converted = (float) asDouble(value);
        } else {
            converted = narrow(asLong(value), target);
        }
        return fits(converted, type) && same(value, converted) ? converted : value;
    }

    /** Boxes a number as the given integral type, and otherwise as an int where it fits one. */
    static Object narrow(long value, Class<?> boxed) {
        if (boxed == Short.class) {
            return (short) value;
        }
        if (boxed == Byte.class) {
            return (byte) value;
        }
        if (boxed == Character.class) {
            return (char) value;
        }
        if (boxed == Long.class || (int) value != value) {
            return value;
        }
        return (int) value;
    }

    /** A hash of the values whose hash does not depend on identity; others all count alike. */
    public static int fingerprint(@Nullable Object[] values) {
        int hash = 0;
        for (Object value : values) {
            boolean stable = isPrimitiveNumber(value)
                    || value instanceof String
                    || value instanceof Boolean
                    || value instanceof UUID
                    || value instanceof Date
                    || (value != null && value.getClass().getClassLoader() == null && value instanceof Temporal);
            hash = 31 * hash
                    + (value instanceof Enum<?> e ? e.name().hashCode() : stable ? Objects.hashCode(value) : 0);
        }
        return hash;
    }

    /** The elements of an array or an iterable. */
    public static List<@Nullable Object> elements(@Nullable Object container) {
        List<@Nullable Object> elements = new ArrayList<>();
        if (container instanceof Iterable<?> iterable) {
            for (Object element : iterable) {
                elements.add(element);
            }
        } else if (container != null) {
            for (int i = 0; i < Array.getLength(container); i++) {
                elements.add(Array.get(container, i));
            }
        }
        return elements;
    }

    /** The arguments of a variable-arity call as its caller wrote them. */
    public static @Nullable Object[] spread(@Nullable Object[] arguments) {
        Object last = arguments[arguments.length - 1];
        if (last == null) {
            return arguments;
        }
        List<@Nullable Object> all = new ArrayList<>(Arrays.asList(arguments).subList(0, arguments.length - 1));
        all.addAll(elements(last));
        return all.toArray();
    }
}
