package dev.proviso.internal.search;

import java.util.Arrays;

/** The choices of one execution, each with a fingerprint of all that the test did before it. */
public final class Trail {
    static final int UNLABELLED = -1;

    private static final int STRIDE = 3;
    private static final long[] EMPTY = {};

    private long[] entries = EMPTY;
    private int length;
    private int fingerprint;

    void add(long value, long arity, int label) {
        int at = length * STRIDE;
        if (at == entries.length) {
            entries = Arrays.copyOf(entries, Math.max(8 * STRIDE, 2 * at));
        }
        entries[at] = value;
        entries[at + 1] = arity;
        entries[at + 2] = (long) label << 32 | Integer.toUnsignedLong(fingerprint);
        length++;
        observe(Long.hashCode(arity));
    }

    void observe(int hash) {
        fingerprint = Integer.rotateLeft(fingerprint ^ hash, 13) * 0x9E3779B1 + 1;
    }

    public int fingerprint() {
        return fingerprint;
    }

    int length() {
        return length;
    }

    long value(int index) {
        return entries[index * STRIDE];
    }

    long arity(int index) {
        return entries[index * STRIDE + 1];
    }

    int label(int index) {
        return (int) (entries[index * STRIDE + 2] >> 32);
    }

    int fingerprintBefore(int index) {
        return (int) entries[index * STRIDE + 2];
    }

    long[] values() {
        long[] values = new long[length];
        for (int i = 0; i < length; i++) {
            values[i] = value(i);
        }
        return values;
    }
}
