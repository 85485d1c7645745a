package dev.proviso.processor.compile;

import dev.proviso.internal.graph.Event;
import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Node.Kind;
import dev.proviso.internal.graph.Pattern;
import dev.proviso.processor.compile.GrammarCompiler.Unit;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Problems;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/** The mistakes that show only in how the rules fit together. */
final class GraphChecks {
    private final GrammarCompiler compiler;
    private final Graph graph;
    private final Problems problems;

    /** For each rule, the rules that it uses, and those that it can enter before any call. */
    private final List<Set<Integer>> uses = new ArrayList<>();

    private final List<Set<Integer>> startsWith = new ArrayList<>();

    GraphChecks(GrammarCompiler compiler, Graph graph) {
        this.compiler = compiler;
        this.graph = graph;
        problems = compiler.problems;
    }

    void run() {
        // A misspelt rule name would also be reported as its rule being unused.
        boolean resolved = problems.isEmpty();
        relate();
        if (resolved) {
            unreachable();
        }
        leftRecursion();
        unproductive();
        declarations();
        if (problems.isEmpty()) {
            new EffectConflicts(compiler, graph).find();
        }
    }

    private void relate() {
        BitSet seen = new BitSet();
        for (int rule = 0; rule < graph.rules.length; rule++) {
            uses.add(new LinkedHashSet<>());
            startsWith.add(new LinkedHashSet<>());
            ArrayDeque<Node> pending = new ArrayDeque<>(List.of(graph.startOf(rule)));
            while (!pending.isEmpty()) {
                Node node = pending.pop();
                boolean passable = node.kind != Kind.EVENT && node.kind != Kind.LINK;
                if (node.kind == Kind.ENTER) {
                    startsWith.get(rule).add(node.callee);
                    passable = node.entered.toExit == 0;
                }
                if (passable && !seen.get(node.id)) {
                    pending.addAll(List.of(node.successors()));
                }
                seen.set(node.id);
            }
        }
        for (Node node : graph.nodes) {
            List<Pattern> patterns = node.event != null
                    ? node.event.patterns()
                    : node.link != null ? List.of(node.link.value()) : List.of();
            patterns.forEach(pattern -> uses.get(node.rule).add(pattern.shape()));
            uses.get(node.rule).add(node.callee);
            uses.get(node.rule).remove(Graph.NONE);
        }
    }

    private void unreachable() {
        Graph.Roots roots = graph.roots;
        ArrayDeque<Integer> pending = new ArrayDeque<>(List.of(roots.anytime(), roots.misuse(), roots.ended()));
        for (int aspect : roots.aspects()) {
            pending.add(aspect);
        }
        BitSet reached = new BitSet();
        while (!pending.isEmpty()) {
            int rule = pending.pop();
            if (rule != Graph.NONE && !reached.get(rule)) {
                reached.set(rule);
                pending.addAll(uses.get(rule));
            }
        }
        for (int rule = reached.nextClearBit(0); rule < graph.rules.length; rule = reached.nextClearBit(rule + 1)) {
            Unit unit = compiler.units.get(rule);
            if (unit.origin().source() == compiler.lineage.own().grammar().source()) {
                problems.add(unit.origin(), Mistake.UNREACHABLE, unit.name(), graph.rules[0].name());
            }
        }
    }

    /** Depth first, with its own stack, as rules may chain without limit. */
    private void leftRecursion() {
        BitSet visited = new BitSet();
        BitSet onPath = new BitSet();
        for (int root = 0; root < graph.rules.length; root = visited.nextClearBit(root + 1)) {
            List<Integer> path = new ArrayList<>(List.of(root));
            ArrayDeque<Iterator<Integer>> rest =
                    new ArrayDeque<>(List.of(startsWith.get(root).iterator()));
            visited.set(root);
            onPath.set(root);
            while (!rest.isEmpty() && !problems.isFull()) {
                if (!rest.element().hasNext()) {
                    rest.pop();
                    onPath.clear(path.remove(path.size() - 1));
                    continue;
                }
                int rule = rest.element().next();
                if (onPath.get(rule)) {
                    String name = graph.rules[rule].name();
                    String cycle = path.subList(path.indexOf(rule), path.size()).stream()
                            .limit(10)
                            .map(each -> graph.rules[each].name())
                            .collect(Collectors.joining(" -> "));
                    problems.add(
                            compiler.units.get(rule).origin(), Mistake.LEFT_RECURSION, name, cycle + " -> " + name);
                } else if (!visited.get(rule)) {
                    visited.set(rule);
                    onPath.set(rule);
                    path.add(rule);
                    rest.push(startsWith.get(rule).iterator());
                }
            }
        }
    }

    private void unproductive() {
        for (int rule = 0; rule < graph.rules.length; rule++) {
            if (graph.startOf(rule).toExit == Node.NEVER) {
                problems.add(compiler.units.get(rule).origin(), Mistake.UNPRODUCTIVE, graph.rules[rule].name());
            }
        }
    }

    private void declarations() {
        int anytime = graph.roots.anytime();
        if (anytime != Graph.NONE && graph.startOf(anytime).toExit == 0) {
            problems.add(
                    compiler.units.get(anytime).origin(),
                    Mistake.MISPLACED,
                    "Each anytime declaration needs a call that is not optional.");
        }
        for (Node node : graph.nodes) {
            Event event = node.event;
            boolean wellFormed = event != null
                    ? event.ending() == Event.Ending.THROWS && node.next.kind == Kind.EXIT && event.receiver() == null
                    : node.kind == Kind.EXIT
                            || ((node.kind == Kind.CHOICE || node.kind == Kind.GUARD) && node.toExit > 0);
            if (node.rule == graph.roots.misuse() && !wellFormed) {
                problems.add(
                        compiler.network.originOf(node),
                        Mistake.MISPLACED,
                        "A misuse is one call and what it throws, after any guards: misuse pop throws NoSuchElementException ;");
            }
            if (node.rule == anytime
                    && event != null
                    && Arrays.stream(event.symbols())
                            .anyMatch(symbol -> Integer.bitCount(graph.aspectsOf[symbol]) > 1)) {
                problems.add(
                        compiler.network.originOf(node),
                        Mistake.MISPLACED,
                        "A method that several aspects share cannot also be anytime.");
            }
        }
    }
}
