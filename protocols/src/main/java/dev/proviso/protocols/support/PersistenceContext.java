package dev.proviso.protocols.support;

import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The life cycle of each entity and the state of the transaction, shared by an entity manager's protocols. */
public final class PersistenceContext {
    private final Set<Object> managed = identities();
    private final Set<Object> removed = identities();

    /** Every entity that has an identity in the database; those not managed or removed here are detached. */
    private Set<Object> stored = identities();

    private final IdentityHashMap<Object, Object> mergedInto = new IdentityHashMap<>();
    private boolean active;
    private boolean rollbackOnly;
    private boolean failed;
    private boolean closed;

    private static Set<Object> identities() {
        return Collections.newSetFromMap(new IdentityHashMap<>());
    }

    public void share(Set<Object> storedByAnyManager) {
        stored = storedByAnyManager;
    }

    public boolean isManaged(@Nullable Object entity) {
        return managed.contains(entity);
    }

    public boolean isRemoved(@Nullable Object entity) {
        return removed.contains(entity);
    }

    public boolean isDetached(@Nullable Object entity) {
        return stored.contains(entity) && !isManaged(entity) && !isRemoved(entity);
    }

    public boolean mayBeManaged(@Nullable Object entity) {
        return entity != null && !isDetached(entity) && !isRemoved(entity);
    }

    public boolean needsCopy(@Nullable Object entity) {
        return entity != null && !isManaged(entity) && !isRemoved(entity);
    }

    /** After a failure the specification promises nothing of the context. */
    public boolean isInDoubt(Object entity) {
        return failed || !stored.contains(entity);
    }

    public void manage(Object entity) {
        removed.remove(entity);
        managed.add(entity);
        stored.add(entity);
    }

    public void remove(Object entity) {
        if (managed.remove(entity)) {
            removed.add(entity);
        }
    }

    public void detach(Object entity) {
        managed.remove(entity);
        removed.remove(entity);
    }

    public void detachAll() {
        managed.clear();
        removed.clear();
    }

    public void merge(Object entity, Object copy) {
        mergedInto.put(entity, copy);
        manage(copy);
    }

    /** What a stub returns from merge: the managed instance, or a new one, with the entity's fields. */
    public Object copyOf(Object entity) throws ReflectiveOperationException {
        Object copy = mergedInto.get(entity);
        if (copy == null || !isManaged(copy)) {
            Constructor<?> constructor = entity.getClass().getDeclaredConstructor();
            constructor.setAccessible(true);
            copy = constructor.newInstance();
        }
        for (Class<?> type = entity.getClass(); type != Object.class; type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())) {
                    field.setAccessible(true);
                    field.set(copy, field.get(entity));
                }
            }
        }
        return copy;
    }

    /** The rows of removed entities are gone, so those count as new again. */
    public void flush() {
        removed.forEach(stored::remove);
        removed.clear();
    }

    public boolean isClosed() {
        return closed;
    }

    public void close() {
        closed = true;
    }

    public boolean isActive() {
        return active;
    }

    public boolean isRollbackOnly() {
        return rollbackOnly;
    }

    public boolean hasFailed() {
        return failed;
    }

    public void begin() {
        active = true;
    }

    public void markRollbackOnly() {
        rollbackOnly = true;
    }

    public void fail() {
        failed = true;
        rollbackOnly = active;
    }

    public void commit() {
        flush();
        active = false;
    }

    public void rollback() {
        detachAll();
        active = false;
        rollbackOnly = false;
    }
}
