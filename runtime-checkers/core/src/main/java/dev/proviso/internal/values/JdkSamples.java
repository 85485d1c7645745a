package dev.proviso.internal.values;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Reader;
import java.io.StringReader;
import java.io.StringWriter;
import java.io.Writer;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.OffsetDateTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Calendar;
import java.util.Collection;
import java.util.Collections;
import java.util.Currency;
import java.util.Date;
import java.util.Deque;
import java.util.Enumeration;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.ListIterator;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentMap;
import java.util.concurrent.Future;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Samples of the JDK's own types. Files and paths have none: a made-up one could be written to. */
@SuppressWarnings("JavaUtilDate")
final class JdkSamples {
    interface Container {
        Object of(List<Object> elements);

        /** Samples have 0 to {@code sizes() - 1} elements. */
        default int sizes() {
            return 3;
        }
    }

    private static final Map<Class<?>, Source> MODEST = new HashMap<>();
    private static final Map<Class<?>, Source> EXTREME = new HashMap<>();

    static {
        MODEST.put(Boolean.class, Source.of(List.of(false, true), true));
        MODEST.put(Void.class, Source.single(null));
        numbers(Integer.class, Integer.MAX_VALUE, Integer.MIN_VALUE);
        numbers(Long.class, Long.MAX_VALUE, Long.MIN_VALUE);
        numbers(Short.class, Short.MAX_VALUE, Short.MIN_VALUE);
        numbers(Byte.class, Byte.MAX_VALUE, Byte.MIN_VALUE);
        numbers(Double.class, Double.MAX_VALUE, Double.NEGATIVE_INFINITY, Double.NaN);
        numbers(Float.class, Float.MAX_VALUE, Float.NEGATIVE_INFINITY, Float.NaN);
        MODEST.put(Character.class, Source.samples('a', '0'));
        EXTREME.put(Character.class, Source.samples('a', '0', ' ', '\u00e9', '\0', Character.MAX_VALUE));
        for (Class<?> text : List.of(String.class, CharSequence.class)) {
            MODEST.put(text, Source.samples("a", ""));
            EXTREME.put(text, Source.samples("a", "b", "", "\u00e9 \n"));
        }
        for (Class<?> anything : List.of(Object.class, Comparable.class, java.io.Serializable.class)) {
            MODEST.put(anything, Source.samples("a", "b"));
        }
        MODEST.put(Number.class, Source.samples(0, 1, 2));
    }

    private JdkSamples() {}

    private static void numbers(Class<?> type, Object... extremes) {
        List<@Nullable Object> values = new ArrayList<>();
        for (int value : new int[] {0, 1, 2}) {
            values.add(Values.convert(value, type));
        }
        MODEST.put(type, Source.of(new ArrayList<>(values), false));
        // A negative count or size would be a false alarm; as an argument it is worth trying.
        values.add(Values.convert(-1, type));
        Collections.addAll(values, extremes);
        EXTREME.put(type, Source.of(values, false));
    }

    static @Nullable Source simple(Class<?> type, boolean extremes) {
        Class<?> boxed = Values.boxed(type);
        Source source = extremes && EXTREME.containsKey(boxed) ? EXTREME.get(boxed) : MODEST.get(boxed);
        if (source != null || !type.getName().startsWith("java.")) {
            return source;
        }
        Function<Integer, Object> make = Rarer.BY_INDEX.get(type);
        return make == null ? null : Source.fresh(2, make::apply);
    }

    /** Apart, so that a test that needs only numbers and strings does not load all these classes. */
    private static final class Rarer {
        static final Map<Class<?>, Function<Integer, Object>> BY_INDEX = new HashMap<>();

        static {
            BY_INDEX.put(BigInteger.class, i -> BigInteger.valueOf(i));
            BY_INDEX.put(BigDecimal.class, i -> BigDecimal.valueOf(i));
            BY_INDEX.put(UUID.class, i -> new UUID(0, i));
            BY_INDEX.put(Class.class, i -> i == 0 ? Object.class : String.class);
            BY_INDEX.put(URI.class, i -> URI.create("urn:example:" + i));
            BY_INDEX.put(Locale.class, i -> i == 0 ? Locale.ROOT : Locale.GERMANY);
            BY_INDEX.put(Currency.class, i -> Currency.getInstance(i == 0 ? "EUR" : "JPY"));
            BY_INDEX.put(Charset.class, i -> i == 0 ? StandardCharsets.UTF_8 : StandardCharsets.ISO_8859_1);
            BY_INDEX.put(Duration.class, i -> Duration.ofMillis(i));
            BY_INDEX.put(ZoneId.class, i -> ZoneOffset.ofHours(i));
            BY_INDEX.put(Clock.class, i -> Clock.fixed(time(i).toInstant(), ZoneOffset.UTC));
            BY_INDEX.put(Instant.class, i -> time(i).toInstant());
            BY_INDEX.put(LocalDate.class, i -> time(i).toLocalDate());
            BY_INDEX.put(LocalTime.class, i -> time(i).toLocalTime());
            BY_INDEX.put(LocalDateTime.class, i -> time(i).toLocalDateTime());
            BY_INDEX.put(OffsetDateTime.class, i -> time(i).toOffsetDateTime());
            BY_INDEX.put(ZonedDateTime.class, Rarer::time);
            BY_INDEX.put(Date.class, i -> Date.from(time(i).toInstant()));
            BY_INDEX.put(Calendar.class, i -> java.util.GregorianCalendar.from(time(i)));
            BY_INDEX.put(java.sql.Date.class, i -> java.sql.Date.valueOf(time(i).toLocalDate()));
            BY_INDEX.put(java.sql.Time.class, i -> java.sql.Time.valueOf(time(i).toLocalTime()));
            BY_INDEX.put(java.sql.Timestamp.class, i -> java.sql.Timestamp.from(time(i).toInstant()));
            BY_INDEX.put(OptionalInt.class, i -> i == 0 ? OptionalInt.empty() : OptionalInt.of(1));
            BY_INDEX.put(OptionalLong.class, i -> i == 0 ? OptionalLong.empty() : OptionalLong.of(1));
            BY_INDEX.put(OptionalDouble.class, i -> i == 0 ? OptionalDouble.empty() : OptionalDouble.of(1));
            BY_INDEX.put(IntStream.class, i -> IntStream.range(0, i));
            BY_INDEX.put(LongStream.class, i -> LongStream.range(0, i));
            BY_INDEX.put(ByteBuffer.class, i -> ByteBuffer.allocate(i));
            BY_INDEX.put(CharBuffer.class, i -> CharBuffer.allocate(i));
            BY_INDEX.put(InputStream.class, i -> new ByteArrayInputStream(new byte[i]));
            BY_INDEX.put(OutputStream.class, i -> new ByteArrayOutputStream());
            BY_INDEX.put(Reader.class, i -> new StringReader("a".repeat(i)));
            BY_INDEX.put(Writer.class, i -> new StringWriter());
        }

        private static ZonedDateTime time(int index) {
            return ZonedDateTime.of(2000, 1, 1 + index, index, 0, 0, 0, ZoneOffset.UTC);
        }
    }

    static @Nullable Container container(Class<?> type) {
        if (type == List.class || type == Collection.class || type == Iterable.class || type == ArrayList.class) {
            return elements -> elements;
        }
        if (type == Set.class || type == java.util.HashSet.class) {
            return LinkedHashSet::new;
        }
        if (type == Queue.class || type == Deque.class) {
            return ArrayDeque::new;
        }
        if (type == Iterator.class || type == ListIterator.class) {
            return List::listIterator;
        }
        if (type == Enumeration.class) {
            return Collections::enumeration;
        }
        if (type == Stream.class) {
            return List::stream;
        }
        return type != Optional.class
                ? null
                : new Container() {
                    @Override
                    public Object of(List<Object> elements) {
                        return elements.stream().findFirst();
                    }

                    @Override
                    public int sizes() {
                        return 2;
                    }
                };
    }

    static boolean isFuture(Class<?> type) {
        return type == Future.class || type == CompletionStage.class || type == CompletableFuture.class;
    }

    @SuppressWarnings("FutureReturnValueIgnored") // It is a sample like any other.
    static Object future(@Nullable Object value) {
        return CompletableFuture.completedFuture(value);
    }

    static boolean isMap(Class<?> type) {
        return type == Map.class || type == HashMap.class || type == ConcurrentMap.class;
    }

    static Map<Object, Object> map(Class<?> type) {
        return type == ConcurrentMap.class ? new ConcurrentHashMap<>() : new LinkedHashMap<>();
    }

    static Object map(Class<?> type, @Nullable Object key, @Nullable Object value) {
        Map<Object, Object> map = map(type);
        if (key != null && value != null) {
            map.put(key, value);
        }
        return map;
    }
}
