package dev.proviso.internal.session;

import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Node.Kind;
import dev.proviso.internal.graph.Route;
import org.jspecify.annotations.Nullable;

/**
 * Moves a lone reading in place for as long as there is only one way to go, which is nearly always. Where there are
 * several, the {@link Walker} takes over.
 */
final class Glide {
    private Glide() {}

    /**
     * Puts {@code cursor} at the only event that a symbol leads to from {@code from}, or returns false with nothing
     * changed. They may be the same reading.
     *
     * @param calm whether to disregard the outcomes that throw, and take only an event with nothing to check or choose
     */
    static boolean toEvent(Session session, Reading from, int symbol, boolean calm, Reading cursor) {
        Node node = from.node;
        @Nullable Object[] variables = from.variables;
        Frame frame = from.frame;
        Coverage coverage = session.coverage;
        while (node.kind != Kind.EVENT) {
            if (coverage != null) {
                coverage.walked(node, symbol);
            }
            if (node.kind == Kind.CHOICE) {
                Route route = Route.from(node, symbol);
                node = calm ? route.soleCalm : route.sole;
                if (node == null) {
                    return false;
                }
            } else if (node.kind == Kind.EXIT && frame != null && frame.others == null) {
                node = frame.node;
                variables = frame.variables;
                frame = frame.outer;
            } else if (node.kind == Kind.GUARD
                    && node.starts.get(symbol)
                    && session.holds(node.snippet, variables, node)) {
                node = node.next;
            } else if (node.kind == Kind.ENTER && node.starts.get(symbol)) {
                frame = Frame.entering(node, variables, frame);
                variables = Walker.argumentsOf(session, node, variables);
                node = node.entered;
            } else {
                return false;
            }
        }
        if ((calm && !node.isPlain) || !node.matches(symbol)) {
            return false;
        }
        cursor.moveTo(node, variables, frame);
        return true;
    }

    /** Goes on from a node, running actions, until the next call must decide. Returns false if it must fork to come to rest. */
    static boolean toRest(Session session, Reading cursor, Node start) {
        Node node = start;
        @Nullable Object[] variables = cursor.variables;
        Frame frame = cursor.frame;
        while (true) {
            if (session.coverage != null) {
                session.coverage.walked(node);
            }
            if (node.kind == Kind.ACTION) {
                session.evaluate(node.snippet, variables, node);
                node = node.next;
            } else if (node.kind == Kind.ENTER) {
                frame = Frame.entering(node, variables, frame);
                variables = Walker.argumentsOf(session, node, variables);
                node = node.entered;
            } else if (node.kind == Kind.EXIT && frame != null && frame.others == null) {
                node = frame.node;
                variables = frame.variables;
                frame = frame.outer;
            } else {
                cursor.moveTo(node, variables, frame);
                return node.kind != Kind.EITHER && (node.kind != Kind.EXIT || frame == null);
            }
        }
    }
}
