package dev.proviso.processor.source;

import com.sun.source.tree.CompilationUnitTree;
import dev.proviso.processor.syntax.Source;
import javax.lang.model.element.AnnotationMirror;
import javax.lang.model.element.Element;
import org.jspecify.annotations.Nullable;

/**
 * Where a grammar's text is written.
 *
 * @param unit the Java file, if it is being compiled by javac
 * @param offsets for each offset in the grammar, the one in that file, if known
 * @param fileName the grammar's own file, if it has one
 */
record Origin(
        Source source,
        Element element,
        AnnotationMirror annotation,
        @Nullable CompilationUnitTree unit,
        int @Nullable [] offsets,
        @Nullable String fileName,
        Lines lines) {}
