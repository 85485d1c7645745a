package dev.proviso.internal.session;

import dev.proviso.internal.graph.Event.Ending;
import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Production;
import dev.proviso.internal.graph.Route;
import dev.proviso.internal.protocol.Protocol;
import dev.proviso.internal.search.Findings;
import java.util.LinkedHashSet;
import java.util.Set;

/** Which productions and outcomes of one protocol the drivers of a search have reached. */
final class Coverage implements Findings.Tally {
    /** A guard or an outcome may put a production out of reach, so steering gives up on it. */
    private static final int ATTEMPTS = 3;

    private static final byte OFFERED = 1;
    private static final byte REACHED = 2;

    final Protocol protocol;
    private final Graph graph;
    private final byte[] seen;
    private final byte[] attempts;

    private Coverage(Protocol protocol) {
        this.protocol = protocol;
        graph = protocol.graph;
        seen = new byte[graph.nodes.length];
        attempts = new byte[graph.productions.size()];
    }

    static Coverage of(Session session) {
        return of(session.execution.findings(), session.protocol);
    }

    static Coverage of(Findings findings, Protocol protocol) {
        return findings.tally(protocol, () -> new Coverage(protocol));
    }

    void walked(Node node) {
        if (node.event == null) {
            seen[node.id] = REACHED;
        }
    }

    void walked(Route route) {
        for (Node choice : route.passed) {
            seen[choice.id] = REACHED;
        }
    }

    /** The call was made, whichever outcome it then had. */
    void offered(Reading candidates) {
        for (Reading reading = candidates; reading != null; reading = reading.next) {
            seen[reading.node.id] |= OFFERED;
        }
    }

    void accepted(Reading matched) {
        for (Reading reading = matched; reading != null; reading = reading.next) {
            seen[reading.node.id] |= REACHED;
        }
    }

    boolean isReached(int node) {
        return seen[node] != 0;
    }

    /** The marker of a production that is still to be tried, or {@link Graph#NONE}. */
    int nextTarget() {
        for (int i = 0; i < attempts.length; i++) {
            int marker = graph.productions.get(i).marker();
            if (!isReached(marker) && attempts[i] < ATTEMPTS) {
                attempts[i]++;
                return marker;
            }
        }
        return Graph.NONE;
    }

    @Override
    public void conclude(Findings findings) {
        for (Production production : graph.productions) {
            if (!isReached(production.marker())) {
                findings.note(
                        "not reached: " + production.text() + " (" + graph.nodes[production.marker()].place + ")");
            }
        }
        Set<String> unseen = new LinkedHashSet<>();
        for (Node node : graph.nodes) {
            if (node.event != null && node.event.ending() != Ending.LATER && seen[node.id] == OFFERED) {
                String outcome = node.event.outcome().isEmpty() ? "returns" : node.event.outcome();
                unseen.add("never seen: " + node.event.call() + " " + outcome + " (" + node.place + ")");
            }
        }
        unseen.forEach(findings::note);
    }
}
