package dev.proviso.internal.graph;

import java.util.BitSet;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One step of a rule. The fields are set while a {@link Graph} is built and never change afterwards. */
public final class Node {
    public enum Kind {
        /** The next call decides among the branches. */
        CHOICE,
        /** The component decides among the branches, unseen. */
        EITHER,
        GUARD,
        ACTION,
        ENTER,
        EXIT,
        EVENT,
        LINK
    }

    /** The distance from a node that never reaches the end of its rule. */
    public static final int NEVER = Integer.MAX_VALUE / 4;

    private static final Node[] NO_BRANCHES = {};
    private static final int[] NO_SLOTS = {};
    private static final BitSet NOTHING = new BitSet(0);

    public final Kind kind;
    public final int rule;

    /** How many variables are in scope here. */
    public final int scope;

    /** File and line, for messages. */
    public final String place;

    public int id;

    /** What follows; unused by the kinds that branch or exit. */
    public Node next = this;

    public Node[] branches = NO_BRANCHES;

    /** The guard, the action, or the arguments for the rule entered. */
    public int snippet = Graph.NONE;

    /** The variables that an action reads. */
    public int[] reads = NO_SLOTS;

    public int callee = Graph.NONE;

    /** The first node of the rule entered. */
    public Node entered = this;

    /** Whether this is a void call that any arguments match, and that returns with nothing said about it. */
    public boolean isPlain;

    /** An event's symbol, if it has just one. */
    int symbol = Graph.NONE;

    public @Nullable Event event;
    public @Nullable Link link;

    /** The fewest events from here to the end of the rule, guards aside. */
    public int toExit = NEVER;

    /** The symbols that can come next before the rule ends. */
    public BitSet first = NOTHING;

    /** {@link #first}, and what follows any use of the rule if the rule can end here. */
    public BitSet starts = NOTHING;

    /** Whether two paths can meet here. */
    public boolean join;

    @Nullable
    Route[] routes = Route.NONE;

    public Node(Kind kind, int rule, int scope, String place) {
        this.kind = kind;
        this.rule = rule;
        this.scope = scope;
        this.place = place;
    }

    public Event event() {
        return Objects.requireNonNull(event);
    }

    public boolean matches(int wanted) {
        return symbol == wanted || first.get(wanted);
    }

    public boolean forks() {
        return kind == Kind.CHOICE || kind == Kind.EITHER;
    }

    /** The nodes of the same rule that can come next. */
    public Node[] successors() {
        return forks() || kind == Kind.EXIT ? branches : new Node[] {next};
    }
}
