package dev.proviso.processor.check;

import java.io.File;
import java.util.function.Supplier;
import javax.tools.SimpleJavaFileObject;

/** A source file in memory, written when the compiler first reads it. */
final class TextFile extends SimpleJavaFileObject {
    final String className;
    private final Supplier<String> text;

    TextFile(String className, Supplier<String> text) {
        super(new File("/" + className.replace('.', '/') + Kind.SOURCE.extension).toURI(), Kind.SOURCE);
        this.className = className;
        this.text = text;
    }

    @Override
    public CharSequence getCharContent(boolean ignoreEncodingErrors) {
        return text.get();
    }
}
