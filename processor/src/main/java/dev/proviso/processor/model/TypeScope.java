package dev.proviso.processor.model;

import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Parser;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Spelling;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import javax.lang.model.element.Element;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.element.TypeParameterElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import org.jspecify.annotations.Nullable;

/** Resolves the type names of a grammar, or of a compilation unit, much as Java would at the annotated type. */
public final class TypeScope implements Parser.Names {
    private static final Set<String> PRIMITIVES =
            Set.of("boolean", "byte", "short", "int", "long", "char", "float", "double");
    private static final List<String> USUAL_PACKAGES = List.of(
            "java.util", "java.io", "java.sql", "java.util.concurrent", "java.util.function", "java.time", "java.math");

    private final Javac javac;
    private final String packageName;
    private final Map<String, TypeMirror> variables = new HashMap<>();

    /** Visible at the annotated type but not in a generated class beside it, where they must be qualified. */
    private final Map<String, TypeElement> nearby = new LinkedHashMap<>();

    private final Map<String, String> imported = new HashMap<>();
    private final List<String> onDemand = new ArrayList<>(List.of("java.lang"));
    private final Map<String, Optional<TypeElement>> resolved = new HashMap<>();

    public TypeScope(Javac javac, Element at, @Nullable TypeElement subject) {
        this.javac = javac;
        packageName = javac.packageOf(at);
        List<TypeElement> around = new ArrayList<>(Javac.withEnclosing(at));
        if (subject != null) {
            around.add(subject);
            for (TypeParameterElement variable : subject.getTypeParameters()) {
                variables.put(variable.getSimpleName().toString(), variable.asType());
            }
        }
        around.forEach(this::addMembers);
        if (subject != null && find(subject.getSimpleName().toString()) == null) {
            nearby.put(subject.getSimpleName().toString(), subject);
        }
        resolved.clear();
    }

    private void addMembers(TypeElement type) {
        for (TypeElement member : ElementFilter.typesIn(type.getEnclosedElements())) {
            if (!member.getModifiers().contains(Modifier.PRIVATE)) {
                nearby.putIfAbsent(member.getSimpleName().toString(), member);
            }
        }
        for (TypeMirror supertype : javac.types().directSupertypes(type.asType())) {
            if (supertype.getKind() == TypeKind.DECLARED) {
                addMembers(Javac.elementOf(supertype));
            }
        }
    }

    public String packageName() {
        return packageName;
    }

    @Override
    public void addImport(Span name, boolean isStatic) {
        addImport(name.text().replaceAll("\\s", ""));
    }

    public void addImport(String name) {
        String last = name.substring(name.lastIndexOf('.') + 1);
        if (last.equals("*")) {
            onDemand.add(name.substring(0, name.length() - 2));
        } else if (javac.elements().getTypeElement(name) != null) {
            imported.put(last, name);
            nearby.remove(last);
        }
        resolved.clear();
    }

    @Override
    public boolean isType(String name) {
        return PRIMITIVES.contains(name) || variables.containsKey(name) || find(name) != null;
    }

    /** What to put before a simple name so that a generated class sees it. */
    public String qualifier(String name) {
        TypeElement type = variables.containsKey(name) ? null : nearby.get(name);
        String qualified = type == null ? name : type.getQualifiedName().toString();
        return qualified.substring(0, qualified.length() - name.length());
    }

    public @Nullable TypeElement find(String name) {
        Optional<TypeElement> known = resolved.get(name);
        if (known == null) {
            known = Optional.ofNullable(lookUp(name));
            resolved.put(name, known);
        }
        return known.orElse(null);
    }

    private @Nullable TypeElement lookUp(String name) {
        int dot = name.indexOf('.');
        if (dot >= 0) {
            TypeElement outer = find(name.substring(0, dot));
            return javac.elements()
                    .getTypeElement(outer == null ? name : outer.getQualifiedName() + name.substring(dot));
        }
        if (nearby.containsKey(name)) {
            return nearby.get(name);
        }
        TypeElement type = javac.elements()
                .getTypeElement(imported.getOrDefault(name, packageName.isEmpty() ? name : packageName + "." + name));
        for (int i = 0; type == null && i < onDemand.size(); i++) {
            type = javac.elements().getTypeElement(onDemand.get(i) + "." + name);
            type = type != null
                            && (type.getModifiers().contains(Modifier.PUBLIC)
                                    || javac.packageOf(type).equals(packageName))
                    ? type
                    : null;
        }
        return type;
    }

    /** The type as written, without its type arguments, which the Java compiler checks later. Null if it is unknown. */
    public @Nullable TypeMirror resolve(Span written, Problems problems) {
        String text =
                written.text().replaceAll("\\s", "").replaceFirst("<.*>", "").replace("...", "[]");
        String name = text.replace("[]", "");
        TypeMirror type = variables.get(name);
        if (PRIMITIVES.contains(name)) {
            type = javac.types().getPrimitiveType(TypeKind.valueOf(name.toUpperCase(Locale.ROOT)));
        } else if (type == null) {
            TypeElement element = find(name);
            if (element == null) {
                problems.add(written, Mistake.UNKNOWN_TYPE, name, suggestion(name));
                return null;
            }
            type = javac.types().erasure(element.asType());
        }
        for (int i = name.length(); i < text.length(); i += 2) {
            type = javac.types().getArrayType(type);
        }
        return type;
    }

    /** A sentence to append to a message about an unknown type, or nothing. */
    public String suggestion(String name) {
        for (String usual : USUAL_PACKAGES) {
            if (javac.elements().getTypeElement(usual + "." + name) != null) {
                return " Start the grammar with: import " + usual + "." + name + ";";
            }
        }
        List<String> known = new ArrayList<>(nearby.keySet());
        known.addAll(imported.keySet());
        known.addAll(PRIMITIVES);
        List<String> packages = new ArrayList<>(onDemand);
        packages.add(packageName);
        for (String each : packages) {
            for (PackageElement found : javac.elements().getAllPackageElements(each)) {
                found.getEnclosedElements()
                        .forEach(type -> known.add(type.getSimpleName().toString()));
            }
        }
        String spelling = Spelling.suggest(name, known);
        return spelling.isEmpty() ? " A grammar has its own imports; the Java file's do not count." : spelling;
    }
}
