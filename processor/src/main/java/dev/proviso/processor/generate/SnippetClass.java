package dev.proviso.processor.generate;

import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeVariableName;
import dev.proviso.internal.code.SnippetContext;
import dev.proviso.internal.code.Snippets;
import dev.proviso.processor.compile.Code;
import dev.proviso.processor.compile.Compiled;
import dev.proviso.processor.compile.Snippet;
import dev.proviso.processor.compile.SnippetTable.Packer;
import dev.proviso.processor.compile.Variable;
import dev.proviso.processor.model.Definition;
import dev.proviso.processor.model.TypeScope;
import dev.proviso.processor.syntax.JavaText;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Syntax.Grammar;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import org.jspecify.annotations.Nullable;

/**
 * The source of the class that holds a grammar's Java. It is mostly the author's own text, so it is written as text, with
 * a map from each offset back to the grammar.
 */
public final class SnippetClass {
    /** A method of more cases than this would be too large for the JIT compiler. */
    static final int CASES_PER_METHOD = 100;

    /** @param exact whether the text here is the span's own, so that offsets carry over */
    private record Origin(Span span, boolean exact) {}

    public final Names names;
    public final Compiled compiled;
    private final StringBuilder text = new StringBuilder();
    private final TreeMap<Integer, Origin> origins = new TreeMap<>();
    private final TreeMap<Integer, Snippet> snippets = new TreeMap<>();

    private final int endOfMembers;

    public SnippetClass(Names names, Compiled compiled) {
        this.names = names;
        this.compiled = compiled;
        header();
        members();
        endOfMembers = text.length();
        dispatch();
        text.append("}\n");
    }

    public String text() {
        return text.toString();
    }

    /** With the same offsets, but without the dispatch, which holds nothing of the author's to check. */
    public String textToCheck() {
        return text.substring(0, endOfMembers)
                + "public Object runSnippet(int snippet, Object[] variables) { return null; } }";
    }

    /** The place in the grammar that an offset in the source came from. */
    public Span originOf(int offset) {
        Map.Entry<Integer, Origin> entry = origins.floorEntry(offset);
        if (entry == null) {
            return compiled.lineage().own().grammar().source().span(0, 0);
        }
        Span span = entry.getValue().span();
        return entry.getValue().exact()
                ? span.from(Math.min(
                        offset - entry.getKey(),
                        Math.max(0, span.text().stripTrailing().length() - 1)))
                : span;
    }

    public @Nullable Snippet snippetAt(int offset) {
        Map.Entry<Integer, Snippet> entry = snippets.floorEntry(offset);
        return entry == null ? null : entry.getValue();
    }

    private void header() {
        text.append("// ").append(names.banner()).append('\n');
        if (!names.packageName().isEmpty()) {
            text.append("package ").append(names.packageName()).append(";\n");
        }
        text.append('\n');
        for (Definition definition : compiled.lineage().definitions()) {
            String other = definition.scope().packageName();
            if (!other.equals(names.packageName()) && !other.isEmpty()) {
                text.append("import ").append(other).append(".*;\n");
            }
            for (Span declaration : definition.grammar().imports()) {
                copy(declaration);
                text.append('\n');
            }
        }
        TypeElement subject = compiled.lineage().own().subject();
        text.append(text.charAt(text.length() - 2) == '\n' ? "" : "\n").append(Names.SUPPRESSED_AS_SOURCE);
        text.append("\nfinal class ").append(names.snippets().simpleName());
        text.append(subject == null ? "" : typeParameters(subject.getTypeParameters()));
        text.append("\n        extends ").append(Snippets.class.getName());
        text.append('<')
                .append(subject == null ? "Object" : TypeName.get(subject.asType()))
                .append("> {\n");
    }

    /** As in a declaration, with bounds. */
    public static String typeParameters(List<? extends TypeParameterElement> parameters) {
        return parameters.isEmpty()
                ? ""
                : parameters.stream()
                        .map(TypeVariableName::get)
                        .map(variable -> variable.name()
                                + (variable.bounds().isEmpty() ? "" : " extends ")
                                + variable.bounds().stream()
                                        .map(TypeName::toString)
                                        .collect(Collectors.joining(" & ")))
                        .collect(Collectors.joining(", ", "<", ">"));
    }

    private void members() {
        for (Variable parameter : compiled.startParameters()) {
            write("    final ", parameter.declared(), " " + parameter.name() + " = (", parameter.declared());
            text.append(") startArgument(").append(parameter.slot()).append(");\n");
        }
        for (Span state : compiled.lineage().all(Grammar::state)) {
            write("    ", trimmed(state), "\n");
        }
        text.append("\n    ").append(names.snippets().simpleName()).append('(').append(SnippetContext.class.getName());
        text.append(" context) throws Exception {\n        super(context);\n    }\n");
        for (Packer packer : compiled.snippets().packers()) {
            write("\n    private Object[] " + packer.name() + "(", parameters(packer.parameters()), ") {\n");
            text.append("        return new Object[] {");
            text.append(packer.parameters().stream().map(Variable::name).collect(Collectors.joining(", ")));
            text.append("};\n    }\n");
        }
        compiled.snippets().all().forEach(this::method);
    }

    private void method(Snippet snippet) {
        snippets.put(text.length(), snippet);
        origins.put(text.length(), new Origin(snippet.origin(), false));
        write("\n    private ", snippet.type(), " " + nameOf(snippet) + "(", parameters(snippet.variables()));
        text.append(") throws Exception {\n        ");
        origins.put(text.length(), new Origin(trimmed(snippet.origin()), false));
        boolean action = snippet.role() == Snippet.Role.ACTION;
        write(action ? "" : "return ", snippet.body(), action ? "" : ";", "\n    }\n");
    }

    private static Code parameters(List<Variable> variables) {
        return Code.join(variables.stream()
                .map(variable -> Code.of("final ", variable.declared(), " " + variable.name()))
                .toList());
    }

    private static String nameOf(Snippet snippet) {
        return snippet.role().name().toLowerCase(Locale.ROOT) + snippet.number();
    }

    private void dispatch() {
        List<Snippet> all = compiled.snippets().all();
        String parameters = "(int snippet, Object[] variables) throws Exception {\n";
        text.append("\n    @Override\n    public Object runSnippet").append(parameters);
        if (all.size() <= CASES_PER_METHOD) {
            cases(all);
            return;
        }
        text.append("        switch (snippet / " + CASES_PER_METHOD + ") {\n");
        for (int from = 0; from < all.size(); from += CASES_PER_METHOD) {
            text.append("            case " + from / CASES_PER_METHOD + ": return runFrom" + from
                    + "(snippet, variables);\n");
        }
        endSwitch();
        for (int from = 0; from < all.size(); from += CASES_PER_METHOD) {
            text.append("\n    private Object runFrom").append(from).append(parameters);
            cases(all.subList(from, Math.min(all.size(), from + CASES_PER_METHOD)));
        }
    }

    private void cases(List<Snippet> cases) {
        text.append("        switch (snippet) {\n");
        for (Snippet snippet : cases) {
            boolean action = snippet.role() == Snippet.Role.ACTION;
            Code arguments = Code.join(snippet.variables().stream()
                    .map(variable -> Code.of("(", variable.declared(), ") variables[" + variable.slot() + "]"))
                    .toList());
            write(
                    "            case " + snippet.number() + (action ? ": " : ": return ") + nameOf(snippet) + "(",
                    arguments);
            text.append(action ? "); return null;\n" : ");\n");
        }
        endSwitch();
    }

    private void endSwitch() {
        text.append("            default: throw new AssertionError(snippet);\n        }\n    }\n");
    }

    private void write(Object... parts) {
        for (Code.Piece piece : Code.of(parts).pieces()) {
            if (piece.origin() == null) {
                text.append(piece.text());
            } else {
                qualified(trimmed(piece.origin()));
            }
        }
    }

    /** Nested types are in scope in the grammar. They cannot be imported from the default package, so they are qualified. */
    private void qualified(Span java) {
        TypeScope scope = compiled.lineage().scopeOf(java);
        int from = java.start();
        for (Span name : JavaText.names(java)) {
            String qualifier = scope.qualifier(name.text());
            if (!qualifier.isEmpty() && !JavaText.isMember(name, java)) {
                copy(java.source().span(from, name.start()));
                origins.put(text.length(), new Origin(name, false));
                text.append(qualifier);
                from = name.start();
            }
        }
        copy(java.source().span(from, java.end()));
        String written = java.text();
        if (written.indexOf("//", Math.max(0, written.lastIndexOf('\n'))) >= 0) {
            text.append('\n');
        }
    }

    private void copy(Span span) {
        origins.put(text.length(), new Origin(span, true));
        text.append(span.text());
    }

    private static Span trimmed(Span span) {
        String written = span.text();
        int start = span.start() + written.length() - written.stripLeading().length();
        return span.source().span(start, start + written.strip().length());
    }
}
