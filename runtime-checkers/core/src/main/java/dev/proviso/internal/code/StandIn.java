package dev.proviso.internal.code;

/** An object that Proviso made to take the place of a real one. */
public interface StandIn {
    Handler provisoHandler();

    /** For an instance whose constructor was not run. */
    default void provisoAttach(Handler handler) {
        throw new UnsupportedOperationException();
    }
}
