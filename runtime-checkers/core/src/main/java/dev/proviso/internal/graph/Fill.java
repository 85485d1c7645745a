package dev.proviso.internal.graph;

/** {@code fills array at offset with content}, as snippet numbers; the offset may be {@link Graph#NONE}. */
public record Fill(int array, int offset, int content) {}
