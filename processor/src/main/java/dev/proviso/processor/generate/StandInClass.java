package dev.proviso.processor.generate;

import static javax.lang.model.element.Modifier.ABSTRACT;
import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.SEALED;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.NameAllocator;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import com.palantir.javapoet.TypeVariableName;
import dev.proviso.internal.code.Handler;
import dev.proviso.internal.code.StandIn;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.model.Subject;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import javax.lang.model.util.ElementFilter;

/** The class of a subject's stubs and monitors: each method passes its number and its arguments to a handler. */
final class StandInClass {
    private final Javac javac;
    private final ClassName name;
    private final TypeElement declaration;
    private final Subject subject;
    private final TypeSpec.Builder type;

    /** A class's constructor may call its methods before the handler is set. */
    private final String handler;

    StandInClass(Javac javac, ClassName name, TypeElement declaration, Subject subject) {
        this.javac = javac;
        this.name = name;
        this.declaration = declaration;
        this.subject = subject;
        type = TypeSpec.classBuilder(name).addModifiers(PRIVATE, STATIC, FINAL);
        handler = subject.isInterface() ? "handler" : "orConstructing(handler)";
    }

    TypeSpec build() {
        subject.type().getTypeParameters().forEach(variable -> type.addTypeVariable(TypeVariableName.get(variable)));
        if (subject.isInterface()) {
            type.addSuperinterface(subject.type().asType()).addField(Handler.class, "handler", PRIVATE, FINAL);
        } else {
            type.superclass(subject.type().asType()).addField(Handler.class, "handler", PRIVATE);
            type.addMethod(override("provisoAttach", TypeName.VOID)
                    .addParameter(Handler.class, "handler")
                    .addStatement("this.handler = handler")
                    .build());
        }
        if (isMarker(declaration)) {
            // Proviso.stub(P.class) promises a P as well as a subject.
            type.addSuperinterface(ClassName.get(declaration));
        }
        type.addSuperinterface(StandIn.class).addMethod(constructor());
        for (int operation = 0; operation < subject.methods().size(); operation++) {
            type.addMethod(method(operation, subject.methods().get(operation)));
        }
        type.addMethod(override("provisoHandler", TypeName.get(Handler.class))
                .addStatement("return $L", handler)
                .build());
        objectMethod(
                override("toString", TypeName.get(String.class)).addStatement("return $L.standInToString()", handler));
        objectMethod(override("hashCode", TypeName.INT).addStatement("return $L.standInHashCode()", handler));
        objectMethod(override("equals", TypeName.BOOLEAN)
                .addParameter(Object.class, "other")
                .addStatement("return $L.standInEquals(other)", handler));
        return type.build();
    }

    private boolean isMarker(TypeElement holder) {
        return !holder.equals(subject.type())
                && holder.getKind().isInterface()
                && holder.getInterfaces().isEmpty()
                && !holder.getModifiers().contains(SEALED)
                && ElementFilter.methodsIn(holder.getEnclosedElements()).stream()
                        .allMatch(method -> method.getModifiers().contains(STATIC));
    }

    private void objectMethod(MethodSpec.Builder builder) {
        MethodSpec method = builder.build();
        if (subject.isInterface() || !subject.fixed().contains(method.name())) {
            type.addMethod(method);
        }
    }

    private static MethodSpec.Builder override(String method, TypeName result) {
        return MethodSpec.methodBuilder(method)
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(result);
    }

    private MethodSpec constructor() {
        MethodSpec.Builder constructor = MethodSpec.constructorBuilder().addParameter(Handler.class, "handler");
        if (!subject.isInterface()) {
            ExecutableElement inherited =
                    subject.constructor(javac, name.packageName()).orElseThrow();
            ExecutableType signature = (ExecutableType)
                    javac.types().asMemberOf((DeclaredType) subject.type().asType(), inherited);
            List<CodeBlock> arguments = new ArrayList<>();
            for (TypeMirror parameter : signature.getParameterTypes()) {
                TypeMirror erased = javac.types().erasure(parameter);
                arguments.add(CodeBlock.of(
                        "($T) constructorArgument($T.class)",
                        inherited.getTypeParameters().isEmpty() ? parameter : erased,
                        erased));
            }
            constructor.addException(Throwable.class).addStatement("super($L)", CodeBlock.join(arguments, ", "));
        }
        return constructor.addStatement("this.handler = handler").build();
    }

    private MethodSpec method(int operation, Method method) {
        ExecutableElement element = method.element();
        MethodSpec.Builder spec = MethodSpec.methodBuilder(method.name()).addAnnotation(Override.class);
        element.getModifiers().stream()
                .filter(access -> access == PUBLIC || access == PROTECTED)
                .forEach(spec::addModifiers);
        method.type().getTypeVariables().forEach(variable -> spec.addTypeVariable(variableName(variable)));
        TypeName result = TypeName.get(method.result());
        spec.returns(result);
        NameAllocator locals = new NameAllocator();
        locals.newName("handler");
        locals.newName("result");
        List<String> parameters = new ArrayList<>();
        StringBuilder call = new StringBuilder(handler + ".call(" + operation);
        for (int i = 0; i < method.parameters().size(); i++) {
            TypeMirror parameter = method.parameters().get(i);
            parameters.add(locals.newName(
                    element.getParameters().get(i).getSimpleName().toString()));
            spec.addParameter(TypeName.get(parameter), parameters.get(i));
            call.append(parameter.getKind() == TypeKind.ARRAY ? ", (Object) " : ", ")
                    .append(parameters.get(i));
        }
        spec.varargs(element.isVarArgs());
        call.append(')');
        CodeBlock cast = result.equals(ClassName.OBJECT) ? CodeBlock.of("") : CodeBlock.of("($T) ", result);
        if (!method.hasBody() || element.getModifiers().contains(ABSTRACT)) {
            return spec.addCode(
                            method.isVoid() ? CodeBlock.of("$L;\n", call) : CodeBlock.of("return $L$L;\n", cast, call))
                    .build();
        }
        method.type().getThrownTypes().forEach(thrown -> spec.addException(TypeName.get(thrown)));
        CodeBlock owner = subject.isInterface() ? CodeBlock.of("$T.", ClassName.get(subject.type())) : CodeBlock.of("");
        CodeBlock body = CodeBlock.of("$Lsuper.$L($L)", owner, method.name(), String.join(", ", parameters));
        if (method.isVoid()) {
            spec.beginControlFlow("if ($L == $T.RUN_BODY)", call, Handler.class)
                    .addCode("$L;\n", body)
                    .endControlFlow();
        } else {
            spec.addCode("$T result = $L;\n", Object.class, call);
            spec.addCode("return result == $T.RUN_BODY ? $L : $Lresult;\n", Handler.class, body, cast);
        }
        return spec.build();
    }

    /** With its bounds as the subject sees them, where they mention a supertype's variable. */
    private static TypeVariableName variableName(TypeVariable variable) {
        TypeMirror bound = variable.getUpperBound();
        List<? extends TypeMirror> bounds =
                bound.getKind() == TypeKind.INTERSECTION ? ((IntersectionType) bound).getBounds() : List.of(bound);
        return TypeVariableName.get(
                variable.asElement().getSimpleName().toString(),
                bounds.stream().map(TypeName::get).toArray(TypeName[]::new));
    }
}
