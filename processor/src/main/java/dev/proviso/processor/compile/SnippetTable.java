package dev.proviso.processor.compile;

import dev.proviso.processor.compile.Snippet.Role;
import dev.proviso.processor.syntax.JavaText;
import dev.proviso.processor.syntax.Limits;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Span;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Numbers a grammar's Java. The same text on the same variables is one snippet, and so one effect. */
public final class SnippetTable {
    /** A method that checks and converts the arguments for rules with these parameters. */
    public record Packer(String name, List<Variable> parameters) {}

    private final List<Snippet> snippets = new ArrayList<>();
    private final Map<String, Snippet> byText = new HashMap<>();
    private final Map<String, Packer> packers = new LinkedHashMap<>();
    private final Problems problems;

    SnippetTable(Problems problems) {
        this.problems = problems;
    }

    public List<Snippet> all() {
        return snippets;
    }

    public List<Packer> packers() {
        return List.copyOf(packers.values());
    }

    int guard(Span condition, List<Variable> scope) {
        return add(Role.GUARD, Code.of("boolean"), Code.of(condition), condition, scope)
                .number();
    }

    Snippet action(Code statements, Span origin, List<Variable> scope) {
        return add(Role.ACTION, Code.of("void"), statements, origin, scope);
    }

    int value(Object type, Code expression, Span origin, List<Variable> scope) {
        return add(Role.VALUE, Code.of(type), expression, origin, scope).number();
    }

    int arguments(String rule, List<Variable> parameters, List<Span> arguments, Span origin, List<Variable> scope) {
        String types =
                Code.join(parameters.stream().map(Variable::declared).toList()).text();
        Packer packer = packers.computeIfAbsent(
                types, key -> new Packer("argumentsFor" + rule.replace('.', '_') + packers.size(), parameters));
        return value("Object[]", Code.of(packer.name() + "(", Code.join(arguments), ")"), origin, scope);
    }

    private Snippet add(Role role, Code type, Code body, Span origin, List<Variable> scope) {
        Set<String> mentioned = new HashSet<>();
        for (Code.Piece piece : body.pieces()) {
            Span java = piece.origin();
            if (java == null) {
                mentioned.add(piece.text());
                continue;
            }
            if (role != Role.ACTION && piece.text().length() > Limits.EXPRESSION_CHARACTERS) {
                problems.add(java, Mistake.LIMIT, "This expression", Limits.EXPRESSION_CHARACTERS + " characters");
            }
            JavaText.names(java).stream()
                    .filter(name -> !JavaText.isMember(name, java))
                    .forEach(name -> mentioned.add(name.text()));
        }
        List<Variable> used = new ArrayList<>();
        StringBuilder key = new StringBuilder(role + " " + type.text() + " " + withoutLayout(body.text()));
        for (int i = scope.size() - 1; i >= 0; i--) {
            Variable variable = scope.get(i);
            // A later binding of a name hides an earlier one.
            if (mentioned.remove(variable.name())) {
                used.add(0, variable);
                key.append('\0')
                        .append(variable.declared().text())
                        .append(variable.name())
                        .append(variable.slot());
            }
        }
        return byText.computeIfAbsent(key.toString(), unused -> {
            if (snippets.size() == Limits.SNIPPETS) {
                problems.add(origin, Mistake.LIMIT, "The Java in this grammar", Limits.SNIPPETS + " distinct pieces");
            }
            snippets.add(new Snippet(snippets.size(), role, type, body, used, scope, origin));
            return snippets.get(snippets.size() - 1);
        });
    }

    /** Keeps only the spaces that part two words or two signs. */
    private static String withoutLayout(String java) {
        StringBuilder tokens = new StringBuilder();
        boolean gap = false;
        for (int at = 0; at < java.length(); ) {
            int comment = JavaText.afterComment(java, at);
            char c = java.charAt(at);
            int end = Math.max(at + 1, Math.max(comment, JavaText.afterLiteral(java, at)));
            boolean layout = comment > at || Character.isWhitespace(c);
            if (!layout && gap && !tokens.isEmpty()) {
                char last = tokens.charAt(tokens.length() - 1);
                boolean joins = (Character.isJavaIdentifierPart(last) && Character.isJavaIdentifierPart(c))
                        || (last == c && "+-".indexOf(c) >= 0);
                tokens.append(joins ? " " : "");
            }
            tokens.append(java, at, layout ? at : end);
            gap = layout;
            at = end;
        }
        return tokens.toString();
    }
}
