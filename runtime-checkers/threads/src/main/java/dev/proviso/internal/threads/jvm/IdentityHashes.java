package dev.proviso.internal.threads.jvm;

/**
 * Gives an object that has no identity hash yet one of our choosing, as the JVM itself would: by a compare-and-set on its
 * header. It is then the true identity hash, for every thread and for good. Where the header is laid out in a way that a
 * probe does not confirm, hashes are left to the JVM.
 */
public final class IdentityHashes {
    private static final long HASH_MASK = 0x7FFF_FFFFL;
    private static final long LOCK_BITS = 0b111;
    private static final long UNLOCKED = 0b001;
    private static final int UNKNOWN = -1;
    private static final int SHIFT = probe();

    private IdentityHashes() {}

    public static boolean lacksHash(Object object) {
        return SHIFT != UNKNOWN && isBlank(Internals.JVM.getLong(object, 0));
    }

    public static void assign(Object object, int hash) {
        long header = Internals.JVM.getLong(object, 0);
        if (SHIFT != UNKNOWN && isBlank(header)) {
            Internals.JVM.compareAndSetLong(object, 0, header, header | Math.max(1, hash & HASH_MASK) << SHIFT);
        }
    }

    private static boolean isBlank(long header) {
        return (header & LOCK_BITS) == UNLOCKED && (header >>> SHIFT & HASH_MASK) == 0;
    }

    private static int probe() {
        for (int shift = 8; shift <= 11; shift++) {
            boolean fits = true;
            for (int i = 0; i < 8; i++) {
                Object sample = new Object();
                long before = Internals.JVM.getLong(sample, 0);
                long hash = System.identityHashCode(sample);
                fits &= (before & LOCK_BITS) == UNLOCKED
                        && Internals.JVM.getLong(sample, 0) == (before | hash << shift);
            }
            if (fits) {
                return shift;
            }
        }
        return UNKNOWN;
    }
}
