package dev.proviso.processor.generate;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PROTECTED;
import static javax.lang.model.element.Modifier.PUBLIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import dev.proviso.internal.code.Handler;
import dev.proviso.internal.code.SnippetContext;
import dev.proviso.internal.code.Snippets;
import dev.proviso.internal.code.StandIn;
import dev.proviso.internal.graph.Graph;
import dev.proviso.internal.graph.Symbols;
import dev.proviso.internal.graph.TableWriter;
import dev.proviso.internal.protocol.Protocol;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.model.Subject;
import java.util.ArrayList;
import java.util.List;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.IntersectionType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.TypeVariable;
import org.jspecify.annotations.Nullable;

/** The source of a grammar's {@link Protocol}: its table, its stand-in, and direct calls on a real object. */
public final class ProtocolClass {
    /** At three bytes each, these fit one constant of a class file. */
    private static final int CHARACTERS_PER_PIECE = 20_000;

    private final Javac javac;
    private final Names names;
    private final TypeSpec.Builder type;

    private ProtocolClass(Javac javac, Names names) {
        this.javac = javac;
        this.names = names;
        AnnotationSpec.Builder suppressed = AnnotationSpec.builder(SuppressWarnings.class);
        suppressed.addMember(
                "value",
                "{$L}",
                CodeBlock.join(
                        Names.SUPPRESSED.stream()
                                .map(key -> CodeBlock.of("$S", key))
                                .toList(),
                        ", "));
        type = TypeSpec.classBuilder(names.protocol())
                .addAnnotation(suppressed.build())
                .addModifiers(FINAL)
                .superclass(Protocol.class);
        // A user's type in the default package has no longer name to go by, so ours must give way.
        for (Class<?> own :
                List.of(Protocol.class, Handler.class, StandIn.class, Snippets.class, SnippetContext.class)) {
            if (names.packageName().isEmpty() && javac.elements().getTypeElement(own.getSimpleName()) != null) {
                type.alwaysQualify(own.getSimpleName());
            }
        }
    }

    /**
     * Returns the source.
     *
     * @param subject null for a sequence
     */
    public static String write(
            Javac javac,
            Names names,
            TypeElement declaration,
            @Nullable Subject subject,
            Graph graph,
            boolean hasSnippets) {
        ProtocolClass writer = new ProtocolClass(javac, names);
        TypeSpec.Builder type = writer.type;
        type.addStaticBlock(CodeBlock.of("register(new $T());\n", names.protocol()));
        type.addMethod(MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addCode(
                        "super($T.class, $T.class,\n$>$>$L$<$<);\n",
                        subject == null ? ClassName.OBJECT : ClassName.get(declaration),
                        subject == null ? ClassName.OBJECT : ClassName.get(subject.type()),
                        table(graph))
                .build());
        if (hasSnippets) {
            type.addMethod(override("newSnippets", PUBLIC, Snippets.class)
                    .addParameter(SnippetContext.class, "context")
                    .addException(Exception.class)
                    .addStatement("return new $T(context)", names.snippets())
                    .build());
        }
        if (subject != null) {
            writer.addStandIn(declaration, subject);
            writer.addInvoke(subject, graph);
        }
        return JavaFile.builder(names.packageName(), type.build())
                .addFileComment("$L", names.banner())
                .skipJavaLangImports(true)
                .indent("    ")
                .build()
                .toString();
    }

    private static CodeBlock table(Graph graph) {
        String table = TableWriter.write(graph);
        List<CodeBlock> pieces = new ArrayList<>();
        for (int from = 0; from < table.length(); from += CHARACTERS_PER_PIECE) {
            pieces.add(
                    CodeBlock.of("$S", table.substring(from, Math.min(table.length(), from + CHARACTERS_PER_PIECE))));
        }
        return CodeBlock.join(pieces, ",\n");
    }

    private static MethodSpec.Builder override(String name, Modifier access, Class<?> result) {
        return MethodSpec.methodBuilder(name)
                .addAnnotation(Override.class)
                .addModifiers(access)
                .returns(result);
    }

    private void addStandIn(TypeElement declaration, Subject subject) {
        ClassName standIn = names.protocol().nestedClass(subject.type().getSimpleName() + "StandIn");
        type.addType(new StandInClass(javac, standIn, declaration, subject).build());
        type.addMethod(override("newStandIn", PROTECTED, Object.class)
                .addParameter(Handler.class, "handler")
                .addException(Throwable.class)
                .addStatement("return new $T(handler)", standIn)
                .build());
        if (!subject.isInterface()) {
            type.addMethod(override("standInClass", PROTECTED, Class.class)
                    .addStatement("return $T.class", standIn)
                    .build());
        }
    }

    /** Reflection serves for what the grammar does not name, and for what one method that the JIT compiles cannot hold. */
    private void addInvoke(Subject subject, Graph graph) {
        MethodSpec.Builder method = override("invoke", PUBLIC, Object.class)
                .addParameter(Object.class, "target")
                .addParameter(int.class, "operation")
                .addParameter(Object[].class, "arguments")
                .addException(Throwable.class)
                .beginControlFlow("switch (operation)");
        int cases = 0;
        for (int operation = 0;
                operation < subject.methods().size() && cases < SnippetClass.CASES_PER_METHOD;
                operation++) {
            Method called = subject.methods().get(operation);
            if (graph.named.get(Symbols.callOf(operation)) && isCallable(called)) {
                method.addCode(
                        called.isVoid() ? "case $L: $L; return null;\n" : "case $L: return $L;\n",
                        operation,
                        call(called));
                cases++;
            }
        }
        type.addMethod(method.addStatement("default: return super.invoke(target, operation, arguments)")
                .endControlFlow()
                .build());
    }

    private boolean isCallable(Method method) {
        TypeElement owner = Javac.ownerOf(method.element());
        boolean visible = javac.packageOf(owner).equals(names.packageName())
                ? Javac.withEnclosing(owner).stream()
                        .noneMatch(level -> level.getModifiers().contains(PRIVATE))
                : method.element().getModifiers().contains(PUBLIC)
                        && Javac.withEnclosing(owner).stream()
                                .allMatch(level -> level.getModifiers().contains(PUBLIC));
        return visible
                && method.element().getParameters().stream()
                        .noneMatch(parameter -> hasSeveralBounds(parameter.asType()));
    }

    private static boolean hasSeveralBounds(TypeMirror type) {
        return type.getKind() == TypeKind.TYPEVAR && ((TypeVariable) type).getUpperBound() instanceof IntersectionType;
    }

    /** Through the raw declaring type, whose erased signature the casts match exactly. */
    private CodeBlock call(Method method) {
        List<CodeBlock> arguments = new ArrayList<>();
        for (int i = 0; i < method.parameters().size(); i++) {
            TypeName erased = TypeName.get(javac.types()
                    .erasure(method.element().getParameters().get(i).asType()));
            arguments.add(
                    erased.equals(ClassName.OBJECT)
                            ? CodeBlock.of("arguments[$L]", i)
                            : CodeBlock.of("($T) arguments[$L]", erased, i));
        }
        ClassName owner = ClassName.get(Javac.ownerOf(method.element()));
        return CodeBlock.of("(($T) target).$L($L)", owner, method.name(), CodeBlock.join(arguments, ", "));
    }
}
