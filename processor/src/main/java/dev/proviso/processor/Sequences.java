package dev.proviso.processor;

import dev.proviso.internal.graph.GeneratedNames;
import dev.proviso.processor.compile.Alphabet;
import dev.proviso.processor.compile.GrammarCompiler;
import dev.proviso.processor.generate.Names;
import dev.proviso.processor.model.Definition;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.model.Subject;
import dev.proviso.processor.model.TypeScope;
import dev.proviso.processor.source.Sources;
import dev.proviso.processor.syntax.Parser;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Source;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.AnnotationValue;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.VariableElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.util.ElementFilter;

/** Compiles a test's {@code @Sequence} as a grammar whose methods are those of the test's stubs and monitors. */
final class Sequences {
    static final String SEQUENCE = "dev.proviso.junit.Sequence";

    private final Javac javac;
    private final Sources sources;
    private final Definition.Finder finder;

    Sequences(Javac javac, Sources sources, Definition.Finder finder) {
        this.javac = javac;
        this.sources = sources;
        this.finder = finder;
    }

    /** @param test a test class or a test method */
    List<Job> compile(Element test) {
        AnnotationMirror annotation = Javac.annotation(test, SEQUENCE).orElseThrow();
        AnnotationValue value = Javac.attribute(annotation, "value");
        TypeElement testClass = Javac.withEnclosing(test).get(0);
        String method = test instanceof ExecutableElement executable
                ? executable.getSimpleName() + "$" + executable.getParameters().size()
                : "";
        List<Job> jobs = new ArrayList<>();
        for (Object text : value != null && value.getValue() instanceof List<?> texts ? texts : List.of()) {
            Source source = sources.inline(((AnnotationValue) text).getValue().toString(), test, annotation);
            TypeScope scope = new TypeScope(javac, testClass, null);
            Problems problems = new Problems();
            Definition definition =
                    new Definition(testClass, null, Parser.parse(source, scope, problems, true), scope, List.of());
            Alphabet alphabet =
                    new Alphabet(javac, "this test's stubs and monitors", methods(test, testClass), Set.of());
            String name =
                    GeneratedNames.beside(GeneratedNames.sequence(javac.binaryName(testClass), method, jobs.size()));
            Names names = Names.of(name, "a sequence in " + testClass.getSimpleName());
            jobs.add(Job.of(
                    names,
                    testClass,
                    null,
                    GrammarCompiler.compile(definition, alphabet, finder, javac, problems),
                    problems));
        }
        return jobs;
    }

    /** A parameter is known by its position at run time, as its name may not be in the class file. */
    private List<Method> methods(Element test, TypeElement testClass) {
        Map<String, List<Method>> byStub = new LinkedHashMap<>();
        if (test instanceof ExecutableElement method) {
            for (int i = 0; i < method.getParameters().size(); i++) {
                add(byStub, method.getParameters().get(i), "#" + i);
            }
        }
        for (TypeElement around : Javac.withEnclosing(testClass)) {
            for (TypeElement level = around;
                    level.getSuperclass().getKind() == TypeKind.DECLARED;
                    level = Javac.elementOf(level.getSuperclass())) {
                ElementFilter.fieldsIn(level.getEnclosedElements())
                        .forEach(field ->
                                add(byStub, field, field.getSimpleName().toString()));
            }
        }
        return byStub.values().stream().flatMap(List::stream).toList();
    }

    private void add(Map<String, List<Method>> byStub, VariableElement variable, String owner) {
        boolean injected = Javac.annotation(variable, Uses.STUB).isPresent()
                || Javac.annotation(variable, Uses.MONITORED).isPresent();
        if (injected && variable.asType().getKind() == TypeKind.DECLARED) {
            DeclaredType type = (DeclaredType) variable.asType();
            DeclaredType named =
                    type.getTypeArguments().stream().allMatch(argument -> argument.getKind() == TypeKind.DECLARED)
                            ? type
                            : (DeclaredType) javac.types().erasure(type);
            String name = variable.getSimpleName().toString();
            byStub.putIfAbsent(
                    name,
                    Subject.of(javac, named, javac.packageOf(variable), true).methods().stream()
                            .map(method -> method.ownedBy(name + ".", owner, false))
                            .toList());
        }
    }
}
