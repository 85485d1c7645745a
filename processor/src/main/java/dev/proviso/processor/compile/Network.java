package dev.proviso.processor.compile;

import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Node.Kind;
import dev.proviso.internal.graph.Production;
import dev.proviso.processor.syntax.Span;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.lang.model.type.TypeMirror;

/** The nodes of a grammar while they are being joined up, with a cursor after which the next one goes. */
final class Network {
    /** The variables in scope at the cursor. Replaced, never changed. */
    List<Variable> scope = List.of();

    private final List<Node> nodes = new ArrayList<>();
    private final Map<Node, Span> origins = new HashMap<>();

    /** Placeholders for a node that is not made yet. None is left in the end. */
    private final Set<Node> joints = new HashSet<>();

    private final Map<Node, String> alternatives = new LinkedHashMap<>();
    private int rule;
    private Node tail = new Node(Kind.EXIT, 0, 0, "");

    /** Returns a placeholder for the rule's first node. */
    Node startRule(int number, List<Variable> parameters) {
        rule = number;
        scope = parameters;
        tail = joint();
        return tail;
    }

    Node append(Kind kind, Span origin) {
        Node node = new Node(kind, rule, scope.size(), origin.place());
        nodes.add(node);
        origins.put(node, origin);
        link(tail, node);
        tail = node;
        return node;
    }

    /** Appends a fork and returns a placeholder for each branch, at which to {@link #resume}. */
    Node[] fork(Kind kind, Span origin, int branches) {
        Node fork = append(kind, origin);
        fork.branches = new Node[branches];
        Arrays.setAll(fork.branches, i -> joint());
        return fork.branches.clone();
    }

    Node joint() {
        Node joint = new Node(Kind.CHOICE, rule, 0, "");
        joints.add(joint);
        return joint;
    }

    /** Leads the cursor to a placeholder, and leaves it there. */
    Node goTo(Node joint) {
        link(tail, joint);
        tail = joint;
        return joint;
    }

    void resume(Node at, List<Variable> variables) {
        tail = at;
        scope = variables;
    }

    /** Notes that an alternative starts at the cursor. */
    void beginProduction(String text) {
        alternatives.put(goTo(joint()), text);
    }

    Variable declare(String name, Code declared, TypeMirror type) {
        List<Variable> wider = new ArrayList<>(scope);
        wider.add(new Variable(name, declared, type, scope.size()));
        scope = wider;
        return wider.get(wider.size() - 1);
    }

    private static void link(Node from, Node to) {
        if (from.forks()) {
            from.branches = new Node[] {to};
        } else {
            from.next = to;
        }
    }

    Node real(Node node) {
        Node real = node;
        while (joints.contains(real)) {
            real = real.branches[0];
        }
        return real;
    }

    /** Takes the placeholders out and numbers the rest. */
    Node[] finish() {
        for (int id = 0; id < nodes.size(); id++) {
            Node node = nodes.get(id);
            node.id = id;
            node.next = real(node.next);
            Arrays.setAll(node.branches, i -> real(node.branches[i]));
        }
        return nodes.toArray(new Node[0]);
    }

    List<Production> productions() {
        Map<Node, Production> byMarker = new LinkedHashMap<>();
        alternatives.forEach((start, text) -> {
            Node marker = real(start);
            while (marker.kind == Kind.GUARD) {
                marker = marker.next;
            }
            byMarker.put(marker, new Production(marker.id, text));
        });
        return List.copyOf(byMarker.values());
    }

    Span originOf(Node node) {
        return Objects.requireNonNull(origins.get(node));
    }
}
