package dev.proviso.processor.syntax;

import java.util.ArrayList;
import java.util.List;

/** Just enough of Java's lexical rules to step over its comments and literals and to find its names. */
public final class JavaText {
    /** From {@link #afterComment} and {@link #afterLiteral}: it starts here, but never ends. */
    public static final int UNCLOSED = -1;

    private JavaText() {}

    /** The offset after the comment that starts here, or {@code at} if none does. */
    public static int afterComment(String text, int at) {
        if (text.startsWith("//", at)) {
            int end = text.indexOf('\n', at);
            return end < 0 ? text.length() : end;
        }
        if (text.startsWith("/*", at)) {
            int end = text.indexOf("*/", at + 2);
            return end < 0 ? UNCLOSED : end + 2;
        }
        return at;
    }

    /** The offset after the string, text block or character literal that starts here, or {@code at} if none does. */
    public static int afterLiteral(String text, int at) {
        if (at >= text.length() || (text.charAt(at) != '"' && text.charAt(at) != '\'')) {
            return at;
        }
        String quote = text.startsWith("\"\"\"", at) ? "\"\"\"" : text.substring(at, at + 1);
        int end = at + quote.length();
        while (end < text.length() && !text.startsWith(quote, end)) {
            if (text.charAt(end) == '\n' && quote.length() == 1) {
                return UNCLOSED;
            }
            end += text.charAt(end) == '\\' ? 2 : 1;
        }
        return end < text.length() ? end + quote.length() : UNCLOSED;
    }

    public static int afterName(String text, int at) {
        int end = at;
        if (end < text.length() && Character.isJavaIdentifierStart(text.codePointAt(end))) {
            while (end < text.length() && Character.isJavaIdentifierPart(text.codePointAt(end))) {
                end += Character.charCount(text.codePointAt(end));
            }
        }
        return end;
    }

    /** The identifiers and keywords in a piece of Java. */
    public static List<Span> names(Span java) {
        String text = java.source().text;
        List<Span> names = new ArrayList<>();
        for (int at = java.start(); at < java.end(); ) {
            int end = afterName(text, at);
            if (end > at && (at == 0 || !Character.isDigit(text.charAt(at - 1)))) {
                names.add(java.source().span(at, end));
            }
            at = Math.max(Math.max(end, at + 1), Math.max(afterComment(text, at), afterLiteral(text, at)));
        }
        return names;
    }

    /** Whether a name comes after a dot, and so is looked up in what precedes it. */
    public static boolean isMember(Span name, Span java) {
        String text = name.source().text;
        int before = name.start() - 1;
        while (before >= java.start() && Character.isWhitespace(text.charAt(before))) {
            before--;
        }
        return before >= java.start() && text.charAt(before) == '.';
    }
}
