package dev.proviso.internal.protocol;

import dev.proviso.annotations.Interface;
import dev.proviso.internal.graph.GeneratedNames;
import dev.proviso.internal.graph.GrammarFile;
import dev.proviso.internal.graph.Graph;
import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.Collections;
import java.util.Map;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;

/** Finds the protocol of a type: the generated one, or for an interface with no grammar one that allows anything. */
public final class Protocols {
    private static final Map<Class<?>, Protocol> REGISTERED = Collections.synchronizedMap(new WeakHashMap<>());

    private static final ClassValue<Protocol> BY_TYPE = new ClassValue<>() {
        @Override
        protected Protocol computeValue(Class<?> type) {
            return find(type);
        }
    };

    private Protocols() {}

    /**
     * The protocol of a type.
     *
     * @throws IllegalArgumentException if the type has no protocol and cannot be given one
     */
    public static Protocol of(Class<?> type) {
        return BY_TYPE.get(type);
    }

    /** Whether an interface has a grammar for its own methods, or inherits one. */
    public static boolean describesItself(Class<?> type) {
        Interface annotation = type.getAnnotation(Interface.class);
        return annotation != null
                ? annotation.of() == void.class
                : Arrays.stream(type.getInterfaces()).anyMatch(Protocols::describesItself);
    }

    static void register(Protocol protocol) {
        REGISTERED.put(protocol.getClass(), protocol);
    }

    private static Protocol find(Class<?> type) {
        Protocol protocol = generated(GeneratedNames.beside(type.getName()), type.getClassLoader());
        if (protocol == null) {
            protocol = generated(
                    GeneratedNames.apart(type.getName()), Thread.currentThread().getContextClassLoader());
        }
        if (protocol != null && protocol.declaration == type) {
            for (Graph.Text text : protocol.graph.texts) {
                requireUnchanged(text, protocol);
            }
            return protocol;
        }
        if (Modifier.isFinal(type.getModifiers()) || type.isSealed()) {
            throw Mistaken.use(type.getName() + " is final or sealed, so nothing can stand in for it.");
        }
        if (type.isInterface() && !type.isAnnotationPresent(Interface.class) && !describesItself(type)) {
            return ProxyProtocol.of(type);
        }
        throw notGenerated(type.getName());
    }

    /** The protocol that the processor made of a test's {@code @Sequence}. */
    public static Protocol ofSequence(Class<?> testClass, String method, int index) {
        String name = GeneratedNames.beside(GeneratedNames.sequence(testClass.getName(), method, index));
        Protocol protocol = generated(name, testClass.getClassLoader());
        if (protocol == null) {
            throw notGenerated("the sequence in " + testClass.getName());
        }
        return protocol;
    }

    private static IllegalArgumentException notGenerated(String what) {
        return Mistaken.use("Nothing was generated for " + what + ". Add proviso-processor to the"
                + " compiler's annotationProcessorPaths, name the type in an annotation or a class literal of the"
                + " tests, and run: mvn clean test");
    }

    private static @Nullable Protocol generated(String name, @Nullable ClassLoader loader) {
        try {
            return REGISTERED.get(Class.forName(name, true, loader));
        } catch (ClassNotFoundException e) {
            return null;
        }
    }

    /** Maven does not recompile when only a resource has changed, nor an IDE the tests when only an annotation has. */
    private static void requireUnchanged(Graph.Text text, Protocol protocol) {
        String now = text.inline() ? inlineGrammar(protocol.load(text.where())) : fileGrammar(text.where(), protocol);
        if (now == null || GrammarFile.checksum(now) != text.checksum()) {
            throw Mistaken.use((text.inline() ? "The grammar of " : "") + text.where()
                    + (now == null ? " is gone" : " has changed")
                    + " since its stub was generated. Run: mvn clean test");
        }
    }

    private static @Nullable String inlineGrammar(Class<?> declaration) {
        Interface annotation = declaration.getAnnotation(Interface.class);
        return annotation == null ? null : annotation.grammar();
    }

    private static @Nullable String fileGrammar(String resource, Protocol protocol) {
        try (InputStream in = protocol.getClass().getClassLoader().getResourceAsStream(resource)) {
            return in == null ? null : GrammarFile.read(in);
        } catch (IOException e) {
            throw Mistaken.use(resource + " cannot be read as UTF-8: " + e, e);
        }
    }
}
