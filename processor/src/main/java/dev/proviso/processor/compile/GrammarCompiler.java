package dev.proviso.processor.compile;

import static dev.proviso.internal.graph.Graph.NONE;

import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Node.Kind;
import dev.proviso.processor.model.Definition;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.syntax.Limits;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Syntax.Action;
import dev.proviso.processor.syntax.Syntax.Call;
import dev.proviso.processor.syntax.Syntax.Choice;
import dev.proviso.processor.syntax.Syntax.Equal;
import dev.proviso.processor.syntax.Syntax.Grammar;
import dev.proviso.processor.syntax.Syntax.Guard;
import dev.proviso.processor.syntax.Syntax.Item;
import dev.proviso.processor.syntax.Syntax.Link;
import dev.proviso.processor.syntax.Syntax.New;
import dev.proviso.processor.syntax.Syntax.Parameter;
import dev.proviso.processor.syntax.Syntax.Repeat;
import dev.proviso.processor.syntax.Syntax.Rule;
import dev.proviso.processor.syntax.Syntax.Sequence;
import dev.proviso.processor.syntax.Syntax.Value;
import java.util.ArrayList;
import java.util.IdentityHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** Turns a syntax tree into a graph: rules, choices, repetition, guards and actions. Calls are {@link CallCompiler}'s. */
public final class GrammarCompiler {
    static final String ENDED = "ended";

    /** One rule of the graph: a written rule, one aspect of it, or the declarations of a kind joined together. */
    record Unit(
            String name,
            Span origin,
            List<Variable> parameters,
            List<Sequence> body,
            @Nullable Rule written) {
        boolean isShape() {
            return written != null && written.shape();
        }
    }

    final Javac javac;
    final Lineage lineage;
    final Alphabet alphabet;
    final Definition.Finder finder;
    final Problems problems = new Problems();
    final Network network = new Network();
    final SnippetTable snippets = new SnippetTable(problems);
    final Set<TypeElement> children = new LinkedHashSet<>();
    final List<Unit> units = new ArrayList<>();
    List<Variable> startParameters = List.of();

    private final IdentityHashMap<Rule, Integer> numbers = new IdentityHashMap<>();
    private int current;
    private int misuse = NONE;

    private GrammarCompiler(Javac javac, Lineage lineage, Alphabet alphabet, Definition.Finder finder) {
        this.javac = javac;
        this.lineage = lineage;
        this.alphabet = alphabet;
        this.finder = finder;
    }

    /** The result is fit to be written only if there are no problems; its Java can be checked regardless. */
    public static Compiled compile(
            Definition definition, Alphabet alphabet, Definition.Finder finder, Javac javac, Problems problems) {
        Lineage lineage = Lineage.of(definition, finder, javac, problems);
        GrammarCompiler compiler = new GrammarCompiler(javac, lineage, alphabet, finder);
        Graph graph = compiler.build();
        if (alphabet.usesOther || !alphabet.split.isEmpty()) {
            compiler = new GrammarCompiler(javac, lineage, alphabet, finder);
            graph = compiler.build();
        }
        // After a syntax error the rules are incomplete, and checks on their structure would mislead.
        if (problems.isEmpty()) {
            new GraphChecks(compiler, graph).run();
        }
        problems.addAll(compiler.problems);
        return new Compiled(graph, lineage, compiler.snippets, compiler.startParameters, compiler.children);
    }

    private Graph build() {
        Graph.Roots roots = roots();
        for (Call call : lineage.all(Grammar::inherited)) {
            for (Method method : Overloads.of(this, call, null).methods()) {
                alphabet.inherited.set(alphabet.numberOf(method));
                if (!method.hasBody()) {
                    problems.add(call.span(), Mistake.MISPLACED, method.signature() + " has no body to inherit.");
                }
            }
        }
        List<Node> starts = new ArrayList<>();
        for (current = 0; current < units.size(); current++) {
            Unit unit = units.get(current);
            starts.add(network.startRule(current, unit.parameters()));
            alternatives(unit.body(), unit.origin(), false, true);
            network.scope = List.of();
            network.append(Kind.EXIT, unit.origin());
        }
        Node[] nodes = network.finish();
        dev.proviso.internal.graph.Rule[] rules = new dev.proviso.internal.graph.Rule[units.size()];
        for (int i = 0; i < rules.length; i++) {
            Unit unit = units.get(i);
            String types = unit.parameters().stream()
                    .map(parameter -> javac.runtimeName(parameter.type()))
                    .collect(Collectors.joining(","));
            rules[i] = new dev.proviso.internal.graph.Rule(unit.name(), network.real(starts.get(i)).id, types);
        }
        List<Graph.Text> texts = lineage.definitions().stream()
                .flatMap(definition -> definition.texts().stream())
                .toList();
        return new Graph(alphabet.operations(), rules, nodes, roots, network.productions(), texts);
    }

    private Graph.Roots roots() {
        Rule start = lineage.start();
        Span top = lineage.own().grammar().source().span(0, 0);
        List<Sequence> empty = List.of(new Sequence(top, List.of()));
        int[] aspects = new int[start == null ? 1 : Math.min(start.aspects().size(), Limits.ASPECTS)];
        if (start == null) {
            aspects[0] = add(new Unit("Start", top, List.of(), empty, null));
        } else if (aspects.length == 1) {
            aspects[0] = numberOf(start);
        } else {
            if (aspects.length < start.aspects().size()) {
                problems.add(start.name(), Mistake.LIMIT, "The number of aspects", Limits.ASPECTS);
            }
            for (int i = 0; i < aspects.length; i++) {
                aspects[i] = add(unit(start, start.aspects().get(i)));
            }
        }
        startParameters = units.get(0).parameters();
        int anytime = joined("anytime", lineage.all(Grammar::anytime));
        misuse = joined("misuse", lineage.all(Grammar::misuse));
        Rule ended = lineage.rule(ENDED);
        if (ended != null && !ended.parameters().isEmpty()) {
            problems.add(ended.name(), Mistake.MISPLACED, "The rule ended takes no parameters.");
        }
        int endedNumber = ended == null ? add(new Unit(ENDED, top, List.of(), empty, null)) : numberOf(ended);
        for (Rule rule : lineage.own().grammar().rules()) {
            if (!rule.equals(start) && rule.equals(lineage.rule(rule.name().text()))) {
                numberOf(rule);
            }
        }
        return new Graph.Roots(aspects, anytime, misuse, endedNumber);
    }

    private int joined(String name, List<Sequence> declarations) {
        return declarations.isEmpty()
                ? NONE
                : add(new Unit(name, declarations.get(0).span(), List.of(), declarations, null));
    }

    private int add(Unit unit) {
        units.add(unit);
        return units.size() - 1;
    }

    int numberOf(Rule rule) {
        return numbers.computeIfAbsent(rule, unnumbered -> {
            if (rule.aspects().size() > 1) {
                problems.add(
                        rule.name(),
                        Mistake.MISPLACED,
                        "Only the first rule can join aspects with &, and no rule can then use it.");
            }
            return add(unit(rule, rule.aspects().get(0)));
        });
    }

    private Unit unit(Rule rule, Choice body) {
        List<Variable> parameters = new ArrayList<>();
        for (Parameter parameter : rule.parameters()) {
            TypeMirror type = resolve(parameter.type());
            parameters.add(new Variable(
                    parameter.name().text(), declared(parameter.type()), orObject(type), parameters.size()));
        }
        String name = rule.name().text().isEmpty() ? "Sequence" : rule.name().text();
        return new Unit(name, rule.name(), parameters, body.alternatives(), rule);
    }

    @Nullable
    TypeMirror resolve(Span type) {
        return lineage.scopeOf(type).resolve(type, problems);
    }

    TypeMirror orObject(@Nullable TypeMirror type) {
        return type == null ? javac.typeOf(Object.class) : type;
    }

    /** A written type as it can stand in a cast. */
    static Code declared(Span type) {
        boolean variableArity = type.text().endsWith("...");
        return variableArity ? Code.of(type.source().span(type.start(), type.end() - 3), "[]") : Code.of(type);
    }

    Unit unit() {
        return units.get(current);
    }

    boolean isInMisuse() {
        return current == misuse;
    }

    /** @param counted whether a lone alternative is a production too */
    void alternatives(List<Sequence> alternatives, Span origin, boolean hidden, boolean counted) {
        List<Variable> outer = network.scope;
        if (alternatives.size() == 1 && !hidden) {
            alternative(
                    alternatives.get(0), counted && !alternatives.get(0).items().isEmpty());
            network.scope = outer;
            return;
        }
        Node[] branches = network.fork(hidden ? Kind.EITHER : Kind.CHOICE, origin, alternatives.size());
        Node end = network.joint();
        for (int i = 0; i < branches.length; i++) {
            network.resume(branches[i], outer);
            if (hidden) {
                // A monitor follows every branch, so none may run its actions until a call has revealed it.
                network.append(Kind.CHOICE, alternatives.get(i).span());
            }
            alternative(alternatives.get(i), true);
            network.goTo(end);
        }
        network.resume(end, outer);
    }

    private void alternative(Sequence sequence, boolean counted) {
        boolean production = counted && !unit().isShape() && !unit().name().equals(ENDED);
        if (production) {
            String text =
                    sequence.items().isEmpty() ? "(nothing)" : sequence.span().brief();
            network.beginProduction(unit().name() + (unit().written() == null ? " " : " -> ") + text);
        }
        items(sequence.items(), false);
        if (production && sequence.items().stream().allMatch(Guard.class::isInstance)) {
            // Something to mark as reached.
            network.append(Kind.CHOICE, sequence.span());
        }
    }

    /** @param afterCall whether a call comes directly before the first item */
    void items(List<Item> items, boolean afterCall) {
        boolean followsCall = afterCall;
        for (Item item : items) {
            if (item instanceof Choice choice && choice.hidden() && !followsCall) {
                problems.add(
                        item.span(),
                        Mistake.MISPLACED,
                        "either must come directly after the call during which the component chooses.");
            }
            item(item);
            followsCall = item instanceof Call call
                    ? ruleOf(call) == null
                            && call.outcomes().stream()
                                    .allMatch(outcome -> outcome.rest().isEmpty())
                    : followsCall && item instanceof Action;
        }
    }

    private void item(Item item) {
        if (item instanceof Choice choice) {
            alternatives(choice.alternatives(), choice.span(), choice.hidden(), false);
        } else if (item instanceof Repeat repeat) {
            repeat(repeat);
        } else if (item instanceof Guard guard) {
            network.append(Kind.GUARD, guard.span()).snippet = snippets.guard(guard.span(), network.scope);
        } else if (item instanceof Link link) {
            new LinkCompiler(this).compile(link);
        } else if (item instanceof Call call && ruleOf(call) != null) {
            enter(call, Objects.requireNonNull(ruleOf(call)));
        } else if (unit().isShape()) {
            problems.add(
                    item.span(), Mistake.MISPLACED, "A shape has only links (x.next = ...), guards and other shapes.");
        } else if (item instanceof Action action) {
            Snippet snippet = snippets.action(Code.of(action.span()), action.span(), network.scope);
            Node node = network.append(Kind.ACTION, action.span());
            node.snippet = snippet.number();
            node.reads = snippet.variables().stream().mapToInt(Variable::slot).toArray();
        } else {
            new CallCompiler(this, (Call) item).compile();
        }
    }

    private void repeat(Repeat repeat) {
        List<Variable> outer = network.scope;
        Node top = network.goTo(network.joint());
        Node[] before = repeat.optional() ? network.fork(Kind.CHOICE, repeat.span(), 2) : null;
        if (before != null) {
            network.resume(before[0], outer);
        }
        if (repeat.body() instanceof Choice choice && !choice.hidden()) {
            alternatives(choice.alternatives(), choice.span(), false, true);
        } else {
            alternative(new Sequence(repeat.span(), List.of(repeat.body())), true);
        }
        network.scope = outer;
        Node[] branches = before != null ? before : network.fork(Kind.CHOICE, repeat.span(), 2);
        if (before == null) {
            network.resume(branches[0], outer);
        }
        network.goTo(repeat.repeated() ? top : branches[1]);
        network.resume(branches[1], outer);
    }

    private @Nullable Rule ruleOf(Call call) {
        Rule written = unit().written();
        if (call.callback()) {
            return null;
        }
        return call.name().text().equals("super") && written != null
                ? lineage.replacedBy(written)
                : lineage.rule(call.name().text());
    }

    private void enter(Call use, Rule rule) {
        int callee = numberOf(rule);
        String name = rule.name().text();
        List<Variable> parameters = units.get(callee).parameters();
        List<Value> arguments = use.arguments() == null ? List.of() : use.arguments();
        Node node = network.append(Kind.ENTER, use.span());
        node.callee = callee;
        if (!use.outcomes().isEmpty() || use.during() != null || use.untried()) {
            problems.add(use.span(), Mistake.MISPLACED, name + " is a rule. Only a call has an outcome.");
        } else if (rule.shape() != unit().isShape()) {
            problems.add(
                    use.span(),
                    Mistake.MISPLACED,
                    "A shape describes a value, as in returns Node n is Tree. Shapes and rules cannot use each other.");
        } else if (arguments.size() != parameters.size()
                || !arguments.stream().allMatch(value -> value instanceof Equal || value instanceof New)) {
            String declared = Code.join(
                            parameters.stream().map(Variable::declared).toList())
                    .text();
            problems.add(use.span(), Mistake.ARGUMENTS, name, name + "(" + declared + ")");
        } else if (!parameters.isEmpty()) {
            node.snippet = snippets.arguments(
                    name, parameters, arguments.stream().map(Value::span).toList(), use.span(), network.scope);
        }
    }

    /** A variable in scope at the cursor, or a parameter of the first rule. */
    @Nullable
    Variable variable(String name) {
        List<Variable> visible = new ArrayList<>(startParameters);
        visible.addAll(network.scope);
        return visible.stream()
                .filter(variable -> variable.name().equals(name))
                .reduce((outer, inner) -> inner)
                .orElse(null);
    }
}
