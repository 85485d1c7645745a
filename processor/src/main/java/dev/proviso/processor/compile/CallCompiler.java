package dev.proviso.processor.compile;

import static dev.proviso.internal.graph.Graph.NONE;

import dev.proviso.internal.graph.Event;
import dev.proviso.internal.graph.Event.Ending;
import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Node.Kind;
import dev.proviso.internal.graph.Pattern;
import dev.proviso.internal.graph.Symbols;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Syntax.Binder;
import dev.proviso.processor.syntax.Syntax.Call;
import dev.proviso.processor.syntax.Syntax.Fill;
import dev.proviso.processor.syntax.Syntax.Outcome;
import dev.proviso.processor.syntax.Syntax.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Compiles one call or callback: an event for each outcome, with one before them if the call is left open. */
final class CallCompiler {
    private static final dev.proviso.internal.graph.Fill[] NO_FILLS = {};

    private final GrammarCompiler compiler;
    private final Network network;
    private final Javac javac;
    private final Call call;
    private final PatternCompiler patterns;

    private @Nullable Pattern receiver;
    private Pattern @Nullable [] arguments;
    private boolean spread;
    private List<Variable> beforeArguments = List.of();

    CallCompiler(GrammarCompiler compiler, Call call) {
        this.compiler = compiler;
        this.call = call;
        network = compiler.network;
        javac = compiler.javac;
        patterns = new PatternCompiler(compiler);
    }

    void compile() {
        beforeArguments = network.scope;
        TypeElement listener = call.callback() ? listener() : null;
        Overloads overloads = call.callback() && listener == null
                ? new Overloads(List.of(), false)
                : Overloads.of(compiler, call, listener);
        spread = overloads.spread();
        List<Value> written = call.arguments();
        if (written != null) {
            arguments = new Pattern[written.size()];
            for (int i = 0; i < written.size(); i++) {
                arguments[i] = patterns.compile(written.get(i), overloads.parameterTypes(i), call.callback());
            }
        }
        Alphabet alphabet = compiler.alphabet;
        if (call.during() != null || (call.callback() && !call.outcomes().isEmpty())) {
            if (compiler.lineage.own().subject() == null) {
                compiler.problems.add(call.span(), Mistake.MISPLACED, "A sequence has no callbacks.");
            }
            overloads.methods().forEach(method -> alphabet.split.set(alphabet.numberOf(method)));
        }
        Map<Boolean, List<Method>> bySplit = overloads.methods().stream()
                .collect(Collectors.partitioningBy(
                        method -> !compiler.isInMisuse() && alphabet.split.get(alphabet.numberOf(method))));
        List<Method> split = bySplit.getOrDefault(true, List.of());
        List<Method> whole = bySplit.getOrDefault(false, List.of());
        if (split.isEmpty() || whole.isEmpty()) {
            events(overloads.methods(), !split.isEmpty());
            return;
        }
        List<Variable> bound = network.scope;
        Node[] branches = fork(2, true);
        Node end = network.joint();
        for (int i = 0; i < 2; i++) {
            network.resume(branches[i], bound);
            events(i == 0 ? whole : split, i == 1);
            network.goTo(end);
        }
    }

    /** Resolves whom a callback goes to; with no receiver written, the first rule's parameter that has the method. */
    private @Nullable TypeElement listener() {
        Value written = call.receiver();
        TypeMirror type = null;
        if (written instanceof Binder binder) {
            type = compiler.resolve(binder.type());
            receiver = patterns.compile(binder, List.of(javac.typeOf(Object.class)), false);
            if (binder.in() == null) {
                compiler.problems.add(
                        binder.span(),
                        Mistake.MISPLACED,
                        "Say which listeners are meant, as in !(Listener l in listeners).");
            }
        } else {
            Variable variable = written != null
                    ? compiler.variable(written.span().text())
                    : compiler.startParameters.stream()
                            .filter(this::hasMethod)
                            .findFirst()
                            .orElse(null);
            if (variable == null) {
                compiler.problems.add(
                        call.span(),
                        Mistake.MISPLACED,
                        "A callback goes to a bound argument or a rule's parameter, as in"
                                + " !listener.method, or to one of a collection, as in !(Listener l in listeners).method.");
                return null;
            }
            type = variable.type();
            receiver = Pattern.equalTo(
                    compiler.snippets.value("Object", Code.of(variable.name()), call.span(), network.scope));
        }
        if (type != null && !isInterface(type)) {
            compiler.problems.add(
                    call.span(),
                    Mistake.MISPLACED,
                    "A callback's receiver must have an interface type, so that its calls can be seen.");
            return null;
        }
        return type == null ? null : Javac.elementOf(type);
    }

    private boolean hasMethod(Variable parameter) {
        return isInterface(parameter.type())
                && compiler.alphabet.methodsOfListener(Javac.elementOf(parameter.type())).stream()
                        .anyMatch(method -> method.name().equals(call.name().text()));
    }

    private static boolean isInterface(TypeMirror type) {
        return type.getKind() == TypeKind.DECLARED
                && Javac.elementOf(type).getKind().isInterface();
    }

    private void events(List<Method> methods, boolean split) {
        if (split) {
            append(true, event(methods, true, Ending.LATER, Pattern.ANY, "", NONE, NO_FILLS, NONE, null));
            if (call.during() != null) {
                compiler.alternatives(
                        call.during().alternatives(), call.during().span(), false, false);
            }
        }
        Span unwritten = call.span().from(call.span().text().length());
        List<Outcome> outcomes = call.outcomes().isEmpty()
                ? List.of(new Outcome(unwritten, null, null, null, List.of(), null, false, List.of()))
                : call.outcomes();
        List<Variable> bound = network.scope;
        if (outcomes.size() == 1) {
            outcome(outcomes.get(0), methods, !split);
            return;
        }
        Node[] branches = fork(outcomes.size(), !split);
        Node end = network.joint();
        for (int i = 0; i < branches.length; i++) {
            network.resume(branches[i], bound);
            outcome(outcomes.get(i), methods, !split);
            network.goTo(end);
        }
        network.resume(end, bound);
    }

    /** Nodes that come before the call has matched do not have its arguments in scope. */
    private Node[] fork(int branches, boolean beforeCall) {
        List<Variable> bound = network.scope;
        network.scope = beforeCall ? beforeArguments : bound;
        Node[] fork = network.fork(Kind.CHOICE, call.span(), branches);
        network.scope = bound;
        return fork;
    }

    private void append(boolean isCall, Event event) {
        append(isCall ? beforeArguments : network.scope, event);
    }

    private void append(List<Variable> scopeBefore, Event event) {
        List<Variable> after = network.scope;
        network.scope = scopeBefore;
        network.append(Kind.EVENT, call.span()).event = event;
        network.scope = after;
    }

    private void outcome(Outcome outcome, List<Method> methods, boolean isCall) {
        List<Variable> before = isCall ? beforeArguments : network.scope;
        Span thrown = outcome.thrown();
        append(
                before,
                thrown != null ? throwing(outcome, thrown, methods, isCall) : returning(outcome, methods, isCall));
        compiler.items(outcome.rest(), true);
    }

    private Event throwing(Outcome outcome, Span thrown, List<Method> methods, boolean isCall) {
        TypeMirror type = compiler.resolve(thrown);
        List<Method> able = methods;
        if (type != null && !javac.isSubtype(type, Throwable.class)) {
            compiler.problems.add(thrown, Mistake.NOT_AN_EXCEPTION, thrown.text());
        } else if (type != null
                && !javac.isSubtype(type, RuntimeException.class)
                && !javac.isSubtype(type, Error.class)) {
            able = methods.stream()
                    .filter(method -> method.type().getThrownTypes().stream()
                            .anyMatch(declared -> javac.isSubtype(type, declared)))
                    .toList();
            if (able.isEmpty() && !methods.isEmpty()) {
                List<? extends TypeMirror> declared = methods.get(0).type().getThrownTypes();
                String hint = declared.isEmpty()
                        ? " Add it to the method's throws clause, or use an unchecked exception."
                        : " It declares "
                                + declared.stream().map(Javac::simpleName).collect(Collectors.joining(", ")) + ".";
                compiler.problems.add(
                        thrown, Mistake.UNDECLARED_EXCEPTION, call.name().text(), thrown.text(), hint);
            }
        }
        Span built = outcome.exception();
        int exception =
                built == null ? NONE : compiler.snippets.value("Throwable", Code.of(built), built, network.scope);
        TypeElement subject = compiler.lineage.own().subject();
        int variable = subject == null || type == null
                ? -1
                : subject.getTypeParameters().indexOf(javac.types().asElement(type));
        String name = javac.runtimeName(compiler.orObject(type)) + (variable < 0 ? "" : "#" + variable);
        return event(able, isCall, Ending.THROWS, Pattern.ANY, name, exception, NO_FILLS, NONE, outcome);
    }

    private Event returning(Outcome outcome, List<Method> methods, boolean isCall) {
        Value written = outcome.result();
        List<Method> able = methods;
        Pattern result = Pattern.ANY;
        if (written != null) {
            able = methods.stream()
                    .filter(method -> !method.isVoid() && patterns.fits(written, method.result()))
                    .toList();
            if (able.isEmpty() && !methods.isEmpty()) {
                compiler.problems.add(
                        written.span(),
                        Mistake.RESULT,
                        call.name().text(),
                        Javac.simpleName(methods.get(0).result()));
            }
            result = patterns.compile(written, able.stream().map(Method::result).toList(), !call.callback());
        }
        SnippetTable snippets = compiler.snippets;
        List<dev.proviso.internal.graph.Fill> fills = new ArrayList<>();
        for (Fill fill : outcome.fills()) {
            Variable array = compiler.variable(fill.array().text());
            if (array == null || array.type().getKind() != TypeKind.ARRAY) {
                compiler.problems.add(
                        fill.array(), Mistake.MISPLACED, "fills takes an argument that is bound as an array.");
                continue;
            }
            Span offset = fill.offset();
            fills.add(new dev.proviso.internal.graph.Fill(
                    snippets.value("Object", Code.of(fill.array()), fill.array(), network.scope),
                    offset == null ? NONE : snippets.value("int", Code.of(offset), offset, network.scope),
                    snippets.value(array.declared(), Code.of(fill.content()), fill.content(), network.scope)));
        }
        int ensure = outcome.ensure() == null ? NONE : snippets.guard(outcome.ensure(), network.scope);
        return event(able, isCall, Ending.RETURNS, result, "", NONE, fills.toArray(NO_FILLS), ensure, outcome);
    }

    private Event event(
            List<Method> methods,
            boolean isCall,
            Ending ending,
            Pattern result,
            String thrown,
            int exception,
            dev.proviso.internal.graph.Fill[] fills,
            int ensure,
            @Nullable Outcome outcome) {
        int[] symbols = methods.stream()
                .mapToInt(compiler.alphabet::numberOf)
                .map(operation -> isCall ? Symbols.callOf(operation) : Symbols.returnOf(operation))
                .toArray();
        return new Event(
                symbols,
                isCall ? receiver : null,
                isCall ? arguments : null,
                isCall && spread,
                ending,
                result,
                thrown,
                exception,
                fills,
                ensure,
                call.untried(),
                outcome != null && outcome.tolerated(),
                call.span().brief(),
                outcome == null
                        ? ""
                        : (outcome.thrown() == null ? "" : "throws ")
                                + outcome.span().brief());
    }
}
