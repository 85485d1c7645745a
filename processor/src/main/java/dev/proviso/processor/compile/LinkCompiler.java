package dev.proviso.processor.compile;

import static dev.proviso.internal.graph.Graph.NONE;

import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Pattern;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Spelling;
import dev.proviso.processor.syntax.Syntax.Link;
import dev.proviso.processor.syntax.Syntax.New;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Compiles {@code x.next = value} in a shape, to code that reads the field and code that writes it. */
final class LinkCompiler {
    private static final String VALUE = "linkedValue";

    /** Java on either side of the owner and of the value. */
    private record Accessors(TypeMirror type, String read, String beforeValue, String afterValue) {}

    private final GrammarCompiler compiler;
    private final Javac javac;
    private final Network network;

    LinkCompiler(GrammarCompiler compiler) {
        this.compiler = compiler;
        javac = compiler.javac;
        network = compiler.network;
    }

    void compile(Link link) {
        Node node = network.append(Node.Kind.LINK, link.span());
        Variable owner = compiler.variable(link.owner().text());
        Accessors accessors =
                owner == null || owner.type().getKind() != TypeKind.DECLARED ? null : accessors(owner, link.field());
        if (owner == null || owner.type().getKind() != TypeKind.DECLARED) {
            compiler.problems.add(
                    link.owner(),
                    Mistake.MISPLACED,
                    link.owner().text() + " is not an object that this shape has a name for.");
        }
        TypeMirror type = accessors == null ? javac.typeOf(Object.class) : accessors.type();
        List<Variable> before = network.scope;
        Pattern value = pattern(link, type);
        if (owner == null || accessors == null) {
            node.link = new dev.proviso.internal.graph.Link(NONE, NONE, value, "", "");
            return;
        }
        List<Variable> withValue = new ArrayList<>(before);
        withValue.add(new Variable(VALUE, Code.of(javac.sourceName(type)), type, before.size()));
        Code target = Code.of("((" + javac.sourceName(owner.type()) + ") ", owner.name(), ").");
        node.link = new dev.proviso.internal.graph.Link(
                compiler.snippets.value("Object", Code.of(target, accessors.read()), link.span(), before),
                compiler.snippets
                        .action(
                                Code.of(target, accessors.beforeValue(), VALUE, accessors.afterValue()),
                                link.span(),
                                withValue)
                        .number(),
                value.inSlot(before.size()),
                javac.runtimeName(type),
                link.span().brief());
    }

    private Pattern pattern(Link link, TypeMirror declared) {
        PatternCompiler patterns = new PatternCompiler(compiler);
        if (!(link.value() instanceof New made)) {
            return patterns.compile(link.value(), List.of(declared), false);
        }
        TypeMirror type = compiler.orObject(compiler.resolve(made.type()));
        int fresh = patterns.fresh(type, made.span());
        int slot = network.declare(Objects.requireNonNull(made.name()).text(), Code.of(made.type()), type)
                .slot();
        return new Pattern("", slot, javac.runtimeName(type), NONE, null, NONE, null, NONE, fresh, null);
    }

    private @Nullable Accessors accessors(Variable owner, Span field) {
        String name = field.text();
        List<? extends Element> members = javac.elements().getAllMembers(Javac.elementOf(owner.type()));
        List<String> known = new ArrayList<>();
        for (VariableElement each : ElementFilter.fieldsIn(members)) {
            known.add(each.getSimpleName().toString());
            if (each.getSimpleName().contentEquals(name) && !each.getModifiers().contains(Modifier.PRIVATE)) {
                return new Accessors(javac.types().erasure(each.asType()), name, name + " = ", ";");
            }
        }
        String capital = Character.toUpperCase(name.charAt(0)) + name.substring(1);
        for (ExecutableElement getter : ElementFilter.methodsIn(members)) {
            String getterName = getter.getSimpleName().toString();
            if (getter.getParameters().isEmpty()
                    && List.of("get" + capital, "is" + capital, name).contains(getterName)) {
                return new Accessors(
                        javac.types().erasure(getter.getReturnType()), getterName + "()", "set" + capital + "(", ");");
            }
        }
        compiler.problems.add(
                field,
                Mistake.MISPLACED,
                Javac.simpleName(owner.type()) + " has no visible field " + name + ", and no getter for one."
                        + Spelling.suggest(name, known));
        return null;
    }
}
