package dev.proviso.internal.graph;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Works out each node's distance to its rule's end and the symbols that can come next: FIRST and FOLLOW. */
final class Lookahead {
    private final Node[] nodes;
    private final Rule[] rules;

    /** For each node, the nodes whose facts are derived from its own. */
    private final List<List<Node>> dependents = new ArrayList<>();

    /** For each rule, the nodes at which it enters a rule. */
    private final List<List<Node>> entries = new ArrayList<>();

    Lookahead(Node[] nodes, Rule[] rules) {
        this.nodes = nodes;
        this.rules = rules;
        for (int i = 0; i < nodes.length; i++) {
            dependents.add(new ArrayList<>(1));
        }
        for (Rule rule : rules) {
            entries.add(new ArrayList<>(1));
            nodes[rule.start()].join = true;
        }
        for (Node node : nodes) {
            for (Node successor : node.successors()) {
                successor.join |= !dependents.get(successor.id).isEmpty();
                dependents.get(successor.id).add(node);
            }
            if (node.kind == Node.Kind.ENTER) {
                node.entered = nodes[rules[node.callee].start()];
                dependents.get(node.entered.id).add(node);
                entries.get(node.rule).add(node);
                node.next.join = true;
            }
        }
        // A route skips nested choices, so paths that meet at a choice may first show it at its branches.
        Worklist joins = all();
        while (!joins.isEmpty()) {
            Node node = joins.remove();
            for (Node branch : node.branches) {
                if (node.join && !branch.join) {
                    branch.join = true;
                    joins.add(branch);
                }
            }
        }
    }

    void compute(Graph.Roots roots) {
        Worklist pending = all();
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            int distance = distance(node);
            BitSet first = first(node);
            if (distance != node.toExit || !first.equals(node.first)) {
                node.toExit = distance;
                node.first = first;
                for (Node dependent : dependents.get(node.id)) {
                    pending.add(dependent);
                }
            }
        }
        BitSet[] follow = follow(roots);
        for (Node node : nodes) {
            node.starts = node.toExit == 0 ? union(node.first, follow[node.rule]) : node.first;
        }
    }

    private int distance(Node node) {
        int distance = Node.NEVER;
        for (Node successor : node.successors()) {
            distance = Math.min(distance, successor.toExit);
        }
        if (node.kind == Node.Kind.EXIT) {
            return 0;
        }
        int own = node.kind == Node.Kind.ENTER ? node.entered.toExit : node.event != null || node.link != null ? 1 : 0;
        return distance == Node.NEVER || own == Node.NEVER ? Node.NEVER : Math.min(distance + own, Node.NEVER - 1);
    }

    private BitSet first(Node node) {
        if (node.kind == Node.Kind.ENTER) {
            Node start = node.entered;
            return start.toExit == 0 ? union(start.first, node.next.first) : start.first;
        }
        if (node.kind == Node.Kind.GUARD || node.kind == Node.Kind.ACTION) {
            return node.next.first;
        }
        BitSet first = new BitSet();
        if (node.event != null) {
            for (int symbol : node.event.symbols()) {
                first.set(symbol);
            }
        }
        for (Node branch : node.branches) {
            first.or(branch.first);
        }
        return first;
    }

    private BitSet[] follow(Graph.Roots roots) {
        BitSet[] follow = new BitSet[rules.length];
        Worklist pending = new Worklist(nodes.length);
        for (int rule = 0; rule < rules.length; rule++) {
            follow[rule] = new BitSet();
            pending.add(nodes[rules[rule].start()]);
        }
        for (int aspect : roots.aspects()) {
            follow[aspect].set(Symbols.END);
        }
        follow[roots.ended()].set(Symbols.END);
        if (roots.anytime() != Graph.NONE) {
            // It returns to wherever it interrupted.
            follow[roots.anytime()].set(Symbols.END);
            for (Node node : nodes) {
                follow[roots.anytime()].or(node.first);
            }
        }
        while (!pending.isEmpty()) {
            int rule = pending.remove().rule;
            for (Node entry : entries.get(rule)) {
                BitSet callee = follow[entry.callee];
                int before = callee.cardinality();
                callee.or(entry.next.first);
                if (entry.next.toExit == 0) {
                    callee.or(follow[rule]);
                }
                if (callee.cardinality() != before) {
                    pending.add(entry.entered);
                }
            }
        }
        return follow;
    }

    /** Last node first, as facts flow backwards. */
    private Worklist all() {
        Worklist all = new Worklist(nodes.length);
        for (int id = nodes.length - 1; id >= 0; id--) {
            all.add(nodes[id]);
        }
        return all;
    }

    private static BitSet union(BitSet left, BitSet right) {
        BitSet union = (BitSet) left.clone();
        union.or(right);
        return union;
    }
}
