package dev.proviso.processor.compile;

import dev.proviso.processor.syntax.Span;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Java made of the author's text and ours, which remembers which is which so that errors can be traced back. */
public record Code(List<Piece> pieces) {
    /** Text, with no origin if it is ours. */
    public record Piece(String text, @Nullable Span origin) {}

    /** Each part is a string, a span or code. */
    public static Code of(Object... parts) {
        List<Piece> pieces = new ArrayList<>();
        for (Object part : parts) {
            if (part instanceof Code code) {
                pieces.addAll(code.pieces());
            } else if (part instanceof Span span) {
                pieces.add(new Piece(span.text(), span));
            } else {
                pieces.add(new Piece(part.toString(), null));
            }
        }
        return new Code(pieces);
    }

    public static Code join(List<?> parts) {
        List<Object> joined = new ArrayList<>();
        for (Object part : parts) {
            joined.add(joined.isEmpty() ? "" : ", ");
            joined.add(part);
        }
        return of(joined.toArray());
    }

    public String text() {
        StringBuilder text = new StringBuilder();
        pieces.forEach(piece -> text.append(piece.text()));
        return text.toString();
    }
}
