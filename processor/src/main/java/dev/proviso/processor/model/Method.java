package dev.proviso.processor.model;

import java.util.List;
import java.util.stream.Collectors;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;

/**
 * A method that a grammar can name.
 *
 * @param name as the grammar writes it: in a sequence, after the stub's name
 * @param owner as in {@link dev.proviso.internal.graph.Operation}
 * @param type its signature as a member of the subject
 */
public record Method(
        String name, String owner, ExecutableElement element, ExecutableType type, boolean callback, boolean hasBody) {

    public List<? extends TypeMirror> parameters() {
        return type.getParameterTypes();
    }

    public TypeMirror result() {
        return type.getReturnType();
    }

    public boolean isVoid() {
        return result().getKind() == TypeKind.VOID;
    }

    public Method ownedBy(String prefix, String newOwner, boolean isCallback) {
        return new Method(prefix + name, newOwner, element, type, isCallback, hasBody);
    }

    public String signature() {
        return parameters().stream().map(Javac::simpleName).collect(Collectors.joining(", ", name + "(", ")"));
    }
}
