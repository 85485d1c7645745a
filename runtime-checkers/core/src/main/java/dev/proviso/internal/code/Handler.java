package dev.proviso.internal.code;

import org.jspecify.annotations.Nullable;

/** Receives the calls on a {@link StandIn}. Checked exceptions pass through undeclared. */
public abstract class Handler {
    /** Returned in place of a result, to have the stand-in run the method that it inherits. */
    public static final Object RUN_BODY = new Object();

    public static final @Nullable Object[] NO_ARGUMENTS = {};

    public abstract @Nullable Object call(int operation, @Nullable Object... arguments);

    public final @Nullable Object call(int operation) {
        return call(operation, NO_ARGUMENTS);
    }

    /** The stand-in's name in a history. */
    public abstract String label();

    /** The real object behind the stand-in, if there is one. */
    public @Nullable Object target() {
        return null;
    }

    /** For a stand-in with no target. It should be the same in each execution, so that hash order repeats. */
    protected int ownHash() {
        return 0;
    }

    public final String standInToString() {
        Object target = target();
        return target == null ? label() : target.toString();
    }

    public final int standInHashCode() {
        Object target = target();
        return target == null ? ownHash() : target.hashCode();
    }

    public final boolean standInEquals(@Nullable Object other) {
        Object target = target();
        return (other instanceof StandIn standIn && standIn.provisoHandler() == this)
                || (target != null && target.equals(unwrap(other)));
    }

    /** The real object behind a stand-in, or else the value itself. */
    public static @Nullable Object unwrap(@Nullable Object value) {
        Object target =
                value instanceof StandIn standIn ? standIn.provisoHandler().target() : null;
        return target == null ? value : target;
    }

    /** Throws what the stand-in's method declares, though this class cannot. */
    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"})
    public static <T extends Throwable> RuntimeException rethrow(Throwable thrown) throws T {
        throw (T) thrown;
    }
}
