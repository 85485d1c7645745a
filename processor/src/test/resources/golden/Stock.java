package shop;

import dev.proviso.annotations.Interface;
import java.io.IOException;

@Interface(grammar = """
    import java.io.IOException;
    state { int reserved; }

    Use(int size) -> ( [reserved < size] reserve(_, int count in 1..size - reserved) { reserved += count; }
                     | left returns (size - reserved) )* close may throw IOException ;
    """)
public interface Stock<T> {
    void reserve(T item, int count);

    int left();

    void close() throws IOException;

    default boolean isSoldOut() {
        return left() == 0;
    }
}
