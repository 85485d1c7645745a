package dev.proviso.internal.graph;

import java.util.BitSet;
import java.util.List;

/** The compiled form of a grammar: one network of {@link Node}s per rule. Its Java fragments are numbered snippets. */
public final class Graph {
    public static final int NONE = -1;

    /**
     * The rules with a special part to play, {@link #NONE} where the grammar has none.
     *
     * @param aspects the start rule, or each operand of its {@code &}
     * @param ended where an object goes when its parent ends it; empty if the grammar does not say
     */
    public record Roots(int[] aspects, int anytime, int misuse, int ended) {}

    /**
     * Where the text came from, so that a test can tell that it has changed since.
     *
     * @param where the path of a grammar file on the class path, or the binary name of the type with an inline grammar
     */
    public record Text(String where, boolean inline, long checksum) {}

    public final Operation[] operations;
    public final Rule[] rules;
    public final Node[] nodes;
    public final Roots roots;
    public final List<Production> productions;
    public final List<Text> texts;

    /** For each symbol, one bit for each aspect that has a say in it. */
    public final int[] aspectsOf;

    /** The symbols that some rule, {@code anytime} or {@code misuse} names. */
    public final BitSet named = new BitSet();

    /** The operations that have an outcome that throws or is only tolerated. */
    public final BitSet throwing = new BitSet();

    /** The symbols that have a plain event, and are not {@code anytime}. */
    public final boolean[] plain;

    public final boolean hasCallbacks;

    public Graph(
            Operation[] operations,
            Rule[] rules,
            Node[] nodes,
            Roots roots,
            List<Production> productions,
            List<Text> texts) {
        this.operations = operations;
        this.rules = rules;
        this.nodes = nodes;
        this.roots = roots;
        this.productions = productions;
        this.texts = texts;
        plain = new boolean[Symbols.count(operations.length)];
        boolean callbacks = false;
        for (Operation operation : operations) {
            callbacks |= operation.callback();
        }
        hasCallbacks = callbacks;
        for (Node node : nodes) {
            if (node.event != null) {
                classify(node, node.event);
            }
        }
        new Lookahead(nodes, rules).compute(roots);
        aspectsOf = new int[Symbols.count(operations.length)];
        for (int aspect = 0; aspect < roots.aspects().length; aspect++) {
            BitSet alphabet = alphabet(roots.aspects()[aspect]);
            alphabet.set(Symbols.END);
            for (int symbol = alphabet.nextSetBit(0); symbol >= 0; symbol = alphabet.nextSetBit(symbol + 1)) {
                aspectsOf[symbol] |= 1 << aspect;
            }
            named.or(alphabet);
        }
        BitSet anytime = alphabet(roots.anytime());
        named.or(anytime);
        named.or(alphabet(roots.misuse()));
        named.or(alphabet(roots.ended()));
        for (int symbol = 0; symbol < aspectsOf.length; symbol++) {
            plain[symbol] &= !anytime.get(symbol);
            if (aspectsOf[symbol] == 0) {
                aspectsOf[symbol] = 1;
            }
        }
    }

    private void classify(Node node, Event event) {
        boolean anyArguments = event.arguments() == null || event.arguments().length == 0;
        node.isPlain =
                event.isBare() && !event.tolerated() && event.receiver() == null && anyArguments && !event.spread();
        node.symbol = event.symbols().length == 1 ? event.symbols()[0] : NONE;
        for (int symbol : event.symbols()) {
            Operation operation = operations[Symbols.operationOf(symbol)];
            node.isPlain &= operation.isVoid() && !operation.inherited();
            if (event.ending() == Event.Ending.THROWS || event.tolerated()) {
                throwing.set(Symbols.operationOf(symbol));
            }
        }
        for (int i = 0; node.isPlain && i < event.symbols().length; i++) {
            plain[event.symbols()[i]] = true;
        }
    }

    /** The graph of a type with no grammar: it names nothing and is always complete. */
    public static Graph unconstrained(Operation[] operations) {
        return new Graph(
                operations,
                new Rule[] {new Rule("", 0, "")},
                new Node[] {new Node(Node.Kind.EXIT, 0, 0, "")},
                new Roots(new int[] {0}, NONE, NONE, 0),
                List.of(),
                List.of());
    }

    public boolean isUnconstrained() {
        return rules[0].name().isEmpty();
    }

    public Node startOf(int rule) {
        return nodes[rules[rule].start()];
    }

    /** The numbers of the nodes that a use of the rule can come to. */
    public BitSet reachable(int rule) {
        BitSet seen = new BitSet();
        if (rule == NONE) {
            return seen;
        }
        Worklist pending = new Worklist(nodes.length);
        pending.add(startOf(rule));
        while (!pending.isEmpty()) {
            Node node = pending.remove();
            if (seen.get(node.id)) {
                continue;
            }
            seen.set(node.id);
            for (Node onward : onward(node)) {
                pending.add(onward);
            }
        }
        return seen;
    }

    /** Whether calls can go on for ever, guards aside: by a loop, by recursion, or because some are always possible. */
    public boolean isEndless() {
        int[] waysIn = new int[nodes.length];
        for (Node node : nodes) {
            for (Node onward : onward(node)) {
                waysIn[onward.id]++;
            }
        }
        Worklist free = new Worklist(nodes.length);
        for (Node node : nodes) {
            if (waysIn[node.id] == 0) {
                free.add(node);
            }
        }
        int onCycles = nodes.length;
        for (; !free.isEmpty(); onCycles--) {
            for (Node onward : onward(free.remove())) {
                if (--waysIn[onward.id] == 0) {
                    free.add(onward);
                }
            }
        }
        return onCycles > 0 || roots.anytime() != NONE || roots.misuse() != NONE;
    }

    private Node[] onward(Node node) {
        return node.kind == Node.Kind.ENTER ? new Node[] {node.next, node.entered} : node.successors();
    }

    public BitSet alphabet(int rule) {
        BitSet symbols = new BitSet();
        BitSet reached = reachable(rule);
        for (int id = reached.nextSetBit(0); id >= 0; id = reached.nextSetBit(id + 1)) {
            Event event = nodes[id].event;
            if (event != null) {
                for (int symbol : event.symbols()) {
                    symbols.set(symbol);
                }
            }
        }
        return symbols;
    }
}
