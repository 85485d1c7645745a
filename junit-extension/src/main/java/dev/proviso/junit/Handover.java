package dev.proviso.junit;

import dev.proviso.internal.values.TypeUse;
import dev.proviso.junit.internal.MockitoBridge;
import java.io.File;
import java.io.IOException;
import java.lang.reflect.Field;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.io.TempDir;

/**
 * Other extensions run once for a test, not once for each execution. This hands what they put into JUnit's instance on to
 * each new one, and takes back what the last execution did to it where it knows how.
 */
final class Handover {
    /** With these, an extension's value replaces even one that an initialiser gave. */
    private static final Set<String> OVERWRITING = Set.of(
            "org.junit.jupiter.api.extension.RegisterExtension",
            "org.springframework.beans.factory.annotation.Autowired",
            "org.springframework.beans.factory.annotation.Value",
            "jakarta.inject.Inject",
            "javax.inject.Inject");

    private record Directory(Path root, Set<Path> original) {}

    private final Object template;
    private final TestClass testClass;
    private final List<Object> mocks = new ArrayList<>();
    private final List<Directory> directories = new ArrayList<>();
    private @Nullable List<Field> fields;

    Handover(Object template, TestClass testClass) {
        this.template = template;
        this.testClass = testClass;
    }

    void fill(Object instance) throws IOException {
        if (fields == null) {
            fields = filledByExtensions(instance);
        }
        for (Field field : fields) {
            TestClass.set(field, instance, TestClass.get(field, template));
        }
        for (Object mock : mocks) {
            MockitoBridge.reset(mock);
        }
        for (Directory directory : directories) {
            restore(directory);
        }
    }

    private List<Field> filledByExtensions(Object fresh) throws IOException {
        List<Field> filled = new ArrayList<>();
        for (Field field : testClass.otherFields) {
            Object value = TestClass.get(field, template);
            Object zero = TypeUse.zero(field.getType());
            boolean temporary = field.isAnnotationPresent(TempDir.class);
            boolean missing = isZero(TestClass.get(field, fresh), zero) && !isZero(value, zero);
            if (value == null || !(missing || temporary || TestClass.hasAnnotation(field, OVERWRITING))) {
                continue;
            }
            filled.add(field);
            if (temporary) {
                Path root = value instanceof File file ? file.toPath() : (Path) value;
                directories.add(new Directory(root, contents(root).collect(Collectors.toSet())));
            } else if (MockitoBridge.IS_PRESENT && MockitoBridge.isMock(value)) {
                mocks.add(value);
            }
        }
        return filled;
    }

    private static boolean isZero(@Nullable Object value, @Nullable Object zero) {
        return Objects.equals(zero, value);
    }

    /** Links are deleted, never followed. */
    private static void restore(Directory directory) throws IOException {
        Files.createDirectories(directory.root());
        for (Path path :
                contents(directory.root()).sorted(Comparator.reverseOrder()).toList()) {
            if (!directory.original().contains(path)) {
                Files.delete(path);
            }
        }
    }

    private static Stream<Path> contents(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            return paths.toList().stream();
        }
    }
}
