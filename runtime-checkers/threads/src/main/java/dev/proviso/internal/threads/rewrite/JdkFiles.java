package dev.proviso.internal.threads.rewrite;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** The class files of {@code java.base}. */
final class JdkFiles {
    private JdkFiles() {}

    static byte[] read(String name) {
        try (InputStream bytes = Object.class.getModule().getResourceAsStream(name + ".class")) {
            return Objects.requireNonNull(bytes, name).readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /**
     * The JVM keeps no frames for a class that it has not verified, and {@link Loops} needs them. They are in the file,
     * which will do unless another agent has changed the class.
     */
    static byte[] withFrames(String name, byte[] loaded) {
        byte[] original = read(name);
        return countInstructions(original) == countInstructions(loaded) ? original : loaded;
    }

    private static int countInstructions(byte[] bytes) {
        ClassNode type = new ClassNode();
        new ClassReader(bytes).accept(type, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        int count = 0;
        for (MethodNode method : type.methods) {
            for (AbstractInsnNode node : method.instructions) {
                count += node.getOpcode() >= 0 ? 1 : 0;
            }
        }
        return count;
    }
}
