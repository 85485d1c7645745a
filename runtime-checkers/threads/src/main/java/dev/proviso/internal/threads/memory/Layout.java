package dev.proviso.internal.threads.memory;

import dev.proviso.internal.threads.rewrite.Treatment;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;

/** The fields of a class, leaving out those that only unseen code writes. */
final class Layout {
    private static final ClassValue<Layout> LAYOUTS = new ClassValue<>() {
        @Override
        protected Layout computeValue(Class<?> type) {
            return new Layout(type);
        }
    };

    final List<Variable> fields = new ArrayList<>();
    final List<Variable> statics = new ArrayList<>();

    /** False if reflection cannot list the fields, because the type of one is missing. */
    final boolean complete;

    private Layout(Class<?> type) {
        Class<?> parent = type.getSuperclass();
        if (parent != null) {
            fields.addAll(of(parent).fields);
        }
        complete = (!Treatment.isSeen(type) || addDeclared(type)) && (parent == null || of(parent).complete);
    }

    private boolean addDeclared(Class<?> type) {
        try {
            for (Field field : type.getDeclaredFields()) {
                if (!(field.getName().startsWith("$") && Modifier.isStatic(field.getModifiers()))) {
                    (Modifier.isStatic(field.getModifiers()) ? statics : fields).add(Variable.of(field));
                }
            }
            return true;
        } catch (LinkageError e) {
            return false;
        }
    }

    static Layout of(Class<?> type) {
        return LAYOUTS.get(type);
    }
}
