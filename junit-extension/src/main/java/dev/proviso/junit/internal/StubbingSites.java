package dev.proviso.junit.internal;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.StackWalker.StackFrame;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import net.bytebuddy.jar.asm.ClassReader;
import net.bytebuddy.jar.asm.ClassVisitor;
import net.bytebuddy.jar.asm.Label;
import net.bytebuddy.jar.asm.MethodVisitor;
import net.bytebuddy.jar.asm.Opcodes;
import org.jspecify.annotations.Nullable;
import org.mockito.invocation.Invocation;

/**
 * In {@code when(mock.pop())} the mock is called before Mockito learns that this is stubbing, and by then a stub would
 * have moved on. So this reads the caller's bytecode, with the reader that Mockito brings, to see where the result goes.
 */
final class StubbingSites {
    private static final StackWalker WALKER = StackWalker.getInstance(StackWalker.Option.RETAIN_CLASS_REFERENCE);
    private static final Set<String> STUBBERS = Set.of("when", "given");
    private static final int LOW_BYTE_OF_MAJOR_VERSION = 7;

    private static final ClassValue<Map<String, Boolean>> KNOWN = new ClassValue<>() {
        @Override
        protected Map<String, Boolean> computeValue(Class<?> caller) {
            return new ConcurrentHashMap<>();
        }
    };

    private StubbingSites() {}

    static boolean isBeingStubbed(Invocation invocation) {
        String called = invocation.getMethod().getName();
        if (invocation.getMethod().getReturnType() == void.class) {
            return false;
        }
        StackFrame caller = WALKER.walk(frames -> frames.dropWhile(frame -> !isMockFrame(frame, invocation))
                        .dropWhile(frame -> isMockFrame(frame, invocation))
                        .findFirst())
                .orElse(null);
        return caller != null
                && KNOWN.get(caller.getDeclaringClass())
                        .computeIfAbsent(
                                caller.getMethodName() + caller.getDescriptor() + caller.getByteCodeIndex(),
                                key -> read(caller, called));
    }

    private static boolean isMockFrame(StackFrame frame, Invocation invocation) {
        return frame.getDeclaringClass().isInstance(invocation.getMock())
                && frame.getMethodName().equals(invocation.getMethod().getName());
    }

    private static boolean read(StackFrame caller, String called) {
        Class<?> type = caller.getDeclaringClass();
        try (InputStream in = type.getResourceAsStream("/" + type.getName().replace('.', '/') + ".class")) {
            if (in == null) {
                return false;
            }
            byte[] bytes = in.readAllBytes();
            // The reader refuses class files newer than itself, though it can read their instructions.
            bytes[LOW_BYTE_OF_MAJOR_VERSION] = (byte) Math.min(bytes[LOW_BYTE_OF_MAJOR_VERSION], Opcodes.V11);
            Map<Integer, Boolean> calls = new Reader(bytes).callsOnLine(caller, called);
            // An agent may have moved the instructions, but it keeps their lines.
            if (!calls.containsValue(true) || !calls.containsValue(false)) {
                return calls.containsValue(true);
            }
            Boolean exact = calls.get(caller.getByteCodeIndex());
            if (exact == null) {
                throw new IllegalStateException(
                        "Put the stubbing of " + called + " on a line of its own, at " + caller + ".");
            }
            return exact;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static final class Reader extends ClassReader {
        private int offset;

        Reader(byte[] bytes) {
            super(bytes);
        }

        @Override
        protected void readBytecodeInstructionOffset(int instruction) {
            offset = instruction;
        }

        /** For the offset of each call of the method on the caller's line, whether its result is stubbed. */
        Map<Integer, Boolean> callsOnLine(StackFrame caller, String called) {
            Map<Integer, Boolean> calls = new HashMap<>();
            accept(
                    new ClassVisitor(Opcodes.ASM9) {
                        @Override
                        public @Nullable MethodVisitor visitMethod(
                                int access, String name, String descriptor, String signature, String[] exceptions) {
                            boolean wanted =
                                    name.equals(caller.getMethodName()) && descriptor.equals(caller.getDescriptor());
                            return wanted ? new Calls(caller.getLineNumber(), called, calls) : null;
                        }
                    },
                    SKIP_FRAMES);
            return calls;
        }

        private final class Calls extends MethodVisitor {
            private final int wantedLine;
            private final String called;
            private final Map<Integer, Boolean> calls;
            private int line;

            /** The call whose result is on top of the stack, or -1. */
            private int onTop = -1;

            Calls(int wantedLine, String called, Map<Integer, Boolean> calls) {
                super(Opcodes.ASM9);
                this.wantedLine = wantedLine;
                this.called = called;
                this.calls = calls;
                line = Math.min(wantedLine, 0);
            }

            @Override
            public void visitLineNumber(int number, Label start) {
                line = number;
            }

            @Override
            public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
                boolean boxing = owner.startsWith("java/lang/") && (name.equals("valueOf") || name.endsWith("Value"));
                if (onTop >= 0
                        && STUBBERS.contains(name)
                        && descriptor.startsWith("(Ljava/lang/Object;)Lorg/mockito/")) {
                    calls.put(onTop, true);
                }
                if (name.equals(called)
                        && line == wantedLine
                        && opcode != Opcodes.INVOKESTATIC
                        && !(boxing && onTop >= 0)) {
                    // An older reader gives no offsets; then only the line is known.
                    onTop = offset > 0 ? offset : Integer.MAX_VALUE - calls.size();
                    calls.put(onTop, false);
                } else if (!boxing) {
                    onTop = -1;
                }
            }

            @Override
            public void visitInsn(int opcode) {
                onTop = -1;
            }

            @Override
            public void visitVarInsn(int opcode, int variable) {
                onTop = -1;
            }

            @Override
            public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
                onTop = -1;
            }
        }
    }
}
