package dev.proviso.internal.session;

import dev.proviso.internal.graph.Event;
import dev.proviso.internal.graph.Route;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a driver can do next, over all the objects that it holds. The first entry is to stop, if every object is
 * complete, and otherwise the call that leads soonest to that. An entry is a label, the same whenever it is offered.
 */
final class Menu {
    static final int STOP = 0;

    private static final int SYMBOL_BITS = 14;
    private static final int MISUSE = 1;

    int[] entries = new int[16];
    int size;

    /** An object whose protocol cannot go on until the component calls back. */
    @Nullable
    MonitorSession awaited;

    private final List<MonitorSession> members;
    private final List<Moves> moves = new ArrayList<>(2);

    Menu(List<MonitorSession> members) {
        this.members = members;
    }

    MonitorSession session(int entry) {
        return members.get(entry >>> SYMBOL_BITS);
    }

    static int symbol(int entry) {
        return (entry & ((1 << SYMBOL_BITS) - 1)) >>> 1;
    }

    static boolean isMisuse(int entry) {
        return (entry & MISUSE) != 0;
    }

    void refresh() {
        entries[0] = STOP;
        size = 1;
        awaited = null;
        int onward = -1;
        boolean complete = true;
        for (int index = 0; index < members.size(); index++) {
            MonitorSession member = members.get(index);
            if (index == moves.size()) {
                moves.add(new Moves(member));
            }
            if (!member.checking) {
                continue;
            }
            Moves next = moves.get(index).look(true);
            boolean open = !member.excused && !next.canEnd();
            complete &= !open;
            awaited = open && next.awaitsCallback() ? member : awaited;
            int nearest = addCalls(index, member, next);
            // The youngest open object is finished first, as it may depend on its parent.
            onward = open && nearest >= 0 ? nearest : onward;
            addMisuse(index, member, next);
        }
        if (!complete && onward >= 0) {
            entries[0] = entries[onward];
            remove(onward);
        }
    }

    /** Returns the position of the call with the least detour, or -1. */
    private int addCalls(int index, MonitorSession member, Moves next) {
        int nearest = -1;
        for (int symbol = next.allowed.nextSetBit(1); symbol >= 0; symbol = next.allowed.nextSetBit(symbol + 1)) {
            if (!next.isClientCall(symbol)) {
                continue;
            }
            if (!next.tried.get(symbol)) {
                member.skippedUntried();
                continue;
            }
            if (nearest < 0 || next.detour[symbol] < next.detour[symbol(entries[nearest])]) {
                nearest = size;
            }
            add(index << SYMBOL_BITS | symbol << 1);
        }
        return nearest;
    }

    private void addMisuse(int index, MonitorSession member, Moves next) {
        for (Reading reading = Misuse.offered(member, Route.ANY); reading != null; reading = reading.next) {
            Event event = reading.event();
            for (int symbol : event.symbols()) {
                if (!event.untried() && !next.unconditional.get(symbol)) {
                    next.unconditional.set(symbol);
                    add(index << SYMBOL_BITS | symbol << 1 | MISUSE);
                }
            }
        }
    }

    private void add(int entry) {
        if (size == entries.length) {
            entries = Arrays.copyOf(entries, 2 * size);
        }
        entries[size++] = entry;
    }

    void remove(int position) {
        System.arraycopy(entries, position + 1, entries, position, --size - position);
    }
}
