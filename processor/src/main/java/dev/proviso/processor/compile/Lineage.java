package dev.proviso.processor.compile;

import dev.proviso.processor.model.Definition;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.model.TypeScope;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Syntax.Grammar;
import dev.proviso.processor.syntax.Syntax.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import org.jspecify.annotations.Nullable;

/** A grammar with those that it extends, oldest first. A rule replaces an older one of its name everywhere. */
public final class Lineage {
    private final List<Definition> definitions = new ArrayList<>();
    private final Map<String, Rule> current = new HashMap<>();
    private final IdentityHashMap<Rule, Rule> replaced = new IdentityHashMap<>();

    private Lineage() {}

    static Lineage of(Definition own, Definition.Finder finder, Javac javac, Problems problems) {
        Lineage lineage = new Lineage();
        for (Definition at = own; at != null; at = lineage.baseOf(at, finder, javac, problems)) {
            lineage.definitions.add(0, at);
        }
        for (Definition definition : lineage.definitions) {
            Set<String> names = new HashSet<>();
            for (Rule rule : definition.grammar().rules()) {
                if (!names.add(rule.name().text())) {
                    problems.add(
                            rule.name(), Mistake.DUPLICATE_RULE, rule.name().text());
                    continue;
                }
                Rule older = lineage.current.put(rule.name().text(), rule);
                if (older != null) {
                    lineage.replaced.put(rule, older);
                }
            }
        }
        return lineage;
    }

    private @Nullable Definition baseOf(Definition derived, Definition.Finder finder, Javac javac, Problems problems) {
        Span name = derived.grammar().base();
        TypeMirror type = name == null ? null : derived.scope().resolve(name, problems);
        if (name == null || type == null) {
            return null;
        }
        Definition base = type.getKind() == TypeKind.DECLARED ? finder.find(Javac.elementOf(type)) : null;
        TypeElement subject = derived.subject();
        if (base == null || base.subject() == null) {
            problems.add(name, Mistake.NOT_A_PROTOCOL, name.text());
        } else if (definitions.stream().anyMatch(known -> known.declaration().equals(base.declaration()))) {
            problems.add(name, Mistake.MISPLACED, "A grammar cannot extend itself, even through others.");
        } else if (subject == null
                || !javac.isSubtype(subject.asType(), base.subject().asType())) {
            problems.add(
                    name,
                    Mistake.MISPLACED,
                    name.text() + " describes " + base.subject().getSimpleName()
                            + ", which is not a supertype of this subject.");
        } else {
            return base;
        }
        return null;
    }

    public List<Definition> definitions() {
        return definitions;
    }

    public Definition own() {
        return definitions.get(definitions.size() - 1);
    }

    public <T> List<T> all(Function<Grammar, List<T>> part) {
        return definitions.stream()
                .flatMap(definition -> part.apply(definition.grammar()).stream())
                .toList();
    }

    /** The first rule of the oldest grammar, or what replaces it. Null if there are only {@code anytime} calls. */
    @Nullable
    Rule start() {
        return all(Grammar::rules).stream()
                .filter(rule -> !rule.shape() && !rule.name().text().equals(GrammarCompiler.ENDED))
                .findFirst()
                .map(first -> current.get(first.name().text()))
                .orElse(null);
    }

    @Nullable
    Rule rule(String name) {
        return current.get(name);
    }

    Set<String> ruleNames() {
        return current.keySet();
    }

    /** What {@code super} means in a rule. */
    @Nullable
    Rule replacedBy(Rule rule) {
        return replaced.get(rule);
    }

    public TypeScope scopeOf(Span span) {
        return definitions.stream()
                .filter(definition -> definition.grammar().source() == span.source())
                .findFirst()
                .orElse(own())
                .scope();
    }
}
