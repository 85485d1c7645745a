package dev.proviso.internal.search;

import java.io.ByteArrayOutputStream;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Base64;
import org.jspecify.annotations.Nullable;

/**
 * Choices as text that survives a shell. Users store these, so every version must stay readable. In version 1, URL-safe
 * Base64 holds the byte 1 and then, for each non-default choice, two unsigned LEB128 numbers: how many default choices
 * come before it, and its value. Version 2 is for an execution under a scheduler: after its first byte come the number
 * of racing accesses that were scheduling points, and a number for each.
 */
public final class ReplayString {
    private static final int VERSION = 1;
    private static final int SCHEDULED_VERSION = 2;

    /** @param points null unless the execution ran under a scheduler */
    record Decoded(long[] values, int @Nullable [] points) {}

    private ReplayString() {}

    static String encode(long[] values, int @Nullable [] points) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        bytes.write(points == null ? VERSION : SCHEDULED_VERSION);
        if (points != null) {
            write(bytes, points.length);
            for (int point : points) {
                write(bytes, Integer.toUnsignedLong(point));
            }
        }
        int defaults = 0;
        for (long value : values) {
            if (value == 0) {
                defaults++;
            } else {
                write(bytes, defaults);
                write(bytes, value);
                defaults = 0;
            }
        }
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes.toByteArray());
    }

    /**
     * The choices that a string stands for.
     *
     * @throws IllegalArgumentException if the text is not a replay string
     */
    public static long[] decode(String text) {
        return parse(text).values;
    }

    static Decoded parse(String text) {
        try {
            ByteBuffer bytes = ByteBuffer.wrap(Base64.getUrlDecoder().decode(text.strip()));
            int version = bytes.get();
            if (version != VERSION && version != SCHEDULED_VERSION) {
                throw new IllegalArgumentException("it has an unknown format version");
            }
            int[] points = version == VERSION ? null : readPoints(bytes);
            long[] values = new long[16];
            int length = 0;
            while (bytes.hasRemaining()) {
                long defaults = read(bytes);
                if (defaults >= Execution.MOST_CHOICES - length) {
                    throw new IllegalArgumentException("it holds more choices than an execution can make");
                }
                length += (int) defaults + 1;
                if (length > values.length) {
                    values = Arrays.copyOf(values, 2 * length);
                }
                values[length - 1] = read(bytes);
            }
            return new Decoded(Arrays.copyOf(values, length), points);
        } catch (IllegalArgumentException | BufferUnderflowException e) {
            String reason = e instanceof BufferUnderflowException ? "it is cut short" : e.getMessage();
            throw new IllegalArgumentException(
                    "\"" + text + "\" is not a replay string (" + reason + "). Copy it whole from the failure.", e);
        }
    }

    private static int[] readPoints(ByteBuffer bytes) {
        long count = read(bytes);
        if (count > bytes.remaining()) {
            throw new BufferUnderflowException();
        }
        int[] points = new int[(int) count];
        for (int i = 0; i < points.length; i++) {
            points[i] = (int) read(bytes);
        }
        return points;
    }

    private static void write(ByteArrayOutputStream bytes, long number) {
        long rest = number;
        for (; rest >= 0x80; rest >>>= 7) {
            bytes.write((int) (rest & 0x7F) | 0x80);
        }
        bytes.write((int) rest);
    }

    private static long read(ByteBuffer bytes) {
        long number = 0;
        for (int shift = 0; shift < Long.SIZE - 1; shift += 7) {
            byte next = bytes.get();
            number |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return number;
            }
        }
        throw new IllegalArgumentException("it holds a number that is too large");
    }
}
