package dev.proviso.processor.syntax;

import dev.proviso.processor.syntax.Syntax.Any;
import dev.proviso.processor.syntax.Syntax.Binder;
import dev.proviso.processor.syntax.Syntax.Domain;
import dev.proviso.processor.syntax.Syntax.Equal;
import dev.proviso.processor.syntax.Syntax.Listed;
import dev.proviso.processor.syntax.Syntax.Members;
import dev.proviso.processor.syntax.Syntax.New;
import dev.proviso.processor.syntax.Syntax.Range;
import dev.proviso.processor.syntax.Syntax.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Parses what is said of an argument or a result. Inside an argument list, an expression needs no parentheses. */
final class ValueParser {
    private static final Set<String> CLAUSES = Set.of("in", "where", "try", "is");

    private final Scanner in;
    private final Parser.Names names;

    ValueParser(Scanner in, Parser.Names names) {
        this.in = in;
        this.names = names;
    }

    List<Value> arguments() {
        in.expect("(");
        List<Value> arguments = new ArrayList<>();
        if (!in.take(")")) {
            do {
                arguments.add(argument());
            } while (in.take(","));
            if (!in.take(")")) {
                throw in.expected("',' or ')'");
            }
        }
        return arguments;
    }

    Value argument() {
        Scanner.Mark start = in.mark();
        Value value = in.is("new") || in.is("owned") ? child(false) : null;
        if (value == null) {
            in.reset(start);
            value = in.is("_") && in.name("").text().equals("_") ? new Any(in.since(start.at())) : null;
        }
        if (value == null) {
            in.reset(start);
            value = binder(true);
        }
        if (value != null && (in.is(",") || in.is(")") || value instanceof Binder)) {
            return value;
        }
        in.reset(start);
        return new Equal(in.expression(Set.of()));
    }

    /** @param inShape whether {@code new Node name} makes a node, rather than {@code new P as name} a child */
    Value result(boolean inShape) {
        Scanner.Mark start = in.mark();
        Value value = in.is("new") || in.is("owned") ? child(inShape) : binder(false);
        if (value != null) {
            return value;
        }
        in.reset(start);
        Span term = in.term("a result: a literal, a name, a call chain, (an expression) or a type and a name");
        return term.text().equals("_") ? new Any(term) : new Equal(term);
    }

    private @Nullable Value child(boolean inShape) {
        int start = in.offset();
        boolean owned = in.take("owned");
        if (!in.take("new")) {
            return null;
        }
        Span type = in.dottedName("a type");
        if (!inShape && in.isAttached() && (in.is("<") || in.is("["))) {
            return null;
        }
        List<Span> arguments = in.is("(") && in.isAttached() ? in.expressions() : List.of();
        Span span = in.since(start);
        return new New(span, type, arguments, owned, inShape || in.take("as") ? in.name("a name") : null);
    }

    private @Nullable Binder binder(boolean inArguments) {
        Span type = in.is("new") ? null : in.type();
        if (type == null) {
            return null;
        }
        boolean named = in.isName()
                && !in.is("instanceof")
                && !in.is("tolerated")
                && CLAUSES.stream().noneMatch(in::is);
        boolean known = names.isType(type.text().replaceFirst("(?s)\\s*(<|\\[|\\.\\.\\.).*", ""));
        // An unknown type still makes a binder where nothing else could be meant, so that it is reported as such.
        boolean certain = known || (named && (inArguments || isFollowedByClause()));
        if (!certain
                || (!named
                        && inArguments
                        && !in.is(",")
                        && !in.is(")")
                        && CLAUSES.stream().noneMatch(in::is))) {
            return null;
        }
        if (!named && !inArguments && (in.is("(") || in.is(".")) && in.isAttached()) {
            return null;
        }
        Span name = named ? in.name("a name") : null;
        Domain domain = null;
        Domain samples = null;
        Span where = null;
        Span shape = null;
        while (true) {
            if (domain == null && in.take("in")) {
                domain = domain(inArguments);
            } else if (samples == null && in.take("try")) {
                samples = domain(inArguments);
            } else if (shape == null && in.take("is")) {
                shape = in.name("a shape");
            } else if (where == null && in.take("where")) {
                where = inArguments ? in.expression(CLAUSES) : in.term("(a condition)");
            } else {
                return new Binder(in.since(type.start()), type, name, domain, where, samples, shape);
            }
        }
    }

    private boolean isFollowedByClause() {
        Scanner.Mark mark = in.mark();
        in.name("");
        boolean clause = CLAUSES.stream().anyMatch(in::is);
        in.reset(mark);
        return clause;
    }

    private Domain domain(boolean inArguments) {
        if (in.is("{")) {
            int start = in.offset();
            List<Span> elements = in.expressions();
            return new Listed(in.since(start), elements);
        }
        Span first = bound(inArguments);
        return in.take("..") ? new Range(first, bound(inArguments)) : new Members(first);
    }

    /** Outside an argument list {@code +} and {@code *} could be repetition, so as arithmetic they need spaces. */
    private Span bound(boolean inArguments) {
        if (inArguments) {
            return in.expression(CLAUSES);
        }
        int start = in.term("a range, a {set} or a collection").start();
        while (isAtOperator()) {
            in.skipToken();
            in.term("an operand");
        }
        return in.since(start);
    }

    private boolean isAtOperator() {
        boolean unmistakable = (in.is("-") && !in.is("->")) || in.is("/") || in.is("%");
        return unmistakable
                || ((in.is("+") || in.is("*"))
                        && (Character.isDigit(in.peek(1)) || (!in.isAttached() && in.peek(1) == ' ')));
    }
}
