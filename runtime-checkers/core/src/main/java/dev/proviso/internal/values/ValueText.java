package dev.proviso.internal.values;

import dev.proviso.internal.code.StandIn;
import java.lang.reflect.Array;
import java.util.StringJoiner;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Writes values for a history: short, on one line, and as Java would where it can. */
public final class ValueText {
    private static final int LONGEST = 80;
    private static final int DEEPEST = 3;
    private static final ThreadLocal<Boolean> WRITING = new ThreadLocal<>();
    private static final AtomicInteger WRITERS = new AtomicInteger();

    private ValueText() {}

    /** Whether this thread is inside a value's toString, whose calls on stubs are not the client's. */
    public static boolean isWriting() {
        return WRITERS.get() != 0 && WRITING.get() != null;
    }

    public static String of(@Nullable Object value) {
        return of(value, 0);
    }

    public static String list(@Nullable Object[] values) {
        StringJoiner list = new StringJoiner(", ");
        for (Object value : values) {
            list.add(of(value));
        }
        return list.toString();
    }

    private static String of(@Nullable Object value, int depth) {
        if (value == null) {
            return "null";
        }
        if (value instanceof StandIn standIn) {
            return standIn.provisoHandler().label();
        }
        if (value instanceof String text) {
            return '"' + escape(cut(text).replace("\\", "\\\\").replace("\"", "\\\"")) + '"';
        }
        if (value instanceof Character) {
            return "'" + escape(value.toString()) + "'";
        }
        if (value instanceof Class<?> type) {
            return type.getSimpleName() + ".class";
        }
        if (!value.getClass().isArray()) {
            return escape(cut(ownText(value)));
        }
        StringJoiner elements = new StringJoiner(", ", "[", "]");
        for (int i = 0; i < Array.getLength(value); i++) {
            if (depth == DEEPEST || elements.length() > LONGEST / 3) {
                elements.add("... " + Array.getLength(value) + " in all");
                break;
            }
            elements.add(of(Array.get(value, i), depth + 1));
        }
        return elements.toString();
    }

    private static String ownText(Object value) {
        String name = value.getClass().getName();
        String plain = name.contains("$$Lambda") ? "a lambda" : "<" + name.substring(name.lastIndexOf('.') + 1) + ">";
        WRITING.set(true);
        WRITERS.incrementAndGet();
        try {
            String text = value.toString();
            return text == null || text.startsWith(name + "@") ? plain : text;
        } catch (RuntimeException | StackOverflowError e) {
            return plain;
        } finally {
            WRITERS.decrementAndGet();
            WRITING.remove();
        }
    }

    private static String cut(String text) {
        return text.length() <= LONGEST
                ? text
                : text.substring(0, LONGEST - (Character.isHighSurrogate(text.charAt(LONGEST - 1)) ? 1 : 0)) + "...";
    }

    private static String escape(String text) {
        StringBuilder escaped = new StringBuilder();
        for (int i = 0; i < text.length(); i++) {
            char c = text.charAt(i);
            int named = "\n\r\t".indexOf(c);
            if (named >= 0) {
                escaped.append('\\').append("nrt".charAt(named));
            } else if (Character.isISOControl(c) || c == Character.MAX_VALUE) {
                escaped.append(String.format("\\u%04x", (int) c));
            } else {
                escaped.append(c);
            }
        }
        return escaped.toString();
    }
}
