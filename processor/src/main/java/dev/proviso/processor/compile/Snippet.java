package dev.proviso.processor.compile;

import dev.proviso.processor.syntax.Span;
import java.util.List;

/**
 * A piece of a grammar's Java, to become one method.
 *
 * @param body statements for an action, otherwise an expression
 * @param variables those that it mentions
 * @param inScope all that it could have mentioned, for suggestions
 */
public record Snippet(
        int number, Role role, Code type, Code body, List<Variable> variables, List<Variable> inScope, Span origin) {

    /** In lower case, the start of the method's name. */
    public enum Role {
        GUARD,
        ACTION,
        VALUE
    }
}
