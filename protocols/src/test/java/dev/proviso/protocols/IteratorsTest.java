package dev.proviso.protocols;

import static dev.proviso.protocols.Checks.eachPasses;
import static dev.proviso.protocols.Checks.exploring;
import static java.util.Map.entry;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.Proviso;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashSet;
import java.util.LinkedList;
import java.util.List;
import java.util.ListIterator;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeSet;
import java.util.Vector;
import java.util.concurrent.ArrayBlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedDeque;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.LinkedBlockingDeque;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.PriorityBlockingQueue;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

@SuppressWarnings("JdkObsolete")
class IteratorsTest {
    private static List<Object> elements() {
        return new ArrayList<>(List.of("d", "a", "c", "b").subList(0, Proviso.chooseInt(0, 4)));
    }

    @TestFactory
    Stream<DynamicTest> theJdksIterators() {
        Map<String, Function<List<Object>, Collection<Object>>> collections = Map.ofEntries(
                entry("ArrayList", ArrayList::new),
                entry("LinkedList", LinkedList::new),
                entry("ArrayDeque", ArrayDeque::new),
                entry("HashSet", HashSet::new),
                entry("LinkedHashSet", LinkedHashSet::new),
                entry("TreeSet", TreeSet::new),
                entry("PriorityQueue", PriorityQueue::new),
                entry("Set.copyOf", Set::copyOf),
                entry("unmodifiable", Collections::unmodifiableCollection),
                entry("CopyOnWriteArrayList", CopyOnWriteArrayList::new),
                entry("ConcurrentLinkedQueue", ConcurrentLinkedQueue::new),
                entry("ConcurrentLinkedDeque", ConcurrentLinkedDeque::new),
                entry("ConcurrentSkipListSet", ConcurrentSkipListSet::new),
                entry("LinkedBlockingQueue", LinkedBlockingQueue::new),
                entry("LinkedBlockingDeque", LinkedBlockingDeque::new),
                entry("PriorityBlockingQueue", PriorityBlockingQueue::new),
                entry("ArrayBlockingQueue", list -> new ArrayBlockingQueue<>(4, false, list)),
                entry("ConcurrentHashMap", list -> {
                    Set<Object> keys = ConcurrentHashMap.newKeySet();
                    keys.addAll(list);
                    return keys;
                }));
        return eachPasses(collections, make -> {
            Collection<Object> real = make.apply(elements());
            List<Object> model = new ArrayList<>(real);
            Driver.of(IteratorProtocol.class).drive(real.iterator(), model);
            assertThat(real).containsExactlyInAnyOrderElementsOf(model);
        });
    }

    @TestFactory
    Stream<DynamicTest> theJdksListIterators() {
        Map<String, UnaryOperator<List<Object>>> lists = Map.of(
                "ArrayList", ArrayList::new,
                "LinkedList", LinkedList::new,
                "Vector", Vector::new,
                "subList", list -> list.subList(0, list.size()),
                "Arrays.asList", list -> Arrays.asList(list.toArray()),
                "List.copyOf", List::copyOf,
                "checkedList", list -> Collections.checkedList(list, Object.class),
                "CopyOnWriteArrayList", CopyOnWriteArrayList::new);
        return eachPasses(lists, make -> {
            List<Object> real = make.apply(elements());
            List<Object> model = new ArrayList<>(real);
            Driver.of(ListIteratorProtocol.class).drive(real.listIterator(), model);
            assertThat(real).isEqualTo(model);
        });
    }

    @Test
    void aListThatInsertsInTheWrongPlaceIsFound() {
        exploring(() -> {
                    List<Object> real = new java.util.AbstractList<>() {
                        private final List<Object> items = new ArrayList<>(List.of("x"));

                        @Override
                        public Object get(int index) {
                            return items.get(index);
                        }

                        @Override
                        public int size() {
                            return items.size();
                        }

                        @Override
                        public void add(int index, Object element) {
                            items.add(element);
                        }
                    };
                    Driver.of(ListIteratorProtocol.class).drive(real.listIterator(), new ArrayList<>(real));
                })
                .hasViolationContaining("1. add(\"a\")", "model.get(cursor)");
    }

    @Test
    void theModelLosesTheRightOneOfEqualElements() {
        exploring(() -> {
                    List<Object> real = new ArrayList<>(List.of(1, 2, 1));
                    List<Object> model = new ArrayList<>(real);
                    Driver.of(IteratorProtocol.class).drive(real.iterator(), model);
                    assertThat(model).isEqualTo(real);
                })
                .passes();
    }

    @Test
    void aStubYieldsEveryOrderAndUpdatesItsModel() {
        exploring(() -> {
                    List<String> model = new ArrayList<>(List.of("a", "b", "c"));
                    Iterator<String> it = Proviso.stub(IteratorProtocol.class, model);
                    while (it.hasNext()) {
                        if (it.next().equals("b")) {
                            it.remove();
                        }
                    }
                    assertThat(model).containsExactly("a", "c");
                })
                .isVerified()
                .hasExecutions(6);
    }

    @Test
    void aStubRunsForEachRemainingAsTheInterfaceDoes() {
        exploring(IllegalStateException.class, () -> {
                    ListIterator<String> it =
                            Proviso.stub(ListIteratorProtocol.class, new ArrayList<>(List.of("a", "b")));
                    it.forEachRemaining(element -> {
                        assertThat(element).isEqualTo("a");
                        throw new IllegalStateException();
                    });
                })
                .isVerified();
    }

    @Test
    void aClientThatRemovesTwiceIsAtFault() {
        exploring(() -> {
                    Iterator<String> it = Proviso.stub(IteratorProtocol.class, new ArrayList<>(List.of("a")));
                    it.next();
                    it.remove();
                    it.remove();
                })
                .hasViolationContaining("called remove(). A real one throws IllegalStateException");
    }
}
