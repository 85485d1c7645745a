package dev.proviso.processor.syntax;

import java.util.function.IntFunction;

/** The text of one grammar. Two sources are the same only if they are one object. */
public final class Source {
    public final String text;
    private final IntFunction<String> places;

    /** @param places gives the file and line of an offset, as messages show them */
    public Source(String text, IntFunction<String> places) {
        this.text = text;
        this.places = places;
    }

    public Span span(int start, int end) {
        return new Span(this, start, end);
    }

    String placeOf(int offset) {
        return places.apply(offset);
    }
}
