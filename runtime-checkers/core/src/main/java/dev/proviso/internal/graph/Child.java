package dev.proviso.internal.graph;

/**
 * {@code new P(arguments)}: a fresh object under its own protocol.
 *
 * @param protocol the binary name of the annotated type
 * @param arguments the snippet that yields the first rule's arguments, or {@link Graph#NONE}
 * @param owned whether its parent may end it
 */
public record Child(String protocol, int arguments, boolean owned) {}
