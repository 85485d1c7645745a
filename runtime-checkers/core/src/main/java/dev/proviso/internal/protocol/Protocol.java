package dev.proviso.internal.protocol;

import dev.proviso.internal.code.Handler;
import dev.proviso.internal.code.SnippetContext;
import dev.proviso.internal.code.Snippets;
import dev.proviso.internal.graph.Event;
import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Pattern;
import dev.proviso.internal.graph.TableReader;
import dev.proviso.internal.values.TypeUse;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** A compiled grammar with the means to stand in for its subject and to call one. The processor writes subclasses. */
public abstract class Protocol {
    final Class<?> declaration;
    public final Class<?> subject;
    public final Graph graph;

    private final Signatures rawSignatures;
    private final Map<TypeUse, Signatures> signatures = new ConcurrentHashMap<>();
    private @Nullable Lineage lineage;

    /** @param table the compiled grammar, in pieces that each fit a class file constant */
    protected Protocol(Class<?> declaration, Class<?> subject, String... table) {
        this(declaration, subject, TableReader.read(String.join("", table)));
    }

    Protocol(Class<?> declaration, Class<?> subject, Graph graph) {
        this.declaration = declaration;
        this.subject = subject;
        this.graph = graph;
        rawSignatures = new Signatures(this, null);
    }

    /** Called by a generated class as it is initialised, which spares the first stub any reflection. */
    protected static void register(Protocol protocol) {
        Protocols.register(protocol);
    }

    /** An argument for the constructor of a class that is stubbed. */
    protected static @Nullable Object constructorArgument(Class<?> type) {
        return Inert.valueOf(TypeUse.of(type));
    }

    /** A stand-in for a class has no handler until the constructor of that class is done. */
    protected static Handler orConstructing(@Nullable Handler handler) {
        return handler != null ? handler : StandIns.constructing();
    }

    protected Object newStandIn(Handler handler) throws Throwable {
        throw new UnsupportedOperationException();
    }

    /** The stand-in class, if the subject is a class and so has constructors that may have to be bypassed. */
    protected @Nullable Class<?> standInClass() {
        return null;
    }

    /** Null when the grammar has no Java in it. */
    public @Nullable Snippets<?> newSnippets(SnippetContext context) throws Exception {
        return null;
    }

    /** Calls a real object. Generated code handles the methods that it has access to, and leaves the rest to this. */
    public @Nullable Object invoke(Object target, int operation, @Nullable Object[] arguments) throws Throwable {
        return rawSignatures.of(operation).invoke(target, arguments);
    }

    /** The subject as messages name it. */
    public final String title() {
        return subject.getSimpleName();
    }

    /**
     * The subject's methods.
     *
     * @param type the subject with its type arguments, where they are known
     */
    public final Signatures signatures(@Nullable TypeUse type) {
        if (type == null || type.arguments().isEmpty() || !type.raw().isAssignableFrom(subject)) {
            return rawSignatures;
        }
        return signatures.computeIfAbsent(type, key -> new Signatures(this, key));
    }

    /** The protocols that an event puts its result or its arguments under. */
    public final List<Protocol> childrenOf(Event event) {
        List<Protocol> children = new ArrayList<>();
        for (Pattern pattern : event.patterns()) {
            if (pattern.child() != null) {
                children.add(Protocols.of(load(pattern.child().protocol())));
            }
        }
        return children;
    }

    public final List<Protocol> withDescendants() {
        return lineage().protocols();
    }

    public final List<Class<?>> listenerTypes() {
        return lineage().listenerTypes();
    }

    public final boolean isEndless() {
        return lineage().endless();
    }

    private Lineage lineage() {
        Lineage known = lineage;
        if (known == null) {
            known = Lineage.of(this);
            lineage = known;
        }
        return known;
    }

    Class<?> load(String typeName) {
        return TypeUse.load(typeName, getClass().getClassLoader());
    }
}
