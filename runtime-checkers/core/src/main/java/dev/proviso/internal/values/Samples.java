package dev.proviso.internal.values;

import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Modifier;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Makes a few values of a type about which nothing more is known. None is null. */
public final class Samples {
    /** What sampling needs from the protocol that asks for it. */
    public interface Context {
        /** The test's own samples for a type, if it gave any. */
        @Nullable
        Source replaced(Class<?> type);

        /** Whether {@link #standIn} can make one. */
        boolean hasStandIn(Class<?> type);

        Object standIn(TypeUse type);
    }

    private static final int VARIANTS = 3;
    private static final int DEEPEST = 4;

    private final Context context;
    private final boolean extremes;

    /** @param extremes whether to add the ends of each numeric type, as suits arguments more than results */
    public Samples(Context context, boolean extremes) {
        this.context = context;
        this.extremes = extremes;
    }

    /** Empty when no value of the type can be made. */
    public Source of(TypeUse type) {
        return of(type, 0);
    }

    private Source of(TypeUse type, int depth) {
        Class<?> raw = type.raw();
        Source known = context.replaced(raw);
        known = known != null ? known : JdkSamples.simple(raw, extremes && depth == 0);
        if (known != null) {
            return known;
        }
        if (raw.isEnum()) {
            return Source.of(Arrays.asList(raw.getEnumConstants()), raw != TypeUse.Unknown.class);
        }
        if (depth > DEEPEST) {
            return Source.samples();
        }
        if (raw.isArray() && raw.getComponentType() == TypeUse.Unknown.class) {
            return Source.samples();
        }
        if (raw.isArray()) {
            return containers(type, depth, elements -> array(raw.getComponentType(), elements));
        }
        JdkSamples.Container container = JdkSamples.container(raw);
        if (container != null) {
            return containers(type, depth, container);
        }
        if (JdkSamples.isFuture(raw)) {
            Source values = of(type.argument(0), depth + 1);
            return Source.fresh(variants(values), i -> JdkSamples.future(values.get(i)));
        }
        if (JdkSamples.isMap(raw)) {
            Source keys = of(type.argument(0), depth + 1);
            Source values = of(type.argument(1), depth + 1);
            return Source.fresh(
                    keys.size == 0 || values.size == 0 ? 1 : 2,
                    i -> i == 0 ? JdkSamples.map(raw) : JdkSamples.map(raw, keys.get(0), values.get(0)));
        }
        if (raw.isSealed() && Modifier.isAbstract(raw.getModifiers())) {
            List<Source> kinds = Arrays.stream(raw.getPermittedSubclasses())
                    .map(kind -> of(TypeUse.of(kind), depth + 1))
                    .filter(source -> source.size > 0)
                    .toList();
            return Source.fresh(kinds.size(), i -> kinds.get(i).get(0));
        }
        return context.hasStandIn(raw) ? Source.fresh(1, i -> context.standIn(type)) : constructed(type, depth);
    }

    private Source containers(TypeUse type, int depth, JdkSamples.Container container) {
        Source elements = of(type.argument(0), depth + 1);
        return Source.fresh(elements.size == 0 ? 1 : container.sizes(), size -> {
            List<Object> contents = new ArrayList<>();
            for (int i = 0; i < size; i++) {
                Object element = elements.get(i % elements.size);
                if (element != null) {
                    contents.add(element);
                }
            }
            return container.of(contents);
        });
    }

    private static Object array(Class<?> component, List<Object> elements) {
        Object array = Array.newInstance(component, elements.size());
        for (int i = 0; i < elements.size(); i++) {
            Array.set(array, i, elements.get(i));
        }
        return array;
    }

    /** Tries constructors, the one with the fewest parameters first, and keeps the variants that one accepts. */
    private Source constructed(TypeUse type, int depth) {
        Class<?> raw = type.raw();
        // A JDK constructor with arguments may open a file or a socket.
        boolean takesArguments = Throwable.class.isAssignableFrom(raw)
                || (raw.getClassLoader() != null && raw.getClassLoader() != ClassLoader.getPlatformClassLoader());
        Constructor<?>[] constructors =
                Modifier.isAbstract(raw.getModifiers()) ? new Constructor<?>[0] : raw.getDeclaredConstructors();
        Arrays.sort(
                constructors,
                Comparator.<Constructor<?>>comparingInt(Constructor::getParameterCount)
                        .thenComparing(Constructor::toString));
        Map<Type, TypeUse> bindings = type.bindings();
        for (Constructor<?> constructor : constructors) {
            if (Modifier.isPrivate(constructor.getModifiers()) && !raw.isRecord()) {
                continue;
            }
            if ((takesArguments || constructor.getParameterCount() == 0) && constructor.trySetAccessible()) {
                List<Source> parameters = Arrays.stream(constructor.getParameters())
                        .map(parameter -> of(TypeUse.of(parameter.getParameterizedType(), bindings), depth + 1))
                        .toList();
                List<Object> made = instances(constructor, parameters);
                if (!made.isEmpty()) {
                    return Source.of(made, false);
                }
            }
        }
        return Source.samples();
    }

    private static List<Object> instances(Constructor<?> constructor, List<Source> parameters) {
        List<Object> made = new ArrayList<>();
        if (parameters.stream().anyMatch(source -> source.size == 0)) {
            return made;
        }
        int variants = parameters.stream().mapToInt(Samples::variants).max().orElse(1);
        for (int variant = 0; variant < variants; variant++) {
            @Nullable Object[] arguments = new Object[parameters.size()];
            for (int i = 0; i < arguments.length; i++) {
                arguments[i] = parameters.get(i).get(Math.min(variant, parameters.get(i).size - 1));
            }
            try {
                made.add(constructor.newInstance(arguments));
            } catch (ReflectiveOperationException | IllegalArgumentException refused) {
                // The constructor validates its arguments; another variant may suit it.
            }
        }
        return made;
    }

    private static int variants(Source source) {
        return (int) Math.min(source.size, VARIANTS);
    }

    /** More values of a numeric type, for when a condition rejects the usual ones. */
    public static Source ladder(Class<?> type) {
        List<@Nullable Object> ladder = new ArrayList<>();
        for (long magnitude = 1; magnitude <= 1_000_000_000_000L; magnitude *= 10) {
            for (long step = 1; step <= 9; step++) {
                for (long value : new long[] {step * magnitude, step * magnitude + 1, -step * magnitude}) {
                    Object converted = Values.convert(value, type);
                    if (Values.fits(converted, type) && !ladder.contains(converted)) {
                        ladder.add(converted);
                    }
                }
            }
        }
        return Source.of(ladder, false);
    }
}
