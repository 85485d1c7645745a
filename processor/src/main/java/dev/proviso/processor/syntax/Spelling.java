package dev.proviso.processor.syntax;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelt name was meant to be. */
public final class Spelling {
    private static final int LONGEST = 100;

    private Spelling() {}

    /** A sentence to append to a message, or nothing. */
    public static String suggest(String wrong, Collection<String> known) {
        return closest(wrong, known).map(name -> " Did you mean " + name + "?").orElse("");
    }

    private static Optional<String> closest(String wrong, Collection<String> known) {
        int tolerance = Math.max(1, wrong.length() / 3);
        return known.stream()
                .filter(name -> !name.equals(wrong) && wrong.length() <= LONGEST)
                .filter(name -> Math.abs(name.length() - wrong.length()) <= tolerance)
                .filter(name -> distance(wrong, name) <= tolerance)
                .min(Comparator.<String>comparingInt(name -> distance(wrong, name))
                        .thenComparing(name -> name));
    }

    /** Edits, with a swap of neighbours as one, and case ignored. */
    private static int distance(String left, String right) {
        String a = left.toLowerCase(Locale.ROOT);
        String b = right.toLowerCase(Locale.ROOT);
        int[][] edits = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    edits[i][j] = i + j;
                    continue;
                }
                int replace = edits[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                edits[i][j] = Math.min(replace, Math.min(edits[i - 1][j], edits[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    edits[i][j] = Math.min(edits[i][j], edits[i - 2][j - 2] + 1);
                }
            }
        }
        return edits[a.length()][b.length()];
    }
}
