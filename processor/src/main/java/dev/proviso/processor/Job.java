package dev.proviso.processor;

import dev.proviso.internal.graph.Graph;
import dev.proviso.processor.compile.Compiled;
import dev.proviso.processor.generate.Names;
import dev.proviso.processor.generate.SnippetClass;
import dev.proviso.processor.model.Subject;
import dev.proviso.processor.syntax.Problems;
import javax.lang.model.element.TypeElement;
import org.jspecify.annotations.Nullable;

/**
 * One protocol between being compiled and being written.
 *
 * @param subject null for a sequence
 * @param snippets null if there is no Java to hold
 */
record Job(
        Names names,
        TypeElement declaration,
        @Nullable Subject subject,
        Graph graph,
        @Nullable SnippetClass snippets,
        Problems problems) {

    static Job of(
            Names names, TypeElement declaration, @Nullable Subject subject, Compiled compiled, Problems problems) {
        return new Job(
                names,
                declaration,
                subject,
                compiled.graph(),
                compiled.hasJava() ? new SnippetClass(names, compiled) : null,
                problems);
    }
}
