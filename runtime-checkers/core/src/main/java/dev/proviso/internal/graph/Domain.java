package dev.proviso.internal.graph;

/**
 * The values after {@code in} or {@code try}, as snippet numbers.
 *
 * @param first the lower bound of a range, or the collection
 * @param last the upper bound of a range, or {@link Graph#NONE}
 */
public record Domain(int first, int last) {
    public boolean isRange() {
        return last != Graph.NONE;
    }
}
