package dev.proviso.processor.source;

import dev.proviso.processor.syntax.JavaText;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Finds where each character of a string constant stands in a Java file. Text blocks, escapes and concatenation change
 * only the white space, so the other characters are matched one to one.
 */
final class LiteralMap {
    private final String file;
    private final String value;
    private final int[] offsets;
    private int matched;

    private LiteralMap(String file, String value) {
        this.file = file;
        this.value = value;
        offsets = new int[value.length() + 1];
    }

    /**
     * For each offset in the value, the offset in the file; null if the file does not spell the value out.
     *
     * @param near where to look first, in case the file has the same text twice
     */
    static int @Nullable [] find(String file, String value, int near) {
        LiteralMap map = new LiteralMap(file, value);
        for (int from : new int[] {near, 0}) {
            for (int at = from; at < file.length(); ) {
                if (file.charAt(at) == '"' && map.matchesAt(at)) {
                    return map.offsets;
                }
                at = Math.max(at + 1, Math.max(JavaText.afterComment(file, at), JavaText.afterLiteral(file, at)));
            }
        }
        return null;
    }

    private boolean matchesAt(int start) {
        matched = 0;
        int at = start;
        while (true) {
            int end = JavaText.afterLiteral(file, at);
            int quote = file.startsWith("\"\"\"", at) ? 3 : 1;
            if (end <= at || !matchesContent(at + quote, end - quote)) {
                return false;
            }
            int rest = matched;
            while (rest < value.length() && Character.isWhitespace(value.charAt(rest))) {
                rest++;
            }
            if (rest == value.length()) {
                Arrays.fill(offsets, matched, offsets.length, matched == 0 ? start : offsets[matched - 1]);
                return true;
            }
            for (at = end;
                    at < file.length()
                            && (Character.isWhitespace(file.charAt(at)) || "+/".indexOf(file.charAt(at)) >= 0); ) {
                at = Math.max(at + 1, JavaText.afterComment(file, at));
            }
        }
    }

    private boolean matchesContent(int from, int to) {
        for (int at = from, next; at < to; at = next) {
            next = at + 1;
            char c = file.charAt(at);
            if (c == '\\') {
                next = afterEscape(at);
                c = decode(file.substring(at, next));
            }
            if (Character.isWhitespace(c)) {
                continue;
            }
            while (matched < value.length() && Character.isWhitespace(value.charAt(matched))) {
                offsets[matched++] = at;
            }
            if (matched == value.length() || value.charAt(matched) != c) {
                return false;
            }
            offsets[matched++] = at;
        }
        return true;
    }

    private int afterEscape(int backslash) {
        int end = backslash + 1;
        if (file.charAt(end) == 'u') {
            return Math.min(file.length(), file.lastIndexOf('u', end + 4) + 5);
        }
        while (end < backslash + 4 && file.charAt(end) >= '0' && file.charAt(end) <= '7') {
            end++;
        }
        return Math.max(end, backslash + 2);
    }

    private static char decode(String escape) {
        try {
            String decoded = escape.charAt(1) == 'u'
                    ? Character.toString(Integer.parseInt(escape.substring(escape.length() - 4), 16))
                    : escape.translateEscapes();
            return decoded.isEmpty() ? ' ' : decoded.charAt(0);
        } catch (IllegalArgumentException notAnEscape) {
            return '\\';
        }
    }
}
