package dev.proviso.internal.search;

/**
 * Leaves an execution that is already decided. Each throw is a new instance, because try-with-resources refuses to let
 * an exception suppress itself.
 */
public final class Unwind extends Error {
    private static final long serialVersionUID = 1;

    public Unwind(String reason) {
        super(reason, null, false, false);
    }
}
