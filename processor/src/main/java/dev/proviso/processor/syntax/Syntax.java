package dev.proviso.processor.syntax;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The syntax tree of a grammar. Names are not resolved yet, and Java is kept as text. */
public final class Syntax {
    private Syntax() {}

    public record Grammar(
            Source source,
            List<Span> imports,
            @Nullable Span base,
            List<Span> state,
            List<Rule> rules,
            List<Sequence> anytime,
            List<Sequence> misuse,
            List<Call> inherited) {}

    /** Its aspects are the operands of {@code &}, or else its whole body. */
    public record Rule(Span name, List<Parameter> parameters, List<Choice> aspects, boolean shape) {}

    public record Parameter(Span type, Span name) {}

    public sealed interface Item {
        Span span();
    }

    /** Alternatives; those of an {@code either} are hidden. */
    public record Choice(Span span, List<Sequence> alternatives, boolean hidden) implements Item {}

    public record Sequence(Span span, List<Item> items) {}

    public record Repeat(Span span, Item body, boolean optional, boolean repeated) implements Item {}

    public record Guard(Span span) implements Item {}

    public record Action(Span span) implements Item {}

    /**
     * A call, a callback, or the use of a rule.
     *
     * @param span from the start to the end of the arguments
     * @param name a name, or a pattern of names with its quotes
     * @param arguments null when there are no parentheses
     * @param outcomes empty when none is written
     */
    public record Call(
            Span span,
            boolean callback,
            @Nullable Value receiver,
            Span name,
            List<Span> except,
            @Nullable List<Value> arguments,
            @Nullable Choice during,
            List<Outcome> outcomes,
            boolean untried)
            implements Item {}

    /**
     * One way for a call to end.
     *
     * @param span empty for a normal return that is not written
     * @param exception the {@code new X(...)} that a stub is to throw
     * @param rest what follows this outcome alone
     */
    public record Outcome(
            Span span,
            @Nullable Span thrown,
            @Nullable Span exception,
            @Nullable Value result,
            List<Fill> fills,
            @Nullable Span ensure,
            boolean tolerated,
            List<Item> rest) {}

    public record Fill(Span array, @Nullable Span offset, Span content) {}

    /** In a shape: {@code owner.field = value}. */
    public record Link(Span span, Span owner, Span field, Value value) implements Item {}

    public sealed interface Value {
        Span span();
    }

    public record Any(Span span) implements Value {}

    public record Equal(Span span) implements Value {}

    public record Binder(
            Span span,
            Span type,
            @Nullable Span name,
            @Nullable Domain in,
            @Nullable Span where,
            @Nullable Domain samples,
            @Nullable Span shape)
            implements Value {}

    /** A child under a protocol, or a new node of a shape. */
    public record New(
            Span span,
            Span type,
            List<Span> arguments,
            boolean owned,
            @Nullable Span name) implements Value {}

    public sealed interface Domain {}

    public record Range(Span first, Span last) implements Domain {}

    public record Listed(Span span, List<Span> elements) implements Domain {}

    public record Members(Span collection) implements Domain {}
}
