package dev.proviso.processor.compile;

import dev.proviso.internal.graph.Graph;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.TypeElement;

/**
 * A grammar, ready to be written out.
 *
 * @param startParameters in scope everywhere, as fields
 * @param children the protocols that it names with {@code new}
 */
public record Compiled(
        Graph graph,
        Lineage lineage,
        SnippetTable snippets,
        List<Variable> startParameters,
        Set<TypeElement> children) {

    public boolean hasJava() {
        return !snippets.all().isEmpty()
                || !lineage.all(grammar -> grammar.state()).isEmpty()
                || !lineage.all(grammar -> grammar.imports()).isEmpty();
    }
}
