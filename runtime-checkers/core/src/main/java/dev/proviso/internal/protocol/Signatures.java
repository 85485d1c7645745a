package dev.proviso.internal.protocol;

import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Operation;
import dev.proviso.internal.values.TypeUse;
import java.lang.reflect.Method;
import java.lang.reflect.Type;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** The methods of one instantiation of a subject, each looked up when first needed. */
public final class Signatures {
    private final Protocol protocol;
    private final @Nullable TypeUse type;
    private final @Nullable Signature[] byOperation;
    private final Map<String, TypeUse> named = new ConcurrentHashMap<>();
    private volatile Class<?> @Nullable [] startParameters;

    Signatures(Protocol protocol, @Nullable TypeUse type) {
        this.protocol = protocol;
        this.type = type;
        byOperation = new Signature[protocol.graph.operations.length];
    }

    public Signature of(int operation) {
        Signature signature = byOperation[operation];
        if (signature == null) {
            signature = resolve(protocol.graph.operations[operation]);
            byOperation[operation] = signature;
        }
        return signature;
    }

    private Signature resolve(Operation operation) {
        TypeUse subject = type == null ? TypeUse.of(protocol.subject) : type;
        Map<Type, TypeUse> bindings = subject.bindings();
        TypeUse.of(protocol.subject).bindings().forEach(bindings::putIfAbsent);
        Class<?> owner = operation.callback() ? protocol.load(operation.owner()) : protocol.subject;
        if (operation.callback()) {
            bindListener(owner, bindings);
        }
        return new Signature(owner, find(owner, operation), bindings);
    }

    /** A listener's type arguments are those with which the subject accepts it, or else the subject's own. */
    private void bindListener(Class<?> listener, Map<Type, TypeUse> bindings) {
        if (type != null && type.arguments().size() == listener.getTypeParameters().length) {
            bindings.putAll(new TypeUse(listener, type.arguments()).bindings());
        }
        Arrays.stream(protocol.subject.getMethods())
                .sorted(Comparator.comparing(Method::toString))
                .flatMap(method -> Arrays.stream(method.getGenericParameterTypes()))
                .map(parameter -> TypeUse.of(parameter, bindings))
                .filter(parameter -> parameter.raw() == listener)
                .findFirst()
                .ifPresent(parameter -> bindings.putAll(parameter.bindings()));
    }

    private static Method find(Class<?> owner, Operation operation) {
        Method best = null;
        Method[] methods = owner.getMethods();
        for (Class<?> level = owner; best == null && level != null; level = level.getSuperclass()) {
            for (Method method : methods) {
                best = matches(method, operation) && isNarrower(method, best) ? method : best;
            }
            for (Method method : best == null ? level.getDeclaredMethods() : new Method[0]) {
                best = matches(method, operation) && isNarrower(method, best) ? method : best;
            }
        }
        if (best == null) {
            throw new IllegalStateException(owner.getName() + " no longer has " + operation.name() + "("
                    + operation.parameters() + "). Run: mvn clean test");
        }
        return best;
    }

    private static boolean isNarrower(Method method, @Nullable Method other) {
        return other == null || other.getReturnType().isAssignableFrom(method.getReturnType());
    }

    private static boolean matches(Method method, Operation operation) {
        return method.getName().equals(operation.name())
                && Signature.parametersOf(method).equals(operation.parameters());
    }

    /** The operation that a reflected method is, or overrides with narrower parameters; or {@link Graph#NONE}. */
    public int operationOf(Method method, boolean callback) {
        Operation[] operations = protocol.graph.operations;
        int overridden = Graph.NONE;
        for (int i = 0; i < operations.length; i++) {
            if (operations[i].callback() == callback && operations[i].name().equals(method.getName())) {
                Method known = of(i).method;
                if (!known.getDeclaringClass().isAssignableFrom(method.getDeclaringClass())
                        && !method.getDeclaringClass().isAssignableFrom(known.getDeclaringClass())
                        && callback) {
                    continue;
                }
                if (matches(method, operations[i])) {
                    return i;
                }
                overridden = of(i).hasParameters(method.getParameterTypes()) ? i : overridden;
            }
        }
        return overridden;
    }

    public List<TypeUse> typeArguments() {
        return type == null ? List.of() : type.arguments();
    }

    public Class<?>[] startParameters() {
        Class<?>[] known = startParameters;
        if (known == null) {
            String names = protocol.graph.rules[protocol.graph.roots.aspects()[0]].parameters();
            known = Arrays.stream(names.split(","))
                    .filter(name -> !name.isEmpty())
                    .map(protocol::load)
                    .toArray(Class<?>[]::new);
            startParameters = known;
        }
        return known;
    }

    /** A class that the grammar names. */
    public TypeUse named(String typeName) {
        TypeUse known = named.get(typeName);
        if (known == null) {
            String[] parts = typeName.split("#", -1);
            known = TypeUse.of(protocol.load(parts[0]));
            TypeUse actual = parts.length > 1 && type != null ? type.argument(Integer.parseInt(parts[1])) : known;
            known = known.raw().isAssignableFrom(actual.raw()) ? actual : known;
            named.put(typeName, known);
        }
        return known;
    }
}
