package dev.proviso.internal.graph;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Writes a graph as the text that generated code carries: a row per line, fields ended by tabs. As a string, a grammar
 * costs the Java compiler the same whatever its size. {@link TableReader} is the mirror image of this class.
 */
public final class TableWriter {
    private final StringBuilder table = new StringBuilder();

    private TableWriter() {}

    public static String write(Graph graph) {
        TableWriter out = new TableWriter();
        out.put(TableReader.VERSION, graph.operations.length, graph.rules.length, graph.nodes.length);
        out.put(graph.roots.aspects());
        out.row(graph.roots.anytime(), graph.roots.misuse(), graph.roots.ended());
        for (Operation operation : graph.operations) {
            out.row(
                    operation.owner(),
                    operation.name(),
                    operation.parameters(),
                    operation.isVoid(),
                    operation.callback(),
                    operation.hasBody(),
                    operation.inherited());
        }
        for (Rule rule : graph.rules) {
            out.row(rule.name(), rule.start(), rule.parameters());
        }
        for (Node node : graph.nodes) {
            out.node(node);
        }
        out.row(graph.productions.size(), graph.texts.size());
        graph.productions.forEach(production -> out.row(production.marker(), production.text()));
        graph.texts.forEach(text -> out.row(text.where(), text.inline(), text.checksum()));
        return out.table.toString();
    }

    private void node(Node node) {
        put(node.kind, node.rule, node.scope, node.place);
        put(Arrays.stream(node.successors()).mapToInt(successor -> successor.id).toArray());
        if (node.event != null) {
            event(node.event);
        } else if (node.link != null) {
            put(node.link.getter(), node.link.setter());
            pattern(node.link.value());
            put(node.link.type(), node.link.text());
        } else if (!node.forks()) {
            put(node.snippet, node.callee);
            put(node.reads);
        }
        row();
    }

    private void event(Event event) {
        put(event.symbols());
        put(event.receiver() != null);
        if (event.receiver() != null) {
            pattern(event.receiver());
        }
        Pattern[] arguments = event.arguments();
        put(arguments == null ? Graph.NONE : arguments.length);
        for (int i = 0; arguments != null && i < arguments.length; i++) {
            pattern(arguments[i]);
        }
        put(event.spread(), event.ending());
        pattern(event.result());
        put(event.thrown(), event.exception(), event.fills().length);
        for (Fill fill : event.fills()) {
            put(fill.array(), fill.offset(), fill.content());
        }
        put(event.ensure(), event.untried(), event.tolerated(), event.call(), event.outcome());
    }

    private void pattern(Pattern pattern) {
        put(!pattern.equals(Pattern.ANY));
        if (pattern.equals(Pattern.ANY)) {
            return;
        }
        put(pattern.name(), pattern.slot(), pattern.type(), pattern.equal());
        domain(pattern.in());
        put(pattern.where());
        domain(pattern.samples());
        Child child = pattern.child();
        put(pattern.shape(), pattern.fresh(), child != null);
        if (child != null) {
            put(child.protocol(), child.arguments(), child.owned());
        }
    }

    private void domain(@Nullable Domain domain) {
        put(domain != null);
        if (domain != null) {
            put(domain.first(), domain.last());
        }
    }

    private void put(int[] numbers) {
        put(numbers.length);
        Arrays.stream(numbers).forEach(this::put);
    }

    private void put(Object... fields) {
        for (Object field : fields) {
            String text = field instanceof Boolean flag ? (flag ? "y" : "n") : field.toString();
            table.append(text.replace('\t', ' ').replace('\n', ' ')).append('\t');
        }
    }

    private void row(Object... fields) {
        put(fields);
        table.setCharAt(table.length() - 1, '\n');
    }
}
