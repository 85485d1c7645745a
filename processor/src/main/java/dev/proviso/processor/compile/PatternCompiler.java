package dev.proviso.processor.compile;

import static dev.proviso.internal.graph.Graph.NONE;

import dev.proviso.internal.graph.Child;
import dev.proviso.internal.graph.Pattern;
import dev.proviso.processor.model.Definition;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Spelling;
import dev.proviso.processor.syntax.Syntax.Binder;
import dev.proviso.processor.syntax.Syntax.Domain;
import dev.proviso.processor.syntax.Syntax.Equal;
import dev.proviso.processor.syntax.Syntax.Listed;
import dev.proviso.processor.syntax.Syntax.Members;
import dev.proviso.processor.syntax.Syntax.New;
import dev.proviso.processor.syntax.Syntax.Range;
import dev.proviso.processor.syntax.Syntax.Rule;
import dev.proviso.processor.syntax.Syntax.Value;
import java.util.List;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Compiles what is said of one value, and brings its name into scope. */
final class PatternCompiler {
    private final GrammarCompiler compiler;
    private final Javac javac;
    private final Network network;
    private final SnippetTable snippets;

    PatternCompiler(GrammarCompiler compiler) {
        this.compiler = compiler;
        javac = compiler.javac;
        network = compiler.network;
        snippets = compiler.snippets;
    }

    /** Whether a value of the declared type could match. Expressions are left to the Java compiler. */
    boolean fits(Value value, TypeMirror declared) {
        if (value instanceof New made) {
            Definition child = protocolOf(made);
            return child == null
                    || child.subject() == null
                    || javac.isSubtype(child.subject().asType(), declared);
        }
        TypeMirror type = value instanceof Binder binder ? compiler.resolve(binder.type()) : null;
        return type == null || javac.isSubtype(type, declared) || javac.isSubtype(declared, type);
    }

    /**
     * @param declared the value's type in each overload
     * @param fromComponent whether the component supplies the value, and so can make a child
     */
    Pattern compile(Value value, List<TypeMirror> declared, boolean fromComponent) {
        if (value instanceof Binder binder) {
            return binder(binder, declared);
        }
        if (value instanceof New made
                && (protocolOf(made) != null || !made.span().text().endsWith(")") || made.owned())) {
            return child(made, fromComponent);
        }
        if (value instanceof Equal || value instanceof New) {
            // What parent is becomes known only at run time.
            List<String> types = value.span().text().equals("parent")
                    ? List.of()
                    : declared.stream().map(javac::sourceName).distinct().toList();
            Code expression = types.size() == 1 ? expression(value.span(), declared.get(0)) : Code.of(value.span());
            // With no overload left there is an error already, which the name of a constant should not add to.
            return declared.isEmpty()
                    ? Pattern.ANY
                    : Pattern.equalTo(snippets.value(
                            types.size() == 1 ? resultType(declared.get(0)) : "Object",
                            expression,
                            value.span(),
                            network.scope));
        }
        return Pattern.ANY;
    }

    /** A type variable takes any value, as a grammar cannot know what it stands for. */
    private String resultType(TypeMirror type) {
        return javac.sourceName(
                type.getKind() == TypeKind.TYPEVAR ? javac.types().erasure(type) : type);
    }

    /** An enum's constants need no qualifier where that enum is expected. */
    private Code expression(Span written, TypeMirror type) {
        boolean constant = type.getKind() == TypeKind.DECLARED
                && compiler.variable(written.text()) == null
                && Javac.elementOf(type).getEnclosedElements().stream()
                        .anyMatch(member -> member.getKind() == ElementKind.ENUM_CONSTANT
                                && member.getSimpleName().contentEquals(written.text()));
        return constant ? Code.of(Javac.elementOf(type).getQualifiedName() + "." + written.text()) : Code.of(written);
    }

    private Pattern binder(Binder binder, List<TypeMirror> declared) {
        TypeMirror resolved = compiler.resolve(binder.type());
        TypeMirror type = compiler.orObject(resolved);
        boolean narrower = resolved != null
                && declared.stream()
                        .anyMatch(each -> !javac.isSubtype(each, type)
                                || (type.getKind().isPrimitive()
                                        && !each.getKind().isPrimitive()));
        dev.proviso.internal.graph.Domain in = resolved == null ? null : domain(binder.in(), type);
        dev.proviso.internal.graph.Domain samples = resolved == null ? null : domain(binder.samples(), type);
        int shape = shape(binder.shape());
        int fresh = shape == NONE
                ? NONE
                : fresh(compiler.units.get(shape).parameters().get(0).type(), binder.span());
        Span name = binder.name();
        int slot = name == null
                ? NONE
                : network.declare(name.text(), GrammarCompiler.declared(binder.type()), type)
                        .slot();
        int where = binder.where() == null ? NONE : snippets.guard(binder.where(), network.scope);
        return new Pattern(
                name == null ? "" : name.text(),
                slot,
                narrower ? javac.runtimeName(type) : "",
                NONE,
                in,
                where,
                samples,
                shape,
                fresh,
                null);
    }

    int fresh(TypeMirror type, Span origin) {
        return snippets.value("Object", Code.of("new " + javac.sourceName(type) + "()"), origin, List.of());
    }

    private int shape(@Nullable Span name) {
        Rule rule = name == null ? null : compiler.lineage.rule(name.text());
        if (name != null && (rule == null || !rule.shape() || rule.parameters().size() != 1)) {
            compiler.problems.add(
                    name,
                    Mistake.MISPLACED,
                    name.text() + " is not a shape with one parameter."
                            + (rule == null ? Spelling.suggest(name.text(), compiler.lineage.ruleNames()) : ""));
            return NONE;
        }
        return rule == null ? NONE : compiler.numberOf(rule);
    }

    private dev.proviso.internal.graph.@Nullable Domain domain(@Nullable Domain domain, TypeMirror type) {
        if (domain instanceof Range range) {
            String boxed = javac.runtimeName(javac.boxedErasure(type));
            if (!boxed.matches("java\\.lang\\.(Byte|Short|Integer|Long|Character|Float|Double)")) {
                compiler.problems.add(
                        range.first(),
                        Mistake.MISPLACED,
                        "A range needs a number or a char. List other values in a set: {a, b}.");
            }
            String bound = boxed.matches(".*(Float|Double)") ? "double" : "long";
            return new dev.proviso.internal.graph.Domain(
                    snippets.value(bound, Code.of(range.first()), range.first(), network.scope),
                    snippets.value(bound, Code.of(range.last()), range.last(), network.scope));
        }
        if (domain instanceof Listed listed) {
            Code elements = Code.join(listed.elements().stream()
                    .map(element -> expression(element, type))
                    .toList());
            Code array = Code.of("new " + javac.sourceName(javac.types().erasure(type)) + "[] {", elements, "}");
            return new dev.proviso.internal.graph.Domain(
                    snippets.value("Object", array, listed.span(), network.scope), NONE);
        }
        if (domain instanceof Members members) {
            Code collection = Code.of("membersOf(", members.collection(), ")");
            return new dev.proviso.internal.graph.Domain(
                    snippets.value("Object", collection, members.collection(), network.scope), NONE);
        }
        return null;
    }

    private @Nullable Definition protocolOf(New made) {
        TypeElement type =
                compiler.lineage.scopeOf(made.type()).find(made.type().text());
        return type == null ? null : compiler.finder.find(type);
    }

    private Pattern child(New made, boolean fromComponent) {
        Problems problems = compiler.problems;
        Definition child = protocolOf(made);
        TypeMirror type = javac.typeOf(Object.class);
        if (child == null || child.subject() == null) {
            if (compiler.resolve(made.type()) != null) {
                problems.add(made.type(), Mistake.NOT_A_PROTOCOL, made.type().text());
            }
        } else {
            type = javac.types().erasure(child.subject().asType());
            compiler.children.add(child.declaration());
            Rule start =
                    Lineage.of(child, compiler.finder, javac, new Problems()).start();
            if (!fromComponent) {
                problems.add(
                        made.span(),
                        Mistake.MISPLACED,
                        "Only what the component hands out can be new: a result, or a callback's argument.");
            } else if (made.arguments().size()
                    != (start == null ? 0 : start.parameters().size())) {
                Code declared = Code.join(
                        start == null
                                ? List.of()
                                : start.parameters().stream()
                                        .map(each -> each.type().text())
                                        .toList());
                problems.add(
                        made.span(),
                        Mistake.ARGUMENTS,
                        made.type().text(),
                        made.type().text() + "(" + declared.text() + ")");
            }
        }
        int arguments = made.arguments().isEmpty()
                ? NONE
                : snippets.value(
                        "Object[]",
                        Code.of("new Object[] {", Code.join(made.arguments()), "}"),
                        made.span(),
                        network.scope);
        Span name = made.name();
        int slot = name == null
                ? NONE
                : network.declare(name.text(), Code.of(javac.sourceName(type)), type)
                        .slot();
        String protocol = child == null ? "" : javac.binaryName(child.declaration());
        return new Pattern(
                "", slot, "", NONE, null, NONE, null, NONE, NONE, new Child(protocol, arguments, made.owned()));
    }
}
