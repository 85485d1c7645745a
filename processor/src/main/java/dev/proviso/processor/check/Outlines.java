package dev.proviso.processor.check;

import dev.proviso.internal.code.Snippets;
import dev.proviso.processor.model.Javac;
import java.io.File;
import java.io.IOException;
import java.net.URISyntaxException;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import javax.lang.model.element.ModuleElement;
import javax.lang.model.element.PackageElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import javax.tools.ForwardingJavaFileManager;
import javax.tools.JavaFileObject;
import javax.tools.StandardJavaFileManager;
import javax.tools.StandardLocation;

/**
 * Shows a second compiler the user's types as the first one sees them, whether they come from source, a jar or another
 * processor. No public API gives the first compiler's paths, so each type is offered as an {@link Outline}.
 */
final class Outlines extends ForwardingJavaFileManager<StandardJavaFileManager> {
    private final Javac javac;
    private final Set<String> words;

    /** @param words every name in the code to be checked */
    Outlines(StandardJavaFileManager jdk, Javac javac, Set<String> words) throws IOException {
        super(jdk);
        this.javac = javac;
        this.words = words;
        try {
            File core = new File(Snippets.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            jdk.setLocation(StandardLocation.CLASS_PATH, List.of(core));
            jdk.setLocation(StandardLocation.SOURCE_PATH, List.of());
        } catch (URISyntaxException e) {
            throw new IOException(e);
        }
    }

    @Override
    public Iterable<JavaFileObject> list(
            Location location, String packageName, Set<JavaFileObject.Kind> kinds, boolean recurse) throws IOException {
        if (location != StandardLocation.SOURCE_PATH || packageName.equals(Snippets.class.getPackageName())) {
            return super.list(location, packageName, kinds, recurse);
        }
        List<JavaFileObject> files = new ArrayList<>();
        for (PackageElement found : javac.elements().getAllPackageElements(packageName)) {
            ModuleElement module = javac.elements().getModuleOf(found);
            if (module == null || !module.getQualifiedName().toString().matches("(java|jdk)\\..*")) {
                for (TypeElement type : ElementFilter.typesIn(found.getEnclosedElements())) {
                    files.add(new TextFile(type.getQualifiedName().toString(), () -> Outline.of(type, javac, words)));
                }
            }
        }
        return files;
    }

    @Override
    public String inferBinaryName(Location location, JavaFileObject file) {
        return file instanceof TextFile text ? text.className : super.inferBinaryName(location, file);
    }
}
