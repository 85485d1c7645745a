package dev.proviso.internal.protocol;

import dev.proviso.internal.graph.Event;
import dev.proviso.internal.graph.Node;
import dev.proviso.internal.graph.Operation;
import java.util.ArrayList;
import java.util.List;

/**
 * Facts about a protocol together with all that it can make with {@code new}.
 *
 * @param protocols itself first
 * @param listenerTypes the interfaces on which any of them calls back
 * @param endless whether sentences can be of any length, guards aside
 */
record Lineage(List<Protocol> protocols, List<Class<?>> listenerTypes, boolean endless) {
    static Lineage of(Protocol root) {
        List<Protocol> protocols = new ArrayList<>(List.of(root));
        List<Class<?>> listeners = new ArrayList<>();
        boolean endless = false;
        for (int i = 0; i < protocols.size(); i++) {
            Protocol protocol = protocols.get(i);
            endless |= protocol.graph.isEndless();
            for (Operation operation : protocol.graph.operations) {
                if (operation.callback() && !listeners.contains(protocol.load(operation.owner()))) {
                    listeners.add(protocol.load(operation.owner()));
                }
            }
            for (Node node : protocol.graph.nodes) {
                Event event = node.event;
                for (Protocol child : event == null ? List.<Protocol>of() : protocol.childrenOf(event)) {
                    if (!protocols.contains(child)) {
                        protocols.add(child);
                    }
                }
            }
        }
        return new Lineage(List.copyOf(protocols), List.copyOf(listeners), endless);
    }
}
