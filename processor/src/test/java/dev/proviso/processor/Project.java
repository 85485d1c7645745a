package dev.proviso.processor;

import dev.proviso.annotations.Interface;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.annotation.processing.Processor;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.ToolProvider;

/** Sources in a folder, compiled as Maven would: main code with only the annotations, tests with the runtime too. */
final class Project {
    final Path root;
    private final List<Processor> others = new ArrayList<>();

    Project(Path folder) {
        root = folder.resolve("my project");
    }

    Project write(String path, String text) {
        return write(path, text.getBytes(StandardCharsets.UTF_8));
    }

    Project write(String path, byte[] bytes) {
        try {
            Files.createDirectories(root.resolve(path).getParent());
            Files.write(root.resolve(path), bytes);
            return this;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    Project with(Processor other) {
        others.add(other);
        return this;
    }

    /** Returns the errors and warnings, each as {@code File.java:line:column message}. */
    List<String> compileMain() {
        return compile("src/main/java", "target/classes", locationOf(Interface.class));
    }

    List<String> compileTests() {
        return compile(
                "src/test/java",
                "target/test-classes",
                root.resolve("target/classes") + File.pathSeparator + System.getProperty("java.class.path"));
    }

    private List<String> compile(String sources, String output, String classPath) {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (StandardJavaFileManager files = javac.getStandardFileManager(null, null, StandardCharsets.UTF_8)) {
            String classes = Files.createDirectories(root.resolve(output)).toString();
            String generated =
                    Files.createDirectories(root.resolve("target/generated")).toString();
            List<String> options = List.of(
                    "-d",
                    classes,
                    "-s",
                    generated,
                    "-Xlint:all,-processing,-path,-auxiliaryclass",
                    "-Xmaxerrs",
                    "5000",
                    "-cp",
                    classes + File.pathSeparator + classPath);
            JavaCompiler.CompilationTask task = javac.getTask(
                    null,
                    files,
                    diagnostics,
                    options,
                    null,
                    files.getJavaFileObjectsFromPaths(filesIn(sources).stream()
                            .map(root.resolve(sources)::resolve)
                            .toList()));
            List<Processor> processors = new ArrayList<>(List.of(new ProvisoProcessor()));
            processors.addAll(others);
            task.setProcessors(processors);
            task.call();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return diagnostics.getDiagnostics().stream().map(Project::describe).toList();
    }

    private static String describe(Diagnostic<? extends JavaFileObject> diagnostic) {
        String file = diagnostic.getSource() == null
                ? ""
                : Path.of(diagnostic.getSource().getName()).getFileName().toString();
        return file + ":" + diagnostic.getLineNumber() + ":" + diagnostic.getColumnNumber() + " "
                + diagnostic.getMessage(Locale.ROOT);
    }

    List<String> filesIn(String folder) throws IOException {
        try (Stream<Path> paths = Files.walk(root.resolve(folder))) {
            return paths.filter(Files::isRegularFile)
                    .map(path -> root.resolve(folder).relativize(path).toString())
                    .sorted()
                    .collect(Collectors.toList());
        }
    }

    URLClassLoader loader() throws IOException {
        URL[] urls = {
            root.resolve("target/test-classes/").toUri().toURL(),
            root.resolve("target/classes/").toUri().toURL()
        };
        return new URLClassLoader(urls, Project.class.getClassLoader());
    }

    /** Calls the static {@code run()} of a compiled class. */
    Object run(String className) throws Exception {
        try (URLClassLoader loader = loader()) {
            return loader.loadClass(className).getMethod("run").invoke(null);
        }
    }

    private static String locationOf(Class<?> type) {
        try {
            return Path.of(type.getProtectionDomain()
                            .getCodeSource()
                            .getLocation()
                            .toURI())
                    .toString();
        } catch (URISyntaxException e) {
            throw new IllegalStateException(e);
        }
    }
}
