package dev.proviso.internal.graph;

/**
 * In a shape, one field of one object. The setter finds its value in the pattern's slot.
 *
 * @param type the erased name of the field's type
 * @param text the field as written
 */
public record Link(int getter, int setter, Pattern value, String type, String text) {}
