package dev.proviso.processor.source;

import java.util.Arrays;
import java.util.stream.IntStream;

/** Turns offsets in a text into lines. */
final class Lines {
    private static final int WIDEST = 100;

    private final String text;
    private final int[] starts;

    Lines(String text) {
        this.text = text;
        starts = IntStream.rangeClosed(0, text.length())
                .filter(at -> at == 0 || text.charAt(at - 1) == '\n')
                .toArray();
    }

    /** From 1. */
    int lineOf(int offset) {
        int index = Arrays.binarySearch(starts, offset);
        return index >= 0 ? index + 1 : -index - 1;
    }

    int columnOf(int offset) {
        return offset - starts[lineOf(offset) - 1] + 1;
    }

    /** The line with a caret under the offset, as Maven shows no source. */
    String excerpt(int offset) {
        int line = lineOf(offset);
        int from = Math.max(starts[line - 1], offset - WIDEST / 2 - WIDEST / 4);
        int to = Math.min(line < starts.length ? starts[line] - 1 : text.length(), from + WIDEST);
        while (from < offset && Character.isWhitespace(text.charAt(from))) {
            from++;
        }
        // Maven strips leading spaces from each line of a message.
        return "| " + text.substring(from, to).replace('\t', ' ').stripTrailing() + "\n| " + " ".repeat(offset - from)
                + "^";
    }
}
