package dev.proviso.junit;

import java.lang.annotation.Annotation;
import java.lang.reflect.AnnotatedElement;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;

/** The fields of one test class, sorted once by who fills them. */
final class TestClass {
    /** @param isMock whether Mockito fills it, after which Proviso attaches to the mock */
    record Slot(Field field, Injected injected, boolean isMock) {}

    /** Named as text, as Mockito need not be there. */
    private static final Set<String> MOCKITO =
            Set.of("org.mockito.Mock", "org.mockito.Spy", "org.mockito.Captor", "org.mockito.InjectMocks");

    private static final ClassValue<TestClass> CACHE = new ClassValue<>() {
        @Override
        protected TestClass computeValue(Class<?> type) {
            return new TestClass(type);
        }
    };

    final List<Slot> slots = new ArrayList<>();
    final List<Field> mockitoFields = new ArrayList<>();

    /** The instance fields that neither Mockito nor a stub or driver fills. */
    final List<Field> otherFields = new ArrayList<>();

    /** The class and its superclasses that have a {@link Sequence}. */
    final List<Class<?>> sequenced = new ArrayList<>();

    final boolean injectsMocks;

    private TestClass(Class<?> type) {
        List<Class<?>> levels = new ArrayList<>();
        for (Class<?> level = type; level != Object.class; level = level.getSuperclass()) {
            levels.add(0, level);
        }
        for (Class<?> level : levels) {
            if (level.isAnnotationPresent(Sequence.class)) {
                sequenced.add(level);
            }
            for (Field field : level.getDeclaredFields()) {
                sort(field, type);
            }
        }
        injectsMocks =
                mockitoFields.stream().anyMatch(field -> hasAnnotation(field, Set.of("org.mockito.InjectMocks")));
    }

    static TestClass of(Class<?> type) {
        return CACHE.get(type);
    }

    private void sort(Field field, Class<?> testClass) {
        boolean injected = Injected.isInjected(field);
        if (injected && Modifier.isStatic(field.getModifiers())) {
            throw new ExtensionConfigurationException(field + " must not be static: each test gets its own.");
        }
        if (Modifier.isStatic(field.getModifiers()) || field.isSynthetic() || !field.trySetAccessible()) {
            return;
        }
        boolean mockito = hasAnnotation(field, MOCKITO);
        if (injected && hasAnnotation(field, Set.of("org.mockito.InjectMocks"))) {
            throw new ExtensionConfigurationException(
                    field + " is Mockito's to build. Wrap it with Proviso.monitor in @BeforeEach.");
        }
        if (injected) {
            slots.add(new Slot(field, Injected.of(field, testClass), mockito));
        }
        if (mockito) {
            mockitoFields.add(field);
        } else if (!injected || field.isAnnotationPresent(Monitored.class)) {
            otherFields.add(field);
        }
    }

    static boolean hasAnnotation(AnnotatedElement element, Set<String> names) {
        for (Annotation annotation : element.getAnnotations()) {
            if (names.contains(annotation.annotationType().getName())) {
                return true;
            }
        }
        return false;
    }

    static @Nullable Object get(Field field, Object instance) {
        try {
            return field.get(instance);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }

    static void set(Field field, Object instance, @Nullable Object value) {
        try {
            field.set(instance, value);
        } catch (IllegalAccessException e) {
            throw new IllegalStateException(e);
        }
    }
}
