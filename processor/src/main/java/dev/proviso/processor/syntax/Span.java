package dev.proviso.processor.syntax;

/** A piece of a grammar's text. */
public record Span(Source source, int start, int end) {
    private static final int LONGEST_SHOWN = 120;

    public String text() {
        return source.text.substring(start, end);
    }

    public String place() {
        return source.placeOf(start);
    }

    /** On one line, and cut short if long. */
    public String brief() {
        StringBuilder brief = new StringBuilder();
        int at = start;
        for (; at < end && brief.length() < LONGEST_SHOWN; at++) {
            char c = source.text.charAt(at);
            if (!Character.isWhitespace(c)) {
                brief.append(c);
            } else if (at > start && !Character.isWhitespace(source.text.charAt(at - 1))) {
                brief.append(' ');
            }
        }
        return brief.toString().strip() + (at < end ? "..." : "");
    }

    public Span from(int offset) {
        return new Span(source, Math.min(start + offset, end), end);
    }
}
