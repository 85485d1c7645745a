package dev.proviso.internal.threads.run;

/** The one clock behind sleeping, timed waits and every reading of the time. It moves when a timer fires. */
final class VirtualTime {
    /** A timer up to this long may fire while other threads could run. */
    private static final long BRIEF_NANOS = 1_000_000_000L;

    /** With no limit, a thread that ticks could starve the others until any deadline had passed. */
    static final long MOST_EARLY_SECONDS = 3;

    private final long originNanos;
    private final long originMillis;
    private long now;
    private long early;

    VirtualTime(long originNanos, long originMillis) {
        this.originNanos = originNanos;
        this.originMillis = originMillis;
    }

    long nanoTime() {
        return originNanos + now;
    }

    long currentTimeMillis() {
        return originMillis + now / 1_000_000;
    }

    long nanosSince(long epochSecond) {
        return (originMillis - epochSecond * 1000) * 1_000_000 + now;
    }

    void tick() {
        now++;
    }

    /** A wait of centuries is a wait for ever. */
    Move limit(Move move, long nanos) {
        if (nanos < Move.NEVER / 4) {
            move.deadline = now + Math.max(0, nanos);
            move.brief = nanos <= BRIEF_NANOS;
            move.global = move.brief;
        }
        return move;
    }

    boolean mayFireEarly(Move move) {
        return early + move.deadline - now <= MOST_EARLY_SECONDS * BRIEF_NANOS;
    }

    void fire(Move move, boolean isEarly) {
        long passed = Math.max(0, move.deadline - now);
        early += isEarly ? passed : 0;
        now += passed;
    }
}
