package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import java.util.Iterator;

/**
 * An iterator over the elements of a model, in any order. It takes the model as its argument, and removes from it what
 * the iterator removes: for a real iterator, pass a copy of its collection.
 */
@Interface(of = Iterator.class, grammar = """
    import java.util.*;
    import java.util.function.Consumer;

    state {
        List<E> left = new ArrayList<>(model);
        List<E> passed = new ArrayList<>();
        boolean removable;
        // What remove does after forEachRemaining is unspecified.
        boolean drained;

        // Of equal elements in a list, it matters which one goes.
        void removeLast() {
            E last = passed.remove(passed.size() - 1);
            Iterator<E> elements = model.iterator();
            for (int skip = Collections.frequency(passed, last); skip >= 0; ) {
                if (Objects.equals(elements.next(), last)) skip--;
            }
            elements.remove();
        }
    }

    Use(Collection<E> model) ->
        ( [!left.isEmpty()] next returns E e in left { left.remove(e); passed.add(e); removable = true; }
        | [removable] remove ( returns { removeLast(); removable = false; }
                             | throws UnsupportedOperationException tolerated )
        | forEachRemaining(Consumer<? super E> action) during (Rest(action)) { removable = false; drained = true; }
        )* ;
    Rest(Consumer<? super E> action) -> ([!left.isEmpty()] !action.accept(E e in left) { left.remove(e); })* [left.isEmpty()] ;

    anytime hasNext returns (!left.isEmpty()) ;
    inherited forEachRemaining ;

    misuse next throws NoSuchElementException ;
    misuse [!drained] remove throws IllegalStateException, UnsupportedOperationException ;
    """)
public interface IteratorProtocol {}
