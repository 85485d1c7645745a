package dev.proviso.internal.graph;

/**
 * A nonterminal.
 *
 * @param start the number of its first node
 * @param parameters erased type names, separated by commas
 */
public record Rule(String name, int start, String parameters) {}
