package dev.proviso.processor.model;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.NestingKind;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.util.ElementFilter;

/**
 * The type that a grammar describes.
 *
 * @param methods those that a stand-in overrides, sorted, so that replay strings do not depend on the compiler
 * @param fixed the names of the methods that it cannot override
 */
public record Subject(TypeElement type, List<Method> methods, Set<String> fixed) {
    private static final Set<String> OF_EVERY_OBJECT =
            Set.of("equals(java.lang.Object)", "hashCode()", "toString()", "finalize()");

    /**
     * Lists a type's methods.
     *
     * @param from the package of the stand-in
     * @param runsBodies false for a concrete class with no grammar, all of whose methods are stubbed
     */
    public static Subject of(Javac javac, DeclaredType declared, String from, boolean runsBodies) {
        TypeElement type = Javac.elementOf(declared);
        Map<String, Method> bySignature = new TreeMap<>();
        Set<String> fixed = new HashSet<>();
        Set<String> finalSignatures = new HashSet<>(OF_EVERY_OBJECT);
        for (ExecutableElement element :
                ElementFilter.methodsIn(javac.elements().getAllMembers(type))) {
            Set<Modifier> modifiers = element.getModifiers();
            TypeElement owner = Javac.ownerOf(element);
            if (owner.getQualifiedName().contentEquals("java.lang.Object")) {
                continue;
            }
            String name = element.getSimpleName().toString();
            if (modifiers.contains(Modifier.STATIC) || !isVisible(javac, element, from)) {
                fixed.add(name);
                continue;
            }
            ExecutableType member = (ExecutableType) javac.types().asMemberOf(declared, element);
            String signature = member.getParameterTypes().stream()
                    .map(javac::runtimeName)
                    .collect(Collectors.joining(",", name + "(", ")"));
            if (modifiers.contains(Modifier.FINAL)) {
                fixed.add(name);
                finalSignatures.add(signature);
            }
            Method method =
                    new Method(name, "", element, member, false, runsBodies && !modifiers.contains(Modifier.ABSTRACT));
            bySignature.merge(signature, method, (one, other) -> overrides(javac, other, one) ? other : one);
        }
        bySignature.keySet().removeAll(finalSignatures);
        return new Subject(type, new ArrayList<>(bySignature.values()), fixed);
    }

    /** Which of two inherited declarations of one signature counts. */
    private static boolean overrides(Javac javac, Method method, Method other) {
        Element owner = Javac.ownerOf(method.element());
        Element otherOwner = Javac.ownerOf(other.element());
        if (javac.isSubtype(owner.asType(), otherOwner.asType())
                || javac.isSubtype(otherOwner.asType(), owner.asType())) {
            return javac.isSubtype(owner.asType(), otherOwner.asType());
        }
        if (!method.isVoid() && !javac.isSubtype(other.result(), method.result())) {
            return true;
        }
        if (!method.isVoid() && !javac.isSubtype(method.result(), other.result())) {
            return false;
        }
        return owner.getKind() == ElementKind.CLASS
                || (otherOwner.getKind() != ElementKind.CLASS
                        && method.type().getThrownTypes().size()
                                < other.type().getThrownTypes().size());
    }

    private static boolean isVisible(Javac javac, Element member, String from) {
        Set<Modifier> modifiers = member.getModifiers();
        return modifiers.contains(Modifier.PUBLIC)
                || modifiers.contains(Modifier.PROTECTED)
                || (!modifiers.contains(Modifier.PRIVATE)
                        && javac.packageOf(member).equals(from));
    }

    public boolean isInterface() {
        return type.getKind().isInterface();
    }

    /** The one that a stand-in calls: the one with the fewest parameters. */
    public Optional<ExecutableElement> constructor(Javac javac, String from) {
        return ElementFilter.constructorsIn(type.getEnclosedElements()).stream()
                .filter(constructor -> isVisible(javac, constructor, from))
                .min(Comparator.comparingInt(
                        constructor -> constructor.getParameters().size()));
    }

    /** Why no class in the given package can stand in for this type, if none can. */
    public Optional<String> obstacle(Javac javac, String from) {
        Set<Modifier> modifiers = type.getModifiers();
        if (modifiers.contains(Modifier.FINAL)
                || modifiers.contains(Modifier.SEALED)
                || type.getKind() == ElementKind.ENUM) {
            return Optional.of("it is " + (modifiers.contains(Modifier.SEALED) ? "sealed" : "final")
                    + ". Describe an interface of it");
        }
        for (TypeElement level : Javac.withEnclosing(type)) {
            boolean samePackage = javac.packageOf(level).equals(from);
            if (level.getModifiers().contains(Modifier.PRIVATE)
                    || (!samePackage && !level.getModifiers().contains(Modifier.PUBLIC))) {
                return Optional.of(
                        level.getSimpleName() + " is not visible from its package, where the stub is generated");
            }
        }
        if (isInterface()) {
            return Optional.empty();
        }
        if (type.getNestingKind() == NestingKind.MEMBER && !modifiers.contains(Modifier.STATIC)) {
            return Optional.of("it is an inner class. Make it static");
        }
        for (ExecutableElement method : ElementFilter.methodsIn(type.getEnclosedElements())) {
            if (method.getModifiers().contains(Modifier.ABSTRACT) && !isVisible(javac, method, from)) {
                return Optional.of("its abstract method " + method.getSimpleName() + " is private to its package");
            }
        }
        return constructor(javac, from).isEmpty()
                ? Optional.of("it has no constructor that a subclass can call")
                : Optional.empty();
    }
}
