package dev.proviso.internal.threads.memory;

import dev.proviso.internal.threads.rewrite.Site;

/**
 * One read or write.
 *
 * @param time the actor's own time at it
 * @param synchronises whether it is volatile or atomic
 * @param exact false where a bulk operation may have touched less than was assumed, or a read is only tentative
 */
public record Access(Actor actor, int time, Site site, boolean writes, boolean synchronises, boolean exact) {
    boolean racesWith(Access later) {
        return !(synchronises && later.synchronises) && later.actor.clock.get(actor.id) < time;
    }
}
