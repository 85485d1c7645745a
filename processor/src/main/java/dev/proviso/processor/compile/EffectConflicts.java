package dev.proviso.processor.compile;

import dev.proviso.internal.graph.Event;
import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Node.Kind;
import dev.proviso.internal.graph.Pattern;
import dev.proviso.internal.graph.Symbols;
import dev.proviso.processor.syntax.Mistake;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Looks for the shortest calls that two paths both accept while running different actions. It follows pairs of paths
 * with their real stacks, so what it reports can happen; paths that differ in a guard or a value are left to the run
 * time, which checks every call anyway. For the same reason it can stop when its budget is spent.
 */
final class EffectConflicts {
    private static final int BUDGET = 300_000;
    private static final int CALLS_SHOWN = 20;

    /** A node with the nodes to return to. Compared by identity, as stacks may be deep. */
    private static final class At {
        final Node node;
        final @Nullable At caller;

        At(Node node, @Nullable At caller) {
            this.node = node;
            this.caller = caller;
        }

        /** Stacks that agree on top are taken as one, which keeps the search finite. */
        long key() {
            return (long) node.id << 32 | (caller == null ? 0 : caller.node.id + 1);
        }
    }

    /** A way from one resting place to an event, or to the end of use. */
    private record Path(At at, List<Integer> guards, List<Node> actions) {}

    private record Pair(At one, At other, @Nullable Pair before, String call) {}

    private final GrammarCompiler compiler;
    private final Graph graph;
    private final ArrayDeque<Pair> pending = new ArrayDeque<>();
    private final Set<List<Long>> seen = new HashSet<>();
    private int spent;

    EffectConflicts(GrammarCompiler compiler, Graph graph) {
        this.compiler = compiler;
        this.graph = graph;
    }

    void find() {
        if (Arrays.stream(graph.nodes).noneMatch(node -> node.kind == Kind.ACTION)) {
            return;
        }
        List<Integer> roots = new ArrayList<>(List.of(graph.roots.ended(), graph.roots.anytime()));
        Arrays.stream(graph.roots.aspects()).forEach(roots::add);
        for (int root : roots) {
            if (root != Graph.NONE) {
                At start = settle(new At(graph.startOf(root), null), new ArrayList<>());
                pending.add(new Pair(start, start, null, ""));
            }
        }
        while (!pending.isEmpty() && spent < BUDGET && compiler.problems.isEmpty()) {
            Pair pair = pending.remove();
            if (seen.add(List.of(pair.one().key(), pair.other().key()))) {
                step(pair);
            }
        }
    }

    private void step(Pair pair) {
        Map<Integer, List<Path>> left = pathsFrom(pair.one());
        Map<Integer, List<Path>> right = pair.one() == pair.other() ? left : pathsFrom(pair.other());
        left.forEach((symbol, paths) -> {
            List<Path> others = right.getOrDefault(symbol, List.of());
            for (int i = 0; i < paths.size(); i++) {
                for (int j = left == right ? i : 0;
                        j < others.size() && spent++ < BUDGET && compiler.problems.isEmpty();
                        j++) {
                    compare(pair, symbol, paths.get(i), others.get(j));
                }
            }
        });
    }

    @SuppressWarnings("ReferenceEquality") // A path is compared with itself too, only to go on from it.
    private void compare(Pair before, int symbol, Path one, Path other) {
        Event a = one.at().node.event;
        Event b = other.at().node.event;
        if (!one.guards().equals(other.guards())) {
            return;
        }
        String call = a == null
                ? "(end)"
                : (Symbols.isCall(symbol)
                                ? compiler.alphabet
                                                .method(Symbols.operationOf(symbol))
                                                .name() + " " + a.outcome()
                                : a.outcome())
                        .strip();
        Pair here = new Pair(one.at(), other.at(), before, call);
        // Actions that wait for a call run before its arguments are looked at.
        if (differ(here, one.actions(), other.actions()) || a == null || b == null || !overlap(a, b)) {
            return;
        }
        List<Node> leftActions = new ArrayList<>();
        List<Node> rightActions = new ArrayList<>();
        At left = settle(new At(one.at().node.next, one.at().caller), leftActions);
        At right = one == other ? left : settle(new At(other.at().node.next, other.at().caller), rightActions);
        if (one == other || !differ(here, leftActions, rightActions)) {
            pending.add(new Pair(left, right, before, call));
        }
    }

    private static boolean overlap(Event a, Event b) {
        boolean arguments = a.call().equals(b.call()) || !a.constrainsArguments() || !b.constrainsArguments();
        boolean outcomes =
                a.outcome().equals(b.outcome()) || a.ending() != Event.Ending.RETURNS || isOpen(a) || isOpen(b);
        return a.ending() == b.ending()
                && a.thrown().equals(b.thrown())
                && arguments
                && outcomes
                && Objects.equals(a.receiver(), b.receiver());
    }

    private static boolean isOpen(Event event) {
        Pattern result = event.result();
        return !result.constrains() && event.ensure() == Graph.NONE;
    }

    private boolean differ(Pair here, List<Node> left, List<Node> right) {
        if (left.stream()
                .map(node -> node.snippet)
                .toList()
                .equals(right.stream().map(node -> node.snippet).toList())) {
            return false;
        }
        List<String> calls = new ArrayList<>();
        for (Pair pair = here; pair != null && calls.size() <= CALLS_SHOWN; pair = pair.before()) {
            calls.add(calls.size() == CALLS_SHOWN ? "..." : pair.call());
        }
        calls.removeIf(String::isEmpty);
        Collections.reverse(calls);
        boolean swap = right.isEmpty();
        List<Node> shown = swap ? left : right;
        List<Node> rival = swap ? right : left;
        Node rivalNode = rival.isEmpty() ? (swap ? here.other() : here.one()).node : rival.get(0);
        compiler.problems.add(
                compiler.network.originOf(shown.get(0)),
                Mistake.AMBIGUOUS,
                String.join(", ", calls),
                text(shown),
                rivalNode.place,
                text(rival));
        return true;
    }

    private String text(List<Node> actions) {
        return actions.isEmpty()
                ? "nothing"
                : actions.stream()
                        .map(node -> "{ " + compiler.network.originOf(node).brief() + " }")
                        .collect(Collectors.joining(" "));
    }

    /** Goes on as far as a stub does once a call has its outcome. */
    private At settle(At from, List<Node> actions) {
        At at = from;
        while (spent++ < BUDGET
                && (at.node.kind == Kind.ACTION
                        || at.node.kind == Kind.ENTER
                        || (at.node.kind == Kind.EXIT && at.caller != null))) {
            if (at.node.kind == Kind.ACTION) {
                actions.add(at.node);
            }
            at = onward(at);
        }
        if (spent >= BUDGET) {
            // An unfinished list must not be compared.
            actions.clear();
        }
        return at;
    }

    private At onward(At at) {
        Node node = at.node;
        if (node.kind == Kind.EXIT) {
            return Objects.requireNonNull(at.caller);
        }
        if (node.kind == Kind.ENTER) {
            return new At(node.entered, node.next.kind == Kind.EXIT ? at.caller : new At(node.next, at.caller));
        }
        return new At(node.next, at.caller);
    }

    private Map<Integer, List<Path>> pathsFrom(At start) {
        Map<Integer, List<Path>> bySymbol = new HashMap<>();
        Set<List<Object>> visited = new HashSet<>();
        ArrayDeque<Path> open = new ArrayDeque<>(List.of(new Path(start, List.of(), List.of())));
        while (!open.isEmpty() && spent++ < BUDGET) {
            Path path = open.remove();
            At at = path.at();
            Node node = at.node;
            if (node.join && !visited.add(List.of(at.key(), Set.copyOf(path.guards()), Set.copyOf(path.actions())))) {
                continue;
            }
            if (node.event != null || (node.kind == Kind.EXIT && at.caller == null)) {
                for (int symbol : node.event == null ? new int[] {Symbols.END} : node.event.symbols()) {
                    bySymbol.computeIfAbsent(symbol, key -> new ArrayList<>()).add(path);
                }
            } else if (node.forks()) {
                Arrays.stream(node.branches)
                        .forEach(
                                branch -> open.add(new Path(new At(branch, at.caller), path.guards(), path.actions())));
            } else {
                spent += path.guards().size() + path.actions().size();
                open.add(new Path(
                        onward(at),
                        node.kind == Kind.GUARD ? plus(path.guards(), node.snippet) : path.guards(),
                        node.kind == Kind.ACTION ? plus(path.actions(), node) : path.actions()));
            }
        }
        return bySymbol;
    }

    private static <T> List<T> plus(List<T> list, T element) {
        List<T> longer = new ArrayList<>(list);
        longer.add(element);
        return longer;
    }
}
