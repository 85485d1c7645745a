package dev.proviso.processor.check;

import com.palantir.javapoet.TypeName;
import dev.proviso.processor.generate.SnippetClass;
import dev.proviso.processor.model.Javac;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;

/**
 * A type as source code with no bodies, and with only the members that the code being checked could mean: the others
 * would draw in the whole code base. It need only parse; errors in it are ignored.
 */
final class Outline {
    /** Java calls these without naming them. */
    private static final Set<String> IMPLICIT = Set.of("close", "iterator");

    private static final int MOST_FOR_A_LAMBDA = 3;

    private final StringBuilder text = new StringBuilder();
    private final Javac javac;
    private final Set<String> words;

    private Outline(Javac javac, Set<String> words) {
        this.javac = javac;
        this.words = words;
    }

    static String of(TypeElement type, Javac javac, Set<String> words) {
        Outline outline = new Outline(javac, words);
        String packageName = javac.packageOf(type);
        outline.text.append(packageName.isEmpty() ? "" : "package " + packageName + ";\n");
        outline.type(type);
        return outline.text.toString();
    }

    private void type(TypeElement type) {
        ElementKind kind = type.getKind();
        modifiers(
                type, kind == ElementKind.ENUM ? Set.of(Modifier.FINAL, Modifier.ABSTRACT, Modifier.SEALED) : Set.of());
        text.append(
                switch (kind) {
                    case ENUM -> "enum ";
                    case RECORD -> "record ";
                    case ANNOTATION_TYPE -> "@interface ";
                    case INTERFACE -> "interface ";
                    default -> "class ";
                });
        text.append(type.getSimpleName()).append(SnippetClass.typeParameters(type.getTypeParameters()));
        if (kind == ElementKind.RECORD) {
            text.append(type.getRecordComponents().stream()
                    .map(each -> name(each.asType()) + " " + each.getSimpleName())
                    .collect(Collectors.joining(", ", "(", ")")));
        }
        if (kind == ElementKind.CLASS && type.getSuperclass().getKind() == TypeKind.DECLARED) {
            clause(" extends ", List.of(type.getSuperclass()));
        }
        if (kind != ElementKind.ANNOTATION_TYPE) {
            clause(kind == ElementKind.INTERFACE ? " extends " : " implements ", type.getInterfaces());
        }
        if (kind != ElementKind.ENUM) {
            clause(
                    " permits ",
                    type.getPermittedSubclasses().stream()
                            .map(javac.types()::erasure)
                            .toList());
        }
        text.append(" {\n");
        members(type);
        text.append("}\n");
    }

    private void members(TypeElement type) {
        List<? extends Element> members = type.getEnclosedElements();
        members.stream()
                .filter(member -> member.getKind() == ElementKind.ENUM_CONSTANT)
                .forEach(constant -> text.append(constant.getSimpleName()).append(",\n"));
        text.append(";\n");
        boolean functional = type.getKind().isInterface()
                && ElementFilter.methodsIn(members).stream()
                                .filter(method -> method.getModifiers().contains(Modifier.ABSTRACT))
                                .count()
                        <= MOST_FOR_A_LAMBDA;
        for (Element member : members) {
            String name = (member.getKind() == ElementKind.CONSTRUCTOR ? type : member)
                    .getSimpleName()
                    .toString();
            boolean meant = words.contains(name) || IMPLICIT.contains(name);
            boolean implied = (type.getKind() == ElementKind.ENUM
                            && (member.getKind() == ElementKind.CONSTRUCTOR || name.matches("values|valueOf")))
                    || (type.getKind() == ElementKind.RECORD
                            && member.getKind() == ElementKind.FIELD
                            && !member.getModifiers().contains(Modifier.STATIC));
            if (member instanceof TypeElement nested) {
                type(nested);
            } else if (!implied && meant && member.getKind() == ElementKind.FIELD) {
                field((VariableElement) member);
            } else if (!implied
                    && (meant || functional)
                    && member instanceof ExecutableElement method
                    && !method.getKind().name().endsWith("INIT")) {
                method(name, method);
            }
        }
    }

    private void field(VariableElement field) {
        modifiers(field, Set.of());
        Object constant = field.getConstantValue();
        text.append(name(field.asType())).append(' ').append(field.getSimpleName());
        text.append(" = ")
                .append(constant == null ? "null" : javac.elements().getConstantExpression(constant))
                .append(";\n");
    }

    private void method(String name, ExecutableElement method) {
        modifiers(method, Set.of(Modifier.NATIVE));
        text.append(SnippetClass.typeParameters(method.getTypeParameters()));
        text.append(method.getKind() == ElementKind.CONSTRUCTOR ? " " : " " + name(method.getReturnType()) + " ")
                .append(name)
                .append('(');
        List<? extends VariableElement> parameters = method.getParameters();
        for (int i = 0; i < parameters.size(); i++) {
            TypeMirror type = parameters.get(i).asType();
            boolean variable = method.isVarArgs() && i == parameters.size() - 1;
            text.append(i == 0 ? "" : ", ")
                    .append(variable ? name(((ArrayType) type).getComponentType()) + "..." : name(type))
                    .append(" p")
                    .append(i);
        }
        text.append(')');
        clause(" throws ", method.getThrownTypes());
        text.append(method.getModifiers().contains(Modifier.ABSTRACT) ? ";\n" : " { throw null; }\n");
    }

    private void modifiers(Element element, Set<Modifier> omitted) {
        element.getModifiers().stream()
                .filter(modifier -> !omitted.contains(modifier))
                .forEach(modifier -> text.append(modifier).append(' '));
    }

    private void clause(String keyword, List<? extends TypeMirror> types) {
        if (!types.isEmpty()) {
            text.append(keyword).append(types.stream().map(Outline::name).collect(Collectors.joining(", ")));
        }
    }

    private static String name(TypeMirror type) {
        return TypeName.get(type).toString();
    }
}
