package dev.proviso.examples.persistence;

import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityTransaction;
import java.util.List;

/** Four ways to get JPA wrong, each beside its repair. */
public final class Clients {
    private Clients() {}

    /** After {@code clear} the items are detached, and persisting them again fails. */
    public static void repriceByPersisting(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> items.forEach(manager::persist));
        manager.clear();
        items.forEach(item -> item.price++);
        inTransaction(manager, () -> items.forEach(manager::persist));
    }

    public static void repriceByMerging(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> items.forEach(manager::persist));
        manager.clear();
        items.forEach(item -> item.price++);
        inTransaction(manager, () -> items.forEach(manager::merge));
    }

    /** It is the result of {@code merge} that is managed, not its argument. */
    public static void deleteTheOriginals(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> items.forEach(manager::persist));
        items.forEach(manager::detach);
        inTransaction(
                manager,
                () -> items.forEach(item -> {
                    manager.merge(item);
                    manager.remove(item);
                }));
    }

    public static void deleteTheMergedCopies(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> items.forEach(manager::persist));
        items.forEach(manager::detach);
        inTransaction(manager, () -> items.forEach(item -> manager.remove(manager.merge(item))));
    }

    /** A flush needs a transaction. */
    public static void flushAfterCommitting(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> items.forEach(manager::persist));
        manager.flush();
        items.forEach(manager::refresh);
    }

    public static void flushBeforeCommitting(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> {
            items.forEach(manager::persist);
            manager.flush();
            items.forEach(manager::refresh);
        });
    }

    /** A commit that fails has already ended its transaction. */
    public static void rollBackWhateverFailed(EntityManager manager, List<Item> items) {
        EntityTransaction transaction = manager.getTransaction();
        transaction.begin();
        try {
            items.forEach(manager::persist);
            transaction.commit();
        } catch (RuntimeException e) {
            transaction.rollback();
            throw e;
        }
    }

    public static void rollBackIfActive(EntityManager manager, List<Item> items) {
        inTransaction(manager, () -> items.forEach(manager::persist));
    }

    private static void inTransaction(EntityManager manager, Runnable work) {
        EntityTransaction transaction = manager.getTransaction();
        transaction.begin();
        try {
            work.run();
            transaction.commit();
        } finally {
            if (transaction.isActive()) {
                transaction.rollback();
            }
        }
    }
}
