package dev.proviso.protocols.support;

/** Work that an executor's stub has accepted. The two ways to run it differ only in where the grammar allows them. */
public interface Task {
    void runWhenIdle();

    default void runWhileAwaited() {
        runWhenIdle();
    }
}
