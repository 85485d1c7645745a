package dev.proviso.processor.source;

import dev.proviso.internal.graph.GrammarFile;
import dev.proviso.internal.graph.Graph;
import dev.proviso.processor.model.Definition;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.TypeScope;
import dev.proviso.processor.syntax.Limits;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Parser;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Source;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.CharacterCodingException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import javax.annotation.processing.Filer;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.tools.StandardLocation;
import org.jspecify.annotations.Nullable;

/** Reads and parses the grammar of each type that is annotated with {@code @Interface}, once in a round. */
public final class Definitions implements Definition.Finder {
    /**
     * What came of reading one annotation.
     *
     * @param definition null if the annotation itself is wrong
     * @param fault what is wrong with it then
     */
    public record Read(@Nullable Definition definition, Problems problems, String fault) {}

    private static final class Refused extends Exception {
        private static final long serialVersionUID = 1;

        Refused(String message) {
            super(message);
        }
    }

    private final Javac javac;
    private final Filer filer;
    private final Sources sources;
    private final Map<TypeElement, Read> read = new HashMap<>();

    public Definitions(Javac javac, Filer filer, Sources sources) {
        this.javac = javac;
        this.filer = filer;
        this.sources = sources;
    }

    @Override
    public @Nullable Definition find(TypeElement declaration) {
        return !javac.grammarsOf(declaration).isEmpty() ? read(declaration).definition() : null;
    }

    public Read read(TypeElement declaration) {
        return read.computeIfAbsent(declaration, type -> {
            Problems problems = new Problems();
            try {
                return new Read(parse(type, problems), problems, "");
            } catch (Refused e) {
                return new Read(null, problems, Mistake.DECLARATION.format(String.valueOf(e.getMessage())));
            }
        });
    }

    private Definition parse(TypeElement declaration, Problems problems) throws Refused {
        List<TypeElement> owners = javac.grammarsOf(declaration);
        if (owners.size() > 1) {
            throw new Refused(
                    declaration.getSimpleName() + " inherits the grammars of " + owners + ". Give it one of its own.");
        }
        AnnotationMirror annotation =
                Javac.annotation(owners.get(0), Javac.INTERFACE).orElseThrow();
        if (!owners.get(0).equals(declaration)) {
            Source source =
                    sources.inline("extends " + owners.get(0).getQualifiedName() + " ;", owners.get(0), annotation);
            TypeScope scope = new TypeScope(javac, declaration, declaration);
            return new Definition(
                    declaration, declaration, Parser.parse(source, scope, problems, false), scope, List.of());
        }
        TypeElement subject = subjectOf(declaration, annotation);
        String inline = text(annotation, "grammar");
        String file = text(annotation, "file");
        if (inline.isEmpty() == file.isEmpty()) {
            throw new Refused("@Interface needs either grammar or file, and not both.");
        }
        List<Graph.Text> texts = new ArrayList<>();
        Source source = file.isEmpty()
                ? sources.inline(inline, declaration, annotation)
                : load(file, declaration, annotation, texts);
        if (file.isEmpty()) {
            texts.add(new Graph.Text(javac.binaryName(declaration), true, GrammarFile.checksum(inline)));
        }
        TypeScope scope = new TypeScope(javac, declaration, subject);
        return new Definition(declaration, subject, Parser.parse(source, scope, problems, false), scope, texts);
    }

    private static TypeElement subjectOf(TypeElement declaration, AnnotationMirror annotation) throws Refused {
        AnnotationValue of = Javac.attribute(annotation, "of");
        if (of == null || (of.getValue() instanceof TypeMirror unset && unset.getKind() == TypeKind.VOID)) {
            return declaration;
        }
        if (of.getValue() instanceof TypeMirror type && type.getKind() == TypeKind.DECLARED) {
            return Javac.elementOf(type);
        }
        throw new Refused("of must name an interface or a class.");
    }

    private static String text(AnnotationMirror annotation, String attribute) {
        AnnotationValue value = Javac.attribute(annotation, attribute);
        return value == null ? "" : value.getValue().toString();
    }

    private Source load(String file, TypeElement declaration, AnnotationMirror annotation, List<Graph.Text> texts)
            throws Refused {
        String folder = javac.packageOf(declaration).replace('.', '/');
        List<String> resources = file.startsWith("/") || folder.isEmpty()
                ? List.of(file.replaceFirst("^/", ""))
                : List.of(folder + "/" + file, file);
        for (String resource : resources) {
            for (StandardLocation location : List.of(StandardLocation.CLASS_OUTPUT, StandardLocation.CLASS_PATH)) {
                String text = contentOf(location, resource);
                if (text != null) {
                    texts.add(new Graph.Text(resource, false, GrammarFile.checksum(text)));
                    return sources.file(text, resource, declaration, annotation);
                }
            }
        }
        throw new Refused("There is no grammar file " + String.join(" or ", resources)
                + " on the class path. Put it under src/main/resources or src/test/resources.");
    }

    private @Nullable String contentOf(StandardLocation location, String resource) throws Refused {
        int mostBytes = 4 * Limits.CHARACTERS;
        try (InputStream in = filer.getResource(location, "", resource).openInputStream()) {
            byte[] bytes = in.readNBytes(mostBytes + 1);
            if (bytes.length > mostBytes) {
                throw new Refused(resource + " exceeds the limit of " + Limits.CHARACTERS + " characters.");
            }
            return GrammarFile.read(new ByteArrayInputStream(bytes));
        } catch (CharacterCodingException e) {
            throw new Refused(resource + " is not UTF-8. Save it in that encoding.");
        } catch (IOException | IllegalArgumentException absent) {
            return null;
        }
    }
}
