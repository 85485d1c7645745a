package dev.proviso.internal.graph;

/**
 * An alternative, for coverage.
 *
 * @param marker its first node after any guards
 */
public record Production(int marker, String text) {}
