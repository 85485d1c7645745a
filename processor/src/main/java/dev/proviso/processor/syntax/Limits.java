package dev.proviso.processor.syntax;

/** Past these a grammar is refused. They are in the language reference. */
public final class Limits {
    public static final int CHARACTERS = 1_000_000;
    public static final int NESTING = 100;
    public static final int EXPRESSION_CHARACTERS = 2_000;
    public static final int SNIPPETS = 10_000;
    public static final int METHODS = 2_000;
    public static final int ASPECTS = 30;

    private Limits() {}
}
