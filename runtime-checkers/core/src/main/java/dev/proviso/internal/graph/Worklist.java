package dev.proviso.internal.graph;

import java.util.ArrayDeque;

/** A queue that holds each node at most once. */
final class Worklist {
    private final ArrayDeque<Node> queue = new ArrayDeque<>();
    private final boolean[] queued;

    Worklist(int nodes) {
        queued = new boolean[nodes];
    }

    void add(Node node) {
        if (!queued[node.id]) {
            queued[node.id] = true;
            queue.add(node);
        }
    }

    boolean isEmpty() {
        return queue.isEmpty();
    }

    Node remove() {
        Node node = queue.remove();
        queued[node.id] = false;
        return node;
    }
}
