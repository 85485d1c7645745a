package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.util.ListIterator;

/**
 * A list iterator that starts before the first element of a model. It takes the model as its argument, and changes it as
 * the iterator changes its list: for a real iterator, pass a copy. The elements to add are the samples named {@code
 * element}.
 */
@Interface(of = ListIterator.class, grammar = """
    import java.util.*;
    import java.util.function.Consumer;

    state {
        int cursor;
        // The index that remove and set apply to, or -1.
        int last = -1;
        // What remove and set do after forEachRemaining is unspecified.
        boolean drained;
    }

    Use(List<E> model) ->
        ( [cursor < model.size()] next returns model.get(cursor) { last = cursor++; drained = false; }
        | [cursor > 0] previous returns model.get(cursor - 1) { last = --cursor; drained = false; }
        | [last >= 0] remove ( returns { model.remove(last); cursor = last; last = -1; }
                             | throws UnsupportedOperationException tolerated )
        | [last >= 0] set(E element) ( returns { model.set(last, element); }
                                     | throws UnsupportedOperationException tolerated )
        | add(E element) ( returns { model.add(cursor++, element); last = -1; drained = false; }
                         | throws UnsupportedOperationException tolerated )
        | forEachRemaining(Consumer<? super E> action) during (Rest(action)) { last = -1; drained = true; }
        )* ;
    Rest(Consumer<? super E> action) ->
        ([cursor < model.size()] !action.accept(model.get(cursor)) { cursor++; })* [cursor == model.size()] ;

    anytime hasNext returns (cursor < model.size())
          | hasPrevious returns (cursor > 0)
          | nextIndex returns cursor
          | previousIndex returns (cursor - 1) ;
    inherited forEachRemaining ;

    misuse next throws NoSuchElementException | previous throws NoSuchElementException ;
    misuse [!drained] remove throws IllegalStateException, UnsupportedOperationException
         | [!drained] set(E element) throws IllegalStateException, UnsupportedOperationException ;
    """)
public interface ListIteratorProtocol {}
