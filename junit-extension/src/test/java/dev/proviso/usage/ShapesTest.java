package dev.proviso.usage;

import static dev.proviso.Proviso.stub;
import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.assertVerified;
import static dev.proviso.usage.Explorations.assertViolated;
import static dev.proviso.usage.Explorations.explore;
import static dev.proviso.usage.Explorations.resultsOf;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Driver;
import dev.proviso.annotations.Interface;
import org.junit.jupiter.api.Test;

class ShapesTest {
    static class Cell {
        private Cell next;
        private Cell prev;

        Cell getNext() {
            return next;
        }

        void setNext(Cell next) {
            this.next = next;
        }

        Cell getPrev() {
            return prev;
        }

        void setPrev(Cell prev) {
            this.prev = prev;
        }
    }

    @Interface(grammar = """
        Use -> reverse(Cell head is Doubly) returns Cell reversed is Doubly ;
        shape Doubly(Cell x) -> x.prev = null, Rest(x) ;
        shape Rest(Cell x)   -> x.next = new Cell y, y.prev = x, Rest(y) | x.next = null ;
        """)
    interface Lists {
        Cell reverse(Cell head);
    }

    private static Cell list(int length) {
        Cell head = new Cell();
        for (int i = 1; i < length; i++) {
            Cell before = new Cell();
            before.next = head;
            head.prev = before;
            head = before;
        }
        return head;
    }

    private static Cell reverse(Cell head, boolean backLinks) {
        Cell reversed = null;
        for (Cell cell = head, rest; cell != null; cell = rest) {
            rest = cell.next;
            cell.next = reversed;
            cell.prev = backLinks ? rest : cell.prev;
            reversed = cell;
        }
        return reversed;
    }

    @Test
    void argumentsAreValidatedWhateverTheirLength() {
        assertThat(stub(Lists.class).reverse(list(200_000)).next).isNull();
        Cell broken = list(3);
        broken.next.next.prev = broken;
        assertViolated(() -> stub(Lists.class).reverse(broken), "expected reverse(Cell head is Doubly)");
    }

    @Test
    void aDriverBuildsArgumentsAndChecksResults() {
        Driver<Lists> driver = Driver.of(Lists.class);
        assertThat(explore(() -> driver.drive(head -> reverse(head, true)))).isBounded();
        assertViolated(
                () -> driver.drive(head -> reverse(head, false)), "returns Cell reversed is Doubly", "execution 2");
    }

    static class Tree {
        Tree left;
        Tree right;
        int key;

        int size() {
            return 1 + (left == null ? 0 : left.size() + right.size());
        }
    }

    @Interface(grammar = """
        Use -> grow returns Tree t is Small | plant(Tree t is Small) | graft(Tree a is Small, Tree b is Small) ;
        shape Small(Tree x) -> Node(x, 3) ;
        shape Node(Tree x, int room) ->
              [room > 0] x.left = new Tree y, x.right = new Tree z, Node(y, room - 1), Node(z, room - 1)
            | x.left = null, x.right = null, x.key = 0 ;
        """)
    interface Forest {
        Tree grow();

        void plant(Tree tree);

        void graft(Tree one, Tree other);
    }

    /** Full binary trees of height at most h number 1, 2, 5, 26. */
    @Test
    void everyTreeIsGeneratedOnceAndTheSmallestFirst() {
        assertVerified(26, () -> stub(Forest.class).plant(stub(Forest.class).grow()));
        assertThat(resultsOf(() -> stub(Forest.class).grow().size())).containsExactly(1, 3, 5, 7, 9, 11, 13, 15);
    }

    @Test
    void aliasingThatIsNotStatedIsRefused() {
        Tree shared = new Tree();
        shared.left = new Tree();
        shared.right = shared.left;
        assertViolated(() -> stub(Forest.class).plant(shared), "does not allow these arguments");
        Tree leaf = new Tree();
        assertVerified(1, () -> stub(Forest.class).graft(leaf, new Tree()));
        assertViolated(() -> stub(Forest.class).graft(leaf, leaf), "does not allow these arguments");
        Cell ring = list(2);
        ring.next.next = ring;
        assertViolated(() -> stub(Lists.class).reverse(ring), "does not allow these arguments");
    }
}
