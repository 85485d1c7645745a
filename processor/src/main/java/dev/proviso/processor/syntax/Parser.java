package dev.proviso.processor.syntax;

import dev.proviso.processor.syntax.Syntax.Choice;
import dev.proviso.processor.syntax.Syntax.Grammar;
import dev.proviso.processor.syntax.Syntax.Parameter;
import dev.proviso.processor.syntax.Syntax.Rule;
import dev.proviso.processor.syntax.Syntax.Sequence;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Parses a grammar's declarations. After an error it goes on with the next one. */
public final class Parser {
    /** What the parser must know of Java's names, to tell {@code returns Page page} from {@code returns page Next}. */
    public interface Names {
        void addImport(Span name, boolean isStatic);

        boolean isType(String name);
    }

    private final Source source;
    private final Problems problems;
    private final Names names;
    private final Scanner in;
    private final ItemParser items;

    private final List<Span> imports = new ArrayList<>();
    private final List<Span> state = new ArrayList<>();
    private final List<Rule> rules = new ArrayList<>();
    private final List<Sequence> anytime = new ArrayList<>();
    private final List<Sequence> misuse = new ArrayList<>();
    private final List<Syntax.Call> inherited = new ArrayList<>();
    private @Nullable Span base;

    private Parser(Source source, Names names, Problems problems) {
        this.source = source;
        this.problems = problems;
        this.names = names;
        in = new Scanner(source, problems);
        items = new ItemParser(in, names, problems);
    }

    /**
     * Parses a grammar, as far as its errors allow.
     *
     * @param bare whether the text may be just the body of one rule, as in a {@code @Sequence}
     */
    public static Grammar parse(Source source, Names names, Problems problems, boolean bare) {
        Parser parser = new Parser(source, names, problems);
        if (source.text.length() > Limits.CHARACTERS) {
            problems.add(source.span(0, 1), Mistake.LIMIT, "This grammar", Limits.CHARACTERS + " characters");
        } else {
            parser.declarations(bare);
        }
        return new Grammar(
                source,
                parser.imports,
                parser.base,
                parser.state,
                parser.rules,
                parser.anytime,
                parser.misuse,
                parser.inherited);
    }

    private void declarations(boolean bare) {
        while (!in.isAtEnd() && !problems.isFull()) {
            Scanner.Mark start = in.mark();
            try {
                declaration(bare && rules.isEmpty());
            } catch (Scanner.Abandoned e) {
                in.recover(start);
            }
        }
        if (rules.isEmpty() && base == null && anytime.isEmpty() && problems.isEmpty()) {
            problems.add(source.span(0, 0), Mistake.SYNTAX, "a rule, such as Use -> open close ;", "none");
        }
    }

    private void declaration(boolean bare) {
        if (items.isAtRule()) {
            rule(false);
        } else if (in.is("import")) {
            importDeclaration();
        } else if (in.take("extends")) {
            Span name = in.dottedName("the name of a protocol");
            if (base != null) {
                problems.add(name, Mistake.MISPLACED, "A grammar can extend only one other.");
            }
            base = name;
            in.expect(";");
        } else if (in.take("state")) {
            if (!in.is("{")) {
                throw in.expected("'{'");
            }
            state.add(in.bracketed());
            in.take(";");
        } else if (in.take("anytime")) {
            anytime.addAll(items.choice(false).alternatives());
            endRule();
        } else if (in.take("misuse")) {
            misuse.addAll(items.choice(false).alternatives());
            endRule();
        } else if (in.take("inherited")) {
            do {
                inherited.add(items.call());
            } while (in.take(","));
            in.expect(";");
        } else if (bare) {
            rules.add(new Rule(source.span(in.offset(), in.offset()), List.of(), aspects(false), false));
            if (!in.take(";") && !in.isAtEnd()) {
                throw in.expected("a call");
            }
        } else {
            rule(in.take("shape"));
        }
    }

    private void importDeclaration() {
        int start = in.offset();
        in.take("import");
        boolean isStatic = in.take("static");
        int name = in.dottedName("the name to import").start();
        if (in.take(".")) {
            in.expect("*");
        }
        names.addImport(in.since(name), isStatic);
        in.expect(";");
        imports.add(in.since(start));
    }

    private void rule(boolean shape) {
        Span name = in.name("a rule");
        List<Parameter> parameters = new ArrayList<>();
        if (in.take("(") && !in.take(")")) {
            do {
                Span type = in.type();
                if (type == null) {
                    throw in.expected("a parameter's type");
                }
                parameters.add(new Parameter(type, in.name("a parameter's name")));
            } while (in.take(","));
            in.expect(")");
        }
        try {
            in.expect("->");
            List<Choice> aspects = aspects(shape);
            endRule();
            rules.add(new Rule(name, parameters, aspects, shape));
        } catch (Scanner.Abandoned e) {
            // Kept without its body, so that its uses are not reported as well.
            rules.add(new Rule(
                    name, parameters, List.of(new Choice(name, List.of(new Sequence(name, List.of())), false)), shape));
            throw e;
        }
    }

    private List<Choice> aspects(boolean shape) {
        List<Choice> aspects = new ArrayList<>();
        do {
            aspects.add(items.choice(shape));
        } while (in.take("&"));
        return aspects;
    }

    private void endRule() {
        if (in.take(";")) {
            return;
        }
        if (!items.isAtRule()) {
            throw in.expected("';'");
        }
        Span last = in.since(0);
        problems.add(last.from(last.end() - 1), Mistake.SYNTAX, "';'", "the start of the next rule");
    }
}
