package dev.proviso;

import org.jspecify.annotations.Nullable;

/**
 * A failing execution.
 *
 * @param name what went wrong and in which method, as {@code waive} takes it
 * @param message the failure in full, with its history
 * @param replay the choices that lead to it
 * @param cause what was thrown, if anything
 */
public record Violation(
        String name,
        String message,
        String replay,
        @Nullable Throwable cause) {}
