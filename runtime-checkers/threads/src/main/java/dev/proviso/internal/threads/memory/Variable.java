package dev.proviso.internal.threads.memory;

import dev.proviso.internal.search.Sites;
import dev.proviso.internal.threads.jvm.Internals;
import dev.proviso.internal.threads.jvm.Slots;
import dev.proviso.internal.threads.rewrite.Site;
import java.lang.invoke.MethodHandleInfo;
import java.lang.invoke.MethodType;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A field, or the elements of one type of array.
 *
 * @param staticBase the class, for a static field
 * @param offset for elements, that of the first
 * @param scale the distance between elements; 0 for a field
 */
public record Variable(String label, @Nullable Class<?> staticBase, long offset, int scale, char sort, int modifiers) {

    private static final ClassValue<Variable> ELEMENTS = new ClassValue<>() {
        @Override
        protected Variable computeValue(Class<?> type) {
            return new Variable(
                    "an element of " + type.getSimpleName(),
                    null,
                    Slots.firstElement(type),
                    Internals.JVM.arrayIndexScale(type),
                    Slots.sortOf(type.getComponentType()),
                    0);
        }
    };

    public static Variable elementsOf(Object array) {
        return ELEMENTS.get(array.getClass());
    }

    public static Variable of(Field field) {
        return of(field.getDeclaringClass(), field.getName(), field.getType(), field.getModifiers());
    }

    private static Variable of(Class<?> declaring, String name, Class<?> type, int modifiers) {
        return new Variable(
                Sites.simpleName(declaring.getName()) + "." + name,
                Modifier.isStatic(modifiers) ? declaring : null,
                Internals.JVM.objectFieldOffset(declaring, name),
                0,
                Slots.sortOf(type),
                modifiers);
    }

    /** The field that an instruction names, or null if the instruction is itself about to fail. */
    public static @Nullable Variable at(Site site, boolean isStatic) {
        if (site.resolved instanceof Variable known) {
            return known;
        }
        try {
            Class<?> owner = site.ownerClass();
            Class<?> type = MethodType.fromMethodDescriptorString("()" + site.descriptor, owner.getClassLoader())
                    .returnType();
            MethodHandleInfo field = Internals.TRUSTED.revealDirect(
                    isStatic
                            ? Internals.TRUSTED.findStaticGetter(owner, site.name, type)
                            : Internals.TRUSTED.findGetter(owner, site.name, type));
            Variable variable = of(field.getDeclaringClass(), site.name, type, field.getModifiers());
            site.resolved = variable;
            return variable;
        } catch (ReflectiveOperationException | LinkageError | TypeNotPresentException e) {
            return null;
        }
    }

    /** What lies at an offset that code has computed for itself, or null if it is no whole field or element. */
    public static @Nullable Variable at(Object base, long offset) {
        if (base.getClass().isArray()) {
            return elementsOf(base);
        }
        Variable found = base instanceof Class<?> type ? find(Layout.of(type).statics, offset) : null;
        return found != null ? found : find(Layout.of(base.getClass()).fields, offset);
    }

    private static @Nullable Variable find(List<Variable> variables, long offset) {
        for (Variable variable : variables) {
            if (variable.offset == offset) {
                return variable;
            }
        }
        return null;
    }

    public long offsetOf(int index) {
        return offset + (long) index * scale;
    }

    public boolean isFinal() {
        return Modifier.isFinal(modifiers);
    }

    public boolean isVolatile() {
        return Modifier.isVolatile(modifiers);
    }

    /** Names what becomes a scheduling point once it races: a field everywhere, an element only at that site. */
    public int keyAt(Site site) {
        return scale == 0 ? label.hashCode() : site.key;
    }
}
