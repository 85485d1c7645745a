package dev.proviso.processor.compile;

import dev.proviso.internal.graph.Operation;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.model.Subject;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;

/**
 * The methods that a grammar can name, and what is learnt of them by reading it. A grammar is compiled a second time
 * if what was learnt late changes the meaning of what came early.
 */
public final class Alphabet {
    final String title;
    final Set<String> fixed;

    /** The operations that some call names, rather than matches with a wildcard. */
    final BitSet named = new BitSet();

    /** The operations whose call and return are separate events. */
    final BitSet split = new BitSet();

    /** The methods whose own code a stub runs, though the grammar names them. */
    final BitSet inherited = new BitSet();

    boolean usesOther;

    private final Javac javac;
    private final List<Method> own;
    private final List<Method> operations = new ArrayList<>();
    private final IdentityHashMap<Method, Integer> numbers = new IdentityHashMap<>();
    private final Map<String, List<Method>> byName;
    private final Map<TypeElement, List<Method>> listeners = new HashMap<>();

    /** @param title what the methods belong to, for messages */
    public Alphabet(Javac javac, String title, List<Method> methods, Set<String> fixed) {
        this.javac = javac;
        this.title = title;
        this.fixed = fixed;
        own = methods;
        byName = methods.stream().collect(Collectors.groupingBy(Method::name));
        methods.forEach(this::numberOf);
    }

    List<Method> methods() {
        return own;
    }

    List<Method> named(String name) {
        return byName.getOrDefault(name, List.of());
    }

    List<Method> methodsOfListener(TypeElement listener) {
        return listeners.computeIfAbsent(
                listener,
                type ->
                        Subject.of(javac, (DeclaredType) javac.types().erasure(type.asType()), "", true)
                                .methods()
                                .stream()
                                .map(method -> method.ownedBy("", javac.binaryName(type), true))
                                .toList());
    }

    int numberOf(Method method) {
        return numbers.computeIfAbsent(method, added -> {
            operations.add(added);
            return operations.size() - 1;
        });
    }

    Method method(int operation) {
        return operations.get(operation);
    }

    public Operation[] operations() {
        return operations.stream()
                .map(method -> new Operation(
                        method.owner(),
                        method.element().getSimpleName().toString(),
                        method.element().getParameters().stream()
                                .map(parameter -> javac.runtimeName(parameter.asType()))
                                .collect(Collectors.joining(",")),
                        method.isVoid(),
                        method.callback(),
                        method.hasBody(),
                        inherited.get(numberOf(method))))
                .toArray(Operation[]::new);
    }
}
