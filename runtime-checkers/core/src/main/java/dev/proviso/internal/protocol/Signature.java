package dev.proviso.internal.protocol;

import dev.proviso.internal.values.TypeUse;
import java.lang.reflect.GenericArrayType;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.lang.reflect.TypeVariable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/** One method, with the subject's type arguments filled in. */
public final class Signature {
    public final Method method;
    public final TypeUse[] parameters;
    public final TypeUse result;
    public final List<Class<?>> checkedExceptions = new ArrayList<>();

    /** Made once, as they are handed in on every call. */
    public final String sampledResult;

    public final String sampledArguments;
    public final String noArguments;
    public final String unnamed;
    public final String tolerated;
    public final String stubbedByMock;

    /** An abstract exception cannot be made, so it is left out. */
    public final boolean throwsAbstract;

    private final Map<Type, TypeUse> bindings;
    private final boolean generic;

    Signature(Class<?> subject, Method method, Map<Type, TypeUse> bindings) {
        this.method = method;
        this.bindings = bindings;
        method.trySetAccessible();
        generic = method.getTypeParameters().length > 0;
        Type[] declared = method.getGenericParameterTypes();
        parameters = new TypeUse[declared.length];
        for (int i = 0; i < declared.length; i++) {
            parameters[i] = TypeUse.of(declared[i], bindings);
        }
        result = TypeUse.of(method.getGenericReturnType(), bindings);
        for (Type thrown : method.getGenericExceptionTypes()) {
            Class<?> type = TypeUse.of(thrown, bindings).raw();
            if (!isUnchecked(type)
                    && !Modifier.isAbstract(type.getModifiers())
                    && !(thrown instanceof TypeVariable<?> && !bindings.containsKey(thrown))) {
                checkedExceptions.add(type);
            }
        }
        throwsAbstract =
                Arrays.stream(method.getExceptionTypes()).anyMatch(type -> Modifier.isAbstract(type.getModifiers()));
        String name = subject.getSimpleName() + "." + method.getName();
        sampledResult = "the result of " + name + " is sampled";
        sampledArguments = "the arguments of " + name + " are sampled";
        noArguments = name + " was left out where no sample of its arguments was allowed";
        tolerated = name + " has outcomes that are only tolerated, which were not explored";
        stubbedByMock = "Mockito answered " + name + ", so its other outcomes were left out";
        unnamed = name + " was called, which the grammar does not name";
    }

    static String parametersOf(Method method) {
        StringJoiner names = new StringJoiner(",");
        for (Class<?> parameter : method.getParameterTypes()) {
            names.add(parameter.getTypeName());
        }
        return names.toString();
    }

    private static boolean isUnchecked(Class<?> type) {
        return RuntimeException.class.isAssignableFrom(type) || Error.class.isAssignableFrom(type);
    }

    /** The result type of one call: in {@code <T> T find(Class<T> type)} it depends on the argument. */
    public TypeUse result(@Nullable Object[] arguments) {
        return result(arguments, false);
    }

    /**
     * As {@link #result(Object[])}.
     *
     * @param forSampling whether a variable that only the caller knows must have no samples, as any would be miscast
     */
    public TypeUse result(@Nullable Object[] arguments, boolean forSampling) {
        if (!generic) {
            return result;
        }
        Map<Type, TypeUse> known = new HashMap<>(bindings);
        Type[] declared = method.getGenericParameterTypes();
        for (int i = 0; i < declared.length; i++) {
            Object argument = arguments[i];
            if (argument instanceof Class<?> type
                    && declared[i] instanceof ParameterizedType token
                    && token.getRawType() == Class.class) {
                known.putIfAbsent(token.getActualTypeArguments()[0], TypeUse.of(type));
            } else if (argument != null && declared[i] instanceof TypeVariable<?>) {
                known.putIfAbsent(declared[i], TypeUse.of(argument.getClass()));
            } else if (argument instanceof Object[] && declared[i] instanceof GenericArrayType array) {
                known.putIfAbsent(
                        array.getGenericComponentType(),
                        TypeUse.of(argument.getClass().getComponentType()));
            }
        }
        for (Type variable : forSampling ? method.getTypeParameters() : new Type[0]) {
            known.putIfAbsent(variable, TypeUse.of(TypeUse.Unknown.class));
        }
        return TypeUse.of(method.getGenericReturnType(), known);
    }

    public boolean canThrow(Throwable thrown) {
        for (Class<?> declared : method.getExceptionTypes()) {
            if (declared.isInstance(thrown)) {
                return true;
            }
        }
        return isUnchecked(thrown.getClass());
    }

    boolean hasParameters(Class<?>[] types) {
        boolean same = types.length == parameters.length;
        for (int i = 0; same && i < types.length; i++) {
            same = types[i] == parameters[i].raw();
        }
        return same;
    }

    public @Nullable Object invoke(Object target, @Nullable Object[] arguments) throws Throwable {
        try {
            return method.invoke(target, arguments);
        } catch (InvocationTargetException e) {
            throw e.getCause();
        }
    }
}
