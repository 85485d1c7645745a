package dev.proviso.internal.graph;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Where a choice leads for one symbol, with nested choices already taken. */
public final class Route {
    /** Stands for every symbol at once. */
    public static final int ANY = -1;

    static final @Nullable Route[] NONE = {};

    /** In the order written. */
    public final Node[] targets;

    /** The choices gone through, for coverage. */
    public final Node[] passed;

    /** The target, if there is just one. */
    public final @Nullable Node sole;

    /** The target, if there is just one apart from outcomes that throw or are only tolerated. */
    public final @Nullable Node soleCalm;

    private Route(Node choice, int symbol) {
        List<Node> found = new ArrayList<>();
        List<Node> through = new ArrayList<>();
        BitSet seen = new BitSet();
        ArrayDeque<Node> pending = new ArrayDeque<>();
        pending.push(choice);
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            if (seen.get(node.id) || (symbol != ANY && !node.starts.get(symbol))) {
                continue;
            }
            seen.set(node.id);
            (node.forks() ? through : found).add(node);
            for (int i = node.branches.length - 1; i >= 0; i--) {
                pending.push(node.branches[i]);
            }
        }
        targets = found.toArray(new Node[0]);
        passed = through.toArray(new Node[0]);
        sole = targets.length == 1 ? targets[0] : null;
        List<Node> calm = new ArrayList<>();
        for (Node target : targets) {
            if (target.event == null || (target.event.ending() != Event.Ending.THROWS && !target.event.tolerated())) {
                calm.add(target);
            }
        }
        soleCalm = calm.size() == 1 ? calm.get(0) : null;
    }

    /** Threads may race to fill the cache: routes are immutable, and a lost one is made again. */
    public static Route from(Node choice, int symbol) {
        @Nullable Route[] routes = choice.routes;
        int index = symbol + 1;
        if (index >= routes.length) {
            routes = new Route[Math.max(index, choice.starts.length()) + 1];
            choice.routes = routes;
        }
        Route route = routes[index];
        if (route == null) {
            route = new Route(choice, symbol);
            routes[index] = route;
        }
        return route;
    }
}
