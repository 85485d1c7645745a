package dev.proviso.processor.compile;

import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.Method;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Spelling;
import dev.proviso.processor.syntax.Syntax.Any;
import dev.proviso.processor.syntax.Syntax.Binder;
import dev.proviso.processor.syntax.Syntax.Call;
import dev.proviso.processor.syntax.Syntax.Equal;
import dev.proviso.processor.syntax.Syntax.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/**
 * The methods that one written call matches; none if that is an error, which has been reported.
 *
 * @param spread whether the arguments are the elements of a variable-arity parameter
 */
record Overloads(List<Method> methods, boolean spread) {
    private static final Overloads NONE = new Overloads(List.of(), false);

    /** @param listener the receiver's type, for a callback */
    static Overloads of(GrammarCompiler compiler, Call call, @Nullable TypeElement listener) {
        Alphabet alphabet = compiler.alphabet;
        List<Method> all = listener == null ? alphabet.methods() : alphabet.methodsOfListener(listener);
        String name = call.name().text();
        List<Method> named =
                listener == null && !name.startsWith("\"") ? alphabet.named(name) : matching(call.name(), all);
        boolean other = named.isEmpty() && name.equals("other") && listener == null;
        if (other) {
            alphabet.usesOther = true;
            TypeElement subject = compiler.lineage.own().subject();
            boolean concrete = subject != null && !subject.getModifiers().contains(Modifier.ABSTRACT);
            named = all.stream()
                    .filter(method -> !alphabet.named.get(alphabet.numberOf(method)) && (concrete || !method.hasBody()))
                    .toList();
            if (named.isEmpty()) {
                return NONE;
            }
        } else if (named.isEmpty()) {
            unknown(compiler, call.name(), all, listener);
            return NONE;
        }
        List<Method> kept = new ArrayList<>(named);
        for (Span excepted : call.except()) {
            List<Method> out = matching(excepted, all);
            if (out.isEmpty()) {
                unknown(compiler, excepted, all, listener);
            }
            kept.removeAll(out);
        }
        Overloads overloads = call.arguments() == null
                ? new Overloads(kept, false)
                : byArguments(compiler, call, call.arguments(), kept);
        if (!other && !name.contains("*")) {
            overloads.methods().forEach(method -> alphabet.named.set(alphabet.numberOf(method)));
        }
        return overloads;
    }

    private static List<Method> matching(Span name, List<Method> all) {
        String[] parts = name.text().replace("\"", "").split("\\*", -1);
        Pattern pattern =
                Pattern.compile(List.of(parts).stream().map(Pattern::quote).collect(Collectors.joining(".*")));
        return all.stream()
                .filter(method -> pattern.matcher(method.name()).matches())
                .toList();
    }

    private static void unknown(GrammarCompiler compiler, Span name, List<Method> all, @Nullable TypeElement listener) {
        if (listener == null && compiler.alphabet.fixed.contains(name.text())) {
            compiler.problems.add(name, Mistake.NOT_OVERRIDABLE, name.text());
            return;
        }
        if (List.of("equals", "hashCode", "toString").contains(name.text())) {
            compiler.problems.add(
                    name,
                    Mistake.MISPLACED,
                    name.text()
                            + " is part of no protocol: a stub answers it by identity, and a monitor asks the real object.");
            return;
        }
        List<String> known = new ArrayList<>(all.stream().map(Method::name).toList());
        known.addAll(compiler.lineage.ruleNames());
        known.addAll(List.of("returns", "throws", "may"));
        String owner = listener == null
                ? compiler.alphabet.title
                : listener.getSimpleName().toString();
        compiler.problems.add(name, Mistake.UNKNOWN_NAME, name.brief(), owner, Spelling.suggest(name.text(), known));
    }

    /** Types that are written exactly win over those that are merely compatible, and fixed arity over variable. */
    private static Overloads byArguments(
            GrammarCompiler compiler, Call call, List<Value> arguments, List<Method> named) {
        Javac javac = compiler.javac;
        List<@Nullable TypeMirror> written = new ArrayList<>();
        for (Value argument : arguments) {
            TypeMirror type = argument instanceof Binder binder ? compiler.resolve(binder.type()) : null;
            written.add(type);
        }
        List<BiPredicate<TypeMirror, TypeMirror>> tests = List.of(
                (type, parameter) -> javac.types()
                        .isSameType(javac.types().erasure(type), javac.types().erasure(parameter)),
                (type, parameter) -> javac.isSubtype(type, parameter) || javac.isSubtype(parameter, type));
        for (boolean spread : new boolean[] {false, true}) {
            for (BiPredicate<TypeMirror, TypeMirror> test : tests) {
                List<Method> fitting = named.stream()
                        .filter(method -> fitsArity(method, arguments, spread))
                        .filter(method -> fitsTypes(method, written, spread, test))
                        .toList();
                if (!fitting.isEmpty()) {
                    return new Overloads(fitting, spread);
                }
            }
        }
        String declared = named.stream().limit(8).map(Method::signature).collect(Collectors.joining(" and "));
        compiler.problems.add(call.span(), Mistake.ARGUMENTS, call.name().text(), declared);
        return NONE;
    }

    private static boolean fitsArity(Method method, List<Value> arguments, boolean spread) {
        int declared = method.parameters().size();
        if (spread) {
            return method.element().isVarArgs() && arguments.size() >= declared - 1;
        }
        Value last = arguments.isEmpty() ? null : arguments.get(arguments.size() - 1);
        boolean isElement = last instanceof Equal
                || (last instanceof Binder binder && !binder.type().text().matches("(?s).*(]|\\.\\.\\.)"));
        return arguments.size() == declared && (!method.element().isVarArgs() || last instanceof Any || !isElement);
    }

    private static boolean fitsTypes(
            Method method,
            List<@Nullable TypeMirror> written,
            boolean spread,
            BiPredicate<TypeMirror, TypeMirror> test) {
        for (int i = 0; i < written.size(); i++) {
            TypeMirror type = written.get(i);
            if (type != null && !test.test(type, parameter(method, i, spread))) {
                return false;
            }
        }
        return true;
    }

    private static TypeMirror parameter(Method method, int index, boolean spread) {
        int last = method.parameters().size() - 1;
        TypeMirror type = method.parameters().get(Math.min(index, last));
        return spread && index >= last && type.getKind() == TypeKind.ARRAY
                ? ((ArrayType) type).getComponentType()
                : type;
    }

    /** The type of one argument in each overload. */
    List<TypeMirror> parameterTypes(int index) {
        return methods.stream().map(method -> parameter(method, index, spread)).toList();
    }
}
