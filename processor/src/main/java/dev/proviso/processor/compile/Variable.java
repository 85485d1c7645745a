package dev.proviso.processor.compile;

import javax.lang.model.type.TypeMirror;

/**
 * A rule's parameter, or a bound argument or result.
 *
 * @param declared its type as source code
 * @param type its type without type arguments
 */
public record Variable(String name, Code declared, TypeMirror type, int slot) {}
