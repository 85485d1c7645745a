package dev.proviso.processor.syntax;

import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A cursor over a grammar. It rests on the next token, and can take a stretch of Java whole. */
final class Scanner {
    /** Abandons the declaration being parsed; the problem is already recorded. */
    static final class Abandoned extends RuntimeException {
        private static final long serialVersionUID = 1;

        Abandoned() {
            super(null, null, false, false);
        }
    }

    record Mark(int at, int previousEnd) {}

    private static final String OPENERS = "([{";
    private static final String CLOSERS = ")]}";

    private final Source source;
    private final String text;
    private final Problems problems;
    private int at;
    private int previousEnd;

    Scanner(Source source, Problems problems) {
        this.source = source;
        this.problems = problems;
        text = source.text;
        moveTo(0);
    }

    int offset() {
        return at;
    }

    Mark mark() {
        return new Mark(at, previousEnd);
    }

    void reset(Mark mark) {
        at = mark.at();
        previousEnd = mark.previousEnd();
    }

    /** From an earlier offset to the end of the last token. */
    Span since(int start) {
        return source.span(start, Math.max(start, previousEnd));
    }

    boolean isAtEnd() {
        return at >= text.length();
    }

    /** Whether no space or comment comes before the next token. */
    boolean isAttached() {
        return at == previousEnd;
    }

    char peek(int ahead) {
        return at + ahead < text.length() ? text.charAt(at + ahead) : '\0';
    }

    boolean is(String token) {
        return text.startsWith(token, at)
                && (!Character.isLetter(token.charAt(0)) || JavaText.afterName(text, at) == at + token.length());
    }

    boolean isName() {
        return JavaText.afterName(text, at) > at;
    }

    boolean take(String token) {
        boolean found = is(token);
        if (found) {
            moveTo(at + token.length());
        }
        return found;
    }

    void expect(String token) {
        if (!take(token)) {
            throw expected("'" + token + "'");
        }
    }

    Span name(String what) {
        if (!isName()) {
            throw expected(what);
        }
        int start = at;
        moveTo(JavaText.afterName(text, at));
        return since(start);
    }

    /** A name with its dots, but not the {@code ..} of a range. */
    Span dottedName(String what) {
        int start = name(what).start();
        while (isDotBeforeName()) {
            take(".");
            name(what);
        }
        return since(start);
    }

    private boolean isDotBeforeName() {
        return is(".") && Character.isJavaIdentifierStart(peek(1));
    }

    Span literal() {
        int start = at;
        int end = JavaText.afterLiteral(text, at);
        if (end == JavaText.UNCLOSED) {
            throw fail(source.span(at, at + 1), Mistake.UNCLOSED, "quotation");
        }
        moveTo(end);
        return since(start);
    }

    /** What is between the bracket at the cursor and its partner. */
    Span bracketed() {
        int open = at;
        StringBuilder closers = new StringBuilder();
        do {
            char c = peek(0);
            if (OPENERS.indexOf(c) >= 0) {
                closers.append(CLOSERS.charAt(OPENERS.indexOf(c)));
                if (closers.length() > Limits.NESTING) {
                    throw fail(here(), Mistake.LIMIT, "The nesting here", Limits.NESTING);
                }
            } else if (isAtEnd() || (CLOSERS.indexOf(c) >= 0 && c != closers.charAt(closers.length() - 1))) {
                throw fail(source.span(open, open + 1), Mistake.UNCLOSED, "'" + text.charAt(open) + "'");
            } else if (CLOSERS.indexOf(c) >= 0) {
                closers.setLength(closers.length() - 1);
            }
            skipToken();
        } while (!closers.isEmpty());
        return source.span(open + 1, previousEnd - 1);
    }

    /** A Java expression, up to a comma, a closing bracket, a range's dots or one of the words. */
    Span expression(Set<String> stopWords) {
        int start = at;
        while (!isAtEnd()
                && ",;)]}".indexOf(peek(0)) < 0
                && !is("..")
                && (at == start || stopWords.stream().noneMatch(this::is))) {
            if (OPENERS.indexOf(peek(0)) >= 0) {
                bracketed();
            } else {
                skipToken();
            }
        }
        if (at == start) {
            throw expected("an expression");
        }
        return since(start);
    }

    /** Expressions between the bracket at the cursor and its partner. */
    List<Span> expressions() {
        String closer = String.valueOf(CLOSERS.charAt(OPENERS.indexOf(peek(0))));
        skipToken();
        List<Span> expressions = new ArrayList<>();
        while (!take(closer)) {
            expressions.add(expression(Set.of()));
            if (!is(closer)) {
                expect(",");
            }
        }
        return expressions;
    }

    /** A literal, a name, a call chain or anything in parentheses: what can stand among other items unbracketed. */
    Span term(String what) {
        int start = at;
        take("-");
        if (is("(")) {
            bracketed();
        } else if (is("\"") || is("'")) {
            literal();
        } else if (Character.isDigit(peek(0))) {
            number();
        } else if (take("new")) {
            creation();
        } else {
            name(what);
        }
        while (isDotBeforeName() || (isAttached() && (is("(") || is("[")))) {
            if (take(".")) {
                name(what);
            } else {
                bracketed();
            }
        }
        return since(start);
    }

    /** What follows {@code new}; arguments and dimensions are left to be taken as any others are. */
    private void creation() {
        Span type = type();
        if (type == null) {
            throw expected("a type");
        }
        if (type.text().endsWith("[]") && is("{")) {
            bracketed();
        }
    }

    private void number() {
        int end = at;
        while (end < text.length() && !text.startsWith("..", end)) {
            char c = text.charAt(end);
            boolean exponent =
                    (c == '-' || c == '+') && "eE".indexOf(text.charAt(end - 1)) >= 0 && !text.startsWith("0x", at);
            if (!Character.isLetterOrDigit(c) && c != '.' && c != '_' && !exponent) {
                break;
            }
            end++;
        }
        moveTo(end);
    }

    /** A type, with its arguments and dimensions; or null, with the cursor anywhere, if what follows is none. */
    @Nullable
    Span type() {
        if (!isName()) {
            return null;
        }
        int start = dottedName("a type").start();
        for (int depth = take("<") ? 1 : 0; depth > 0; skipToken()) {
            if ((!isName() && "<>,.?[]&".indexOf(peek(0)) < 0) || depth > Limits.NESTING) {
                return null;
            }
            depth += is("<") ? 1 : is(">") ? -1 : 0;
        }
        while (take("[]") || take("...")) {}
        return since(start);
    }

    void skipToken() {
        if (is("\"") || is("'")) {
            literal();
        } else {
            moveTo(Math.min(text.length(), Math.max(at + 1, JavaText.afterName(text, at))));
        }
    }

    /** After an error: goes past the semicolon that ends the declaration which began at the mark. */
    void recover(Mark start) {
        int failedAt = at;
        reset(start);
        for (int depth = 0; !isAtEnd(); ) {
            char c = peek(0);
            boolean ends = at >= failedAt && c == ';' && depth == 0;
            depth = Math.max(0, depth + (c == '{' ? 1 : c == '}' ? -1 : 0));
            moveTo(Math.max(at + 1, JavaText.afterLiteral(text, at)));
            if (ends) {
                return;
            }
        }
    }

    private void moveTo(int end) {
        previousEnd = end;
        at = end;
        while (at < text.length()) {
            char c = text.charAt(at);
            int next = Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\uFEFF'
                    ? at + 1
                    : JavaText.afterComment(text, at);
            if (next == JavaText.UNCLOSED) {
                problems.add(source.span(at, at + 2), Mistake.UNCLOSED, "comment");
                next = text.length();
            } else if (next == at) {
                return;
            }
            at = next;
        }
    }

    Span here() {
        return source.span(at, Math.min(text.length(), Math.max(at + 1, JavaText.afterName(text, at))));
    }

    Abandoned expected(String what) {
        return isAtEnd()
                ? fail(
                        source.span(Math.max(0, previousEnd - 1), previousEnd),
                        Mistake.SYNTAX,
                        what,
                        "the end of the grammar")
                : fail(here(), Mistake.SYNTAX, what, "'" + here().brief() + "'");
    }

    Abandoned fail(Span where, Mistake mistake, Object... details) {
        problems.add(where, mistake, details);
        return new Abandoned();
    }
}
