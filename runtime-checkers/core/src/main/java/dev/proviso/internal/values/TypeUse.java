package dev.proviso.internal.values;

import java.lang.reflect.Array;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.lang.reflect.WildcardType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A type with its variables replaced, so that a {@code Supplier<Order>} is sampled with orders.
 *
 * @param arguments empty for a raw type; for an array, its component
 */
public record TypeUse(Class<?> raw, List<TypeUse> arguments) {
    private static final List<Class<?>> PRIMITIVES = List.of(
            int.class, long.class, boolean.class, byte.class, char.class, short.class, float.class, double.class);

    /** Stands for a type that cannot be known, and has no instances. */
    public enum Unknown {}

    public static TypeUse of(Class<?> raw) {
        return new TypeUse(raw, raw.isArray() ? List.of(of(raw.getComponentType())) : List.of());
    }

    /** A variable with no binding becomes its erased bound. */
    public static TypeUse of(Type type, Map<Type, TypeUse> bindings) {
        if (type instanceof Class<?> raw) {
            return of(raw);
        }
        if (type instanceof ParameterizedType parameterized) {
            List<TypeUse> arguments = new ArrayList<>();
            for (Type argument : parameterized.getActualTypeArguments()) {
                arguments.add(of(argument, bindings));
            }
            return new TypeUse((Class<?>) parameterized.getRawType(), arguments);
        }
        if (type instanceof GenericArrayType array) {
            TypeUse component = of(array.getGenericComponentType(), bindings);
            return new TypeUse(component.raw().arrayType(), List.of(component));
        }
        if (type instanceof WildcardType wildcard) {
            Type[] lower = wildcard.getLowerBounds();
            return of(lower.length > 0 ? lower[0] : wildcard.getUpperBounds()[0], bindings);
        }
        Type bound = ((TypeVariable<?>) type).getBounds()[0];
        TypeUse erased = of(bound instanceof ParameterizedType generic ? generic.getRawType() : bound, bindings);
        TypeUse actual = bindings.get(type);
        return actual != null && (actual.raw() == Unknown.class || erased.raw().isAssignableFrom(actual.raw()))
                ? actual
                : erased;
    }

    /** Loads a class by the name that {@link Class#getTypeName} gives. */
    public static Class<?> load(String name, @Nullable ClassLoader loader) {
        if (name.endsWith("[]")) {
            return load(name.substring(0, name.length() - 2), loader).arrayType();
        }
        for (Class<?> primitive : PRIMITIVES) {
            if (primitive.getName().equals(name)) {
                return primitive;
            }
        }
        try {
            return Class.forName(name, false, loader);
        } catch (ClassNotFoundException e) {
            throw new TypeNotPresentException(name, e);
        }
    }

    public TypeUse argument(int index) {
        return index < arguments.size() ? arguments.get(index) : of(Object.class);
    }

    /** What each type variable of this type and of its supertypes stands for. */
    public Map<Type, TypeUse> bindings() {
        Map<Type, TypeUse> bindings = new HashMap<>();
        collect(bindings);
        return bindings;
    }

    private void collect(Map<Type, TypeUse> bindings) {
        TypeVariable<?>[] variables = raw.getTypeParameters();
        for (int i = 0; i < Math.min(variables.length, arguments.size()); i++) {
            bindings.put(variables[i], arguments.get(i));
        }
        if (raw.getGenericSuperclass() != null) {
            of(raw.getGenericSuperclass(), bindings).collect(bindings);
        }
        for (Type supertype : raw.getGenericInterfaces()) {
            of(supertype, bindings).collect(bindings);
        }
    }

    /** Zero, false or null. */
    public static @Nullable Object zero(Class<?> type) {
        return type == void.class ? null : Array.get(Array.newInstance(type, 1), 0);
    }
}
