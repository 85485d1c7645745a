package dev.proviso.processor.syntax;

import dev.proviso.processor.syntax.Syntax.Action;
import dev.proviso.processor.syntax.Syntax.Call;
import dev.proviso.processor.syntax.Syntax.Choice;
import dev.proviso.processor.syntax.Syntax.Equal;
import dev.proviso.processor.syntax.Syntax.Fill;
import dev.proviso.processor.syntax.Syntax.Guard;
import dev.proviso.processor.syntax.Syntax.Item;
import dev.proviso.processor.syntax.Syntax.Link;
import dev.proviso.processor.syntax.Syntax.Outcome;
import dev.proviso.processor.syntax.Syntax.Repeat;
import dev.proviso.processor.syntax.Syntax.Sequence;
import dev.proviso.processor.syntax.Syntax.Value;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;

/** Parses the right-hand side of a rule. Keywords are reserved only where no method's name could stand. */
final class ItemParser {
    private final Scanner in;
    private final ValueParser values;
    private final Problems problems;
    private boolean inShape;
    private int depth;

    ItemParser(Scanner in, Parser.Names names, Problems problems) {
        this.in = in;
        this.problems = problems;
        values = new ValueParser(in, names);
    }

    Choice choice(boolean shape) {
        inShape = shape;
        depth = 0;
        return alternatives(in.offset(), false);
    }

    /** Whether {@code Name ->} or {@code Name(...) ->} is next. */
    boolean isAtRule() {
        return in.isName()
                && lookAhead(() -> {
                    in.name("");
                    if (in.take("(")) {
                        while (!in.isAtEnd() && "();|{".indexOf(in.peek(0)) < 0 && !in.is("\"") && !in.is("'")) {
                            in.skipToken();
                        }
                        in.take(")");
                    }
                    return in.is("->");
                });
    }

    private boolean lookAhead(BooleanSupplier test) {
        Scanner.Mark mark = in.mark();
        try {
            return test.getAsBoolean();
        } finally {
            in.reset(mark);
        }
    }

    private Choice alternatives(int start, boolean hidden) {
        List<Sequence> alternatives = new ArrayList<>();
        do {
            int first = in.offset();
            List<Item> items = items();
            alternatives.add(new Sequence(in.since(first), items));
        } while (in.take("|"));
        return new Choice(in.since(start), alternatives, hidden);
    }

    private List<Item> items() {
        List<Item> items = new ArrayList<>();
        while (!in.isAtEnd() && "|);&".indexOf(in.peek(0)) < 0 && !isAtRule()) {
            items.add(repeated());
            if (inShape) {
                in.take(",");
            }
        }
        return items;
    }

    private Item repeated() {
        int start = in.offset();
        Item item = item();
        boolean optional = false;
        boolean repeated = false;
        while (in.is("*") || in.is("+") || (in.is("?") && !isAtMessage())) {
            optional |= !in.is("+");
            repeated |= !in.is("?");
            in.skipToken();
        }
        return optional || repeated ? new Repeat(in.since(start), item, optional, repeated) : item;
    }

    /** In {@code a ?b} the mark belongs to {@code b}; anywhere else it makes {@code a} optional. */
    private boolean isAtMessage() {
        return !in.isAttached() && Character.isJavaIdentifierStart(in.peek(1));
    }

    private Item item() {
        if (in.is("[")) {
            Span guard = in.bracketed();
            if (guard.text().isBlank()) {
                problems.add(guard, Mistake.SYNTAX, "a condition", "']'");
            }
            return new Guard(guard);
        }
        if (in.is("{")) {
            return new Action(in.bracketed());
        }
        if (in.is("(") || isBlock("either")) {
            return group(in.take("either"));
        }
        boolean link = inShape && in.isName() && lookAhead(() -> in.name("") != null && in.is("."));
        return link ? link() : call();
    }

    /** A keyword and then a parenthesis with a space between, which is no argument list. */
    private boolean isBlock(String keyword) {
        return in.is(keyword) && lookAhead(() -> in.take(keyword) && in.is("(") && !in.isAttached());
    }

    private Choice group(boolean hidden) {
        int start = open();
        Choice choice = alternatives(start, hidden);
        close();
        return choice;
    }

    private int open() {
        if (++depth > Limits.NESTING) {
            throw in.fail(in.here(), Mistake.LIMIT, "The nesting here", Limits.NESTING);
        }
        int start = in.offset();
        in.expect("(");
        return start;
    }

    private void close() {
        if (in.is("&")) {
            throw in.fail(
                    in.here(),
                    Mistake.MISPLACED,
                    "& joins whole aspects: it belongs in the first rule, outside any parentheses.");
        }
        in.expect(")");
        depth--;
    }

    private Link link() {
        int start = in.offset();
        Span owner = in.name("a variable");
        in.expect(".");
        Span field = in.name("a field");
        Span target = in.since(start);
        in.expect("=");
        return new Link(target, owner, field, values.result(true));
    }

    Call call() {
        int start = in.offset();
        boolean callback = in.take("!");
        if (!callback) {
            in.take("?");
        }
        Value receiver = callback ? receiver() : null;
        Span name = in.is("\"") ? in.literal() : in.dottedName("a call, a rule, '(', '[' or '{'");
        List<Value> arguments = in.is("(") && in.isAttached() ? values.arguments() : null;
        List<Span> except = new ArrayList<>();
        if (isBlock("except") && in.take("except") && in.take("(")) {
            do {
                except.add(in.is("\"") ? in.literal() : in.name("a method"));
            } while (in.take(","));
            in.expect(")");
        }
        Span span = in.since(start);
        boolean untried = in.take("untried");
        Choice during = isBlock("during") && in.take("during") ? group(false) : null;
        List<Outcome> outcomes = isAtOutcomes() ? outcomeGroup() : outcomes(false);
        if (in.is("untried")) {
            throw in.fail(in.here(), Mistake.MISPLACED, "untried belongs directly after the call, before its outcome.");
        }
        return new Call(span, callback, receiver, name, except, arguments, during, outcomes, untried);
    }

    private @Nullable Value receiver() {
        Value receiver = null;
        if (in.take("(")) {
            receiver = values.argument();
            in.expect(")");
        } else if (in.isName() && lookAhead(() -> in.name("") != null && in.is("."))) {
            receiver = new Equal(in.name("a listener"));
        }
        if (receiver != null) {
            in.expect(".");
        }
        return receiver;
    }

    private boolean isAtOutcomes() {
        return in.is("(") && lookAhead(() -> in.take("(") && (in.is("returns") || in.is("throws")));
    }

    private List<Outcome> outcomeGroup() {
        open();
        List<Outcome> all = new ArrayList<>();
        do {
            if (!in.is("returns") && !in.is("throws")) {
                throw in.expected("'returns' or 'throws'");
            }
            all.addAll(outcomes(true));
        } while (in.take("|"));
        close();
        return all;
    }

    /** One written outcome, which is several if it lists exceptions. */
    private List<Outcome> outcomes(boolean withRest) {
        List<Outcome> outcomes = new ArrayList<>();
        List<Item> rest = new ArrayList<>();
        if (in.take("throws")) {
            exceptions(outcomes, rest);
        } else {
            Outcome normal = returning(rest);
            boolean mayThrow = in.is("may") && lookAhead(() -> in.take("may") && (in.is("throw") || in.is("throws")));
            if (mayThrow
                    || withRest
                    || normal.tolerated()
                    || !normal.span().text().isEmpty()) {
                outcomes.add(normal);
            }
            if (mayThrow && in.take("may")) {
                in.expect("throw");
                exceptions(outcomes, rest);
            }
        }
        if (withRest) {
            rest.addAll(items());
        }
        return outcomes;
    }

    private Outcome returning(List<Item> rest) {
        int start = in.offset();
        Value result = null;
        if (in.take("returns") && !isAtEndOfOutcome()) {
            result = values.result(false);
        }
        List<Fill> fills = new ArrayList<>();
        while (in.take("fills")) {
            Span array = in.term("an array");
            Span offset = in.take("at") ? in.term("an offset") : null;
            in.expect("with");
            fills.add(new Fill(array, offset, in.term("an array")));
        }
        Span ensure = isBlock("ensure") && in.take("ensure") ? in.bracketed() : null;
        boolean says = result != null || !fills.isEmpty() || ensure != null;
        Span span = says ? in.since(start) : in.since(in.offset());
        return new Outcome(span, null, null, result, fills, ensure, in.take("tolerated"), rest);
    }

    private boolean isAtEndOfOutcome() {
        return in.isAtEnd()
                || "|);{[!".indexOf(in.peek(0)) >= 0
                || in.is("fills")
                || isBlock("ensure")
                || in.is("may")
                || in.is("tolerated");
    }

    private void exceptions(List<Outcome> outcomes, List<Item> rest) {
        do {
            int start = in.offset();
            boolean built = in.take("new");
            Span type = in.dottedName("an exception type");
            if (built) {
                if (!in.is("(")) {
                    throw in.expected("'('");
                }
                in.bracketed();
            }
            Span span = in.since(start);
            outcomes.add(
                    new Outcome(span, type, built ? span : null, null, List.of(), null, in.take("tolerated"), rest));
        } while (!inShape && in.take(","));
    }
}
