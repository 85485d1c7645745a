package dev.proviso.processor;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** A random context-free grammar, and its language by brute force. It shares no code with the product. */
final class RandomGrammar {
    /** The letters t and f are the two outcomes of one method. */
    static final String LETTERS = "abtf";

    static final int LONGEST = 5;

    /** A letter, a rule's number, or an operator with its operands. */
    private record Term(char kind, int rule, List<Term> parts) {}

    private final List<Term> rules = new ArrayList<>();
    private final List<Set<String>> words = new ArrayList<>();
    private final List<Set<String>> prefixes = new ArrayList<>();
    private final Set<Integer> productive = new HashSet<>();

    RandomGrammar(long seed) {
        Random random = new Random(seed * 0x9E3779B97F4A7C15L);
        int count = 1 + random.nextInt(3);
        for (int i = 0; i < count; i++) {
            rules.add(term(random, count, 3));
            words.add(new HashSet<>());
            prefixes.add(new HashSet<>());
        }
        for (boolean grew = true; grew; ) {
            grew = false;
            for (int i = 0; i < count; i++) {
                grew |= words.get(i).addAll(words(rules.get(i)));
                grew |= prefixes.get(i).addAll(prefixes(rules.get(i)));
                grew |= ends(rules.get(i)) && productive.add(i);
            }
        }
    }

    private static Term term(Random random, int rules, int depth) {
        int kind = depth == 0 ? random.nextInt(4) : random.nextInt(depth == 3 ? 5 : 0, 12);
        if (kind < 4) {
            return kind == 0
                    ? new Term('R', random.nextInt(rules), List.of())
                    : new Term("aabbtf".charAt(random.nextInt(6)), 0, List.of());
        }
        char operator = "*?||  +|".charAt(kind - 4) == '+' && random.nextBoolean() ? ' ' : "*?||  +|".charAt(kind - 4);
        int operands = operator == '|' ? 2 + random.nextInt(2) : operator == ' ' ? random.nextInt(4) : 1;
        return new Term(
                operator,
                0,
                IntStream.range(0, operands)
                        .mapToObj(i -> term(random, rules, depth - 1))
                        .toList());
    }

    String text() {
        return IntStream.range(0, rules.size())
                .mapToObj(i -> "R" + i + " -> " + text(rules.get(i)) + " ;")
                .collect(Collectors.joining(" "));
    }

    private static String text(Term term) {
        List<String> parts = term.parts().stream().map(RandomGrammar::text).toList();
        return switch (term.kind()) {
            case 'R' -> "R" + term.rule();
            case 't' -> "(c returns true)";
            case 'f' -> "(c returns false)";
            case '|', ' ' -> "(" + String.join(" " + term.kind() + " ", parts) + ")";
            case '*', '+', '?' -> parts.get(0) + term.kind();
            default -> String.valueOf(term.kind());
        };
    }

    Set<String> sentences() {
        return words.get(0);
    }

    boolean canGoOnFrom(String calls) {
        return prefixes.get(0).contains(calls);
    }

    private Set<String> words(Term term) {
        Set<String> result = new HashSet<>(" *?".indexOf(term.kind()) >= 0 ? Set.of("") : Set.of());
        switch (term.kind()) {
            case 'R' -> result.addAll(words.get(term.rule()));
            case '|', '?' -> term.parts().forEach(part -> result.addAll(words(part)));
            case ' ' -> {
                return term.parts().stream().map(this::words).reduce(result, RandomGrammar::joined);
            }
            case '*', '+' -> {
                Set<String> once = words(term.parts().get(0));
                result.addAll(once);
                while (result.addAll(joined(result, once))) {}
            }
            default -> result.add(String.valueOf(term.kind()));
        }
        return result;
    }

    private Set<String> prefixes(Term term) {
        Set<String> result = new HashSet<>(Set.of(""));
        switch (term.kind()) {
            case 'R' -> result.addAll(prefixes.get(term.rule()));
            case '|', '?' -> term.parts().forEach(part -> result.addAll(prefixes(part)));
            case ' ' -> {
                Set<String> before = Set.of("");
                for (Term part : term.parts()) {
                    result.addAll(joined(before, prefixes(part)));
                    before = joined(before, words(part));
                }
            }
            case '*', '+' ->
                result.addAll(joined(
                        words(new Term('*', 0, term.parts())),
                        prefixes(term.parts().get(0))));
            default -> result.add(String.valueOf(term.kind()));
        }
        return result;
    }

    private static Set<String> joined(Set<String> left, Set<String> right) {
        Set<String> joined = new HashSet<>();
        for (String first : left) {
            for (String second : right) {
                if (first.length() + second.length() <= LONGEST) {
                    joined.add(first + second);
                }
            }
        }
        return joined;
    }

    private boolean ends(Term term) {
        return switch (term.kind()) {
            case 'R' -> productive.contains(term.rule());
            case '|' -> term.parts().stream().anyMatch(this::ends);
            case ' ', '+' -> term.parts().stream().allMatch(this::ends);
            default -> true;
        };
    }

    /** Every rule is used and can end, and none reaches itself before a call. */
    boolean isWellFormed() {
        Set<Integer> used = new HashSet<>(Set.of(0));
        collect(rules.get(0), false, used);
        return used.size() == rules.size()
                && productive.size() == rules.size()
                && IntStream.range(0, rules.size())
                        .noneMatch(i ->
                                collect(rules.get(i), true, new HashSet<>()).contains(i));
    }

    private Set<Integer> collect(Term term, boolean onlyFirst, Set<Integer> found) {
        if (term.kind() == 'R' && found.add(term.rule())) {
            collect(rules.get(term.rule()), onlyFirst, found);
        }
        for (Term part : term.parts()) {
            collect(part, onlyFirst, found);
            if (onlyFirst && term.kind() == ' ' && !words(part).contains("")) {
                break;
            }
        }
        return found;
    }
}
