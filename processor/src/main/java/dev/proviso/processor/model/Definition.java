package dev.proviso.processor.model;

import dev.proviso.internal.graph.Graph;
import dev.proviso.processor.syntax.Syntax.Grammar;
import java.util.List;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * A grammar that has been read and parsed, with what its names mean.
 *
 * @param declaration the annotated type, or the test class of a sequence
 * @param subject null for a sequence
 * @param texts where its text is; none for a sequence
 */
public record Definition(
        TypeElement declaration,
        @Nullable TypeElement subject,
        Grammar grammar,
        TypeScope scope,
        List<Graph.Text> texts) {

    /** Finds the definitions that a grammar refers to. */
    public interface Finder {
        /** Null if the type has no grammar, or none that can be read. */
        @Nullable
        Definition find(TypeElement declaration);
    }
}
