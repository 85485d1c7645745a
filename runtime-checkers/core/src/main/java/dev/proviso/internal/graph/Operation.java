package dev.proviso.internal.graph;

/**
 * A method that a protocol knows of.
 *
 * @param owner empty for the subject's own methods; a callback's interface; in a sequence, the stub's name
 * @param parameters erased type names, separated by commas
 * @param hasBody whether a stub runs the method's own code when the grammar does not name it
 * @param inherited whether a stub runs that code even so
 */
public record Operation(
        String owner,
        String name,
        String parameters,
        boolean isVoid,
        boolean callback,
        boolean hasBody,
        boolean inherited) {}
