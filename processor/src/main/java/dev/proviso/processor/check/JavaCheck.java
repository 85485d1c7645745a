package dev.proviso.processor.check;

import com.sun.source.tree.AssignmentTree;
import com.sun.source.tree.CompilationUnitTree;
import com.sun.source.tree.CompoundAssignmentTree;
import com.sun.source.tree.LambdaExpressionTree;
import com.sun.source.tree.NewClassTree;
import com.sun.source.tree.Tree;
import com.sun.source.tree.UnaryTree;
import com.sun.source.util.JavacTask;
import com.sun.source.util.TreeScanner;
import com.sun.source.util.Trees;
import dev.proviso.processor.compile.Snippet;
import dev.proviso.processor.compile.Variable;
import dev.proviso.processor.generate.SnippetClass;
import dev.proviso.processor.model.Javac;
import dev.proviso.processor.syntax.JavaText;
import dev.proviso.processor.syntax.Mistake;
import dev.proviso.processor.syntax.Problems;
import dev.proviso.processor.syntax.Source;
import dev.proviso.processor.syntax.Span;
import dev.proviso.processor.syntax.Spelling;
import dev.proviso.processor.syntax.Syntax.Grammar;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.net.URI;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import javax.tools.Diagnostic;
import javax.tools.DiagnosticCollector;
import javax.tools.JavaCompiler;
import javax.tools.JavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.ToolProvider;
import org.jspecify.annotations.Nullable;

/**
 * Finds the errors in grammars' Java by compiling it aside, in memory. The real compiler would place them in generated
 * code, and for a grammar in main code would not see them until tests compile.
 */
public final class JavaCheck {
    private static final List<String> OPTIONS = List.of(
            "-proc:none",
            "-implicit:none",
            "-nowarn",
            "-Xlint:none",
            "-Xmaxerrs",
            "10000",
            "--should-stop=ifError=FLOW");

    private final Map<URI, SnippetClass> classes = new LinkedHashMap<>();
    private final Map<SnippetClass, Problems> problems;

    private JavaCheck(Map<SnippetClass, Problems> problems) {
        this.problems = problems;
    }

    /** Adds the errors in each class to its problems. All share one run of the compiler. */
    public static void run(Javac javac, Map<SnippetClass, Problems> problems) {
        JavaCompiler compiler = problems.isEmpty() ? null : ToolProvider.getSystemJavaCompiler();
        if (compiler == null) {
            return;
        }
        JavaCheck check = new JavaCheck(problems);
        try {
            check.compile(javac, compiler);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        } catch (IllegalStateException | StackOverflowError e) {
            if (!(e instanceof StackOverflowError) && !(e.getCause() instanceof StackOverflowError)) {
                throw e;
            }
            check.overflowed(javac);
        }
    }

    private void overflowed(Javac javac) {
        problems.forEach((source, found) -> {
            if (problems.size() > 1) {
                run(javac, Map.of(source, found));
            } else {
                found.add(source.originOf(0), Mistake.LIMIT, "The nesting of this grammar's Java", "the Java compiler");
            }
        });
    }

    private void compile(Javac javac, JavaCompiler compiler) throws IOException {
        List<JavaFileObject> files = new ArrayList<>();
        Set<String> words = new HashSet<>();
        for (SnippetClass source : problems.keySet()) {
            String text = source.textToCheck();
            files.add(new TextFile(source.names.snippets().reflectionName(), () -> text));
            classes.put(files.get(files.size() - 1).toUri(), source);
            JavaText.names(new Source(text, offset -> "").span(0, text.length()))
                    .forEach(name -> words.add(name.text()));
        }
        DiagnosticCollector<JavaFileObject> diagnostics = new DiagnosticCollector<>();
        try (JavaFileManager manager = new Outlines(compiler.getStandardFileManager(null, null, null), javac, words)) {
            JavacTask task =
                    (JavacTask) compiler.getTask(Writer.nullWriter(), manager, diagnostics, OPTIONS, null, files);
            Iterable<? extends CompilationUnitTree> units = task.parse();
            if (diagnostics.getDiagnostics().isEmpty()) {
                units.forEach(unit -> findSideEffects(unit, Trees.instance(task)));
                task.analyze();
            }
        }
        Set<Object> reported = new HashSet<>();
        for (Diagnostic<? extends JavaFileObject> diagnostic : diagnostics.getDiagnostics()) {
            SnippetClass source = diagnostic.getSource() == null
                    ? null
                    : classes.get(diagnostic.getSource().toUri());
            if (source != null && diagnostic.getKind() == Diagnostic.Kind.ERROR) {
                report(source, diagnostic, reported);
            }
        }
    }

    private void report(SnippetClass source, Diagnostic<?> diagnostic, Set<Object> reported) {
        int offset = (int) diagnostic.getPosition();
        Span origin = source.originOf(offset);
        String code = diagnostic.getCode();
        boolean syntax = code.contains("expected")
                || code.contains("illegal")
                || code.contains("not.stmt")
                || code.contains("eof");
        // One syntax error derails the rest of the file.
        if (!reported.add(syntax ? source : origin) || (!syntax && reported.contains(source))) {
            return;
        }
        String message = String.join(
                "; ",
                diagnostic
                        .getMessage(Locale.ROOT)
                        .lines()
                        .map(String::strip)
                        .filter(line -> !line.startsWith("location:"))
                        .toList());
        if (code.startsWith("compiler.err.cant.resolve") && JavaText.afterName(source.text(), offset) > offset) {
            String name = source.text().substring(offset, JavaText.afterName(source.text(), offset));
            if (problemsOf(source).hasUnknownType(name)) {
                return;
            }
            message = "Cannot find " + name + "." + suggestion(source, name, offset, origin);
        } else if (message.contains("membersOf")) {
            message = "After in or try comes a range a..b, a set {a, b}, a collection or an array.";
        }
        problemsOf(source)
                .add(
                        origin,
                        Mistake.JAVA,
                        message.replaceAll("\\bjava\\.lang\\.", "").replaceAll(" +", " "));
    }

    private static String suggestion(SnippetClass source, String name, int offset, Span origin) {
        List<String> known = new ArrayList<>(List.of("self", "parent", "endOwned", "isStub"));
        source.compiled
                .lineage()
                .all(Grammar::state)
                .forEach(state -> JavaText.names(state).forEach(word -> known.add(word.text())));
        source.compiled.startParameters().forEach(parameter -> known.add(parameter.name()));
        Snippet snippet = source.snippetAt(offset);
        if (snippet != null) {
            snippet.inScope().stream().map(Variable::name).forEach(known::add);
        }
        String spelling = Spelling.suggest(name, known);
        if (!spelling.isEmpty()) {
            return spelling;
        }
        return Character.isUpperCase(name.charAt(0))
                ? source.compiled.lineage().scopeOf(origin).suggestion(name)
                : " Declare it in state { ... }, or bind it earlier in this alternative.";
    }

    private void findSideEffects(CompilationUnitTree unit, Trees trees) {
        SnippetClass source =
                Objects.requireNonNull(classes.get(unit.getSourceFile().toUri()));
        new TreeScanner<@Nullable Void, @Nullable Void>() {
            @Override
            public @Nullable Void scan(@Nullable Tree tree, @Nullable Void unused) {
                if (tree instanceof LambdaExpressionTree
                        || (tree instanceof NewClassTree made && made.getClassBody() != null)) {
                    return null;
                }
                if (tree instanceof AssignmentTree
                        || tree instanceof CompoundAssignmentTree
                        || (tree instanceof UnaryTree && tree.getKind().name().endsWith("CREMENT"))) {
                    int offset = (int) trees.getSourcePositions().getStartPosition(unit, tree);
                    Snippet snippet = source.snippetAt(offset);
                    if (snippet != null && snippet.role() != Snippet.Role.ACTION) {
                        problemsOf(source).add(source.originOf(offset), Mistake.SIDE_EFFECT);
                    }
                }
                return super.scan(tree, null);
            }
        }.scan(unit, null);
    }

    private Problems problemsOf(SnippetClass source) {
        return Objects.requireNonNull(problems.get(source));
    }
}
