package dev.proviso.junit;

import dev.proviso.internal.code.StandIn;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Looks for a reference to one object among those nearest to another. */
final class Holders {
    private static final int MOST_OBJECTS = 200;

    private Holders() {}

    /** Does not look through the test's own instances, which are meant to have it. */
    static boolean leadsTo(@Nullable Object start, Object wanted, List<Object> testInstances) {
        Set<Object> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        seen.addAll(testInstances);
        List<@Nullable Object> queue = new ArrayList<>(Collections.singletonList(start));
        for (int i = 0; i < queue.size() && seen.size() < MOST_OBJECTS; i++) {
            Object object = queue.get(i);
            if (object == wanted) {
                return true;
            }
            if (object != null && !(object instanceof StandIn) && seen.add(object)) {
                addHeld(object, queue);
            }
        }
        return false;
    }

    private static void addHeld(Object object, List<@Nullable Object> queue) {
        if (object instanceof Object[] array) {
            queue.addAll(Arrays.asList(array).subList(0, Math.min(array.length, MOST_OBJECTS)));
        } else if (object instanceof Optional<?> optional) {
            optional.ifPresent(queue::add);
        } else if (object.getClass().getClassLoader() == null) {
            Collection<?> contents = object instanceof Map<?, ?> map
                    ? map.values()
                    : object instanceof Collection<?> elements ? elements : List.of();
            contents.stream().limit(MOST_OBJECTS).forEach(queue::add);
        }
        for (Class<?> type = object.getClass();
                type != null && type.getClassLoader() != null;
                type = type.getSuperclass()) {
            for (Field field : type.getDeclaredFields()) {
                if (!Modifier.isStatic(field.getModifiers())
                        && !field.getType().isPrimitive()
                        && field.trySetAccessible()) {
                    queue.add(TestClass.get(field, object));
                }
            }
        }
    }
}
