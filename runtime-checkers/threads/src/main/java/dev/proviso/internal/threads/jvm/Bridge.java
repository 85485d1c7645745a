package dev.proviso.internal.threads.jvm;

import java.lang.invoke.MethodHandles;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Generates the class that instrumented code calls. It is put into {@code java.lang}, where every module and class loader
 * sees it. Each of its methods compares the current thread with the one that has the turn, so that any other thread pays
 * one comparison, and is shut while a hook runs, so that hooks may use instrumented classes.
 */
public final class Bridge {
    public static final String NAME = "java/lang/ProvisoHooks";

    private static final String SELF = "L" + NAME + ";";
    private static final String THREAD = "Ljava/lang/Thread;";
    private static final Map<String, String> DESCRIPTORS = new HashMap<>();

    private static Class<?> bridge = Bridge.class;
    private static long runningOffset;

    private Bridge() {}

    /**
     * Defines the bridge.
     *
     * @param hooks classes whose public static methods serve the thread that has the turn
     * @param unhooked has a method of the same name for those hooks that other threads cannot just skip. A skipped hook
     *     returns false, or else its first argument
     * @param gate has {@code applies()}, asked before a hook, and {@code resumes()}, asked after it
     */
    public static void install(List<Class<?>> hooks, Class<?> unhooked, Class<?> gate) {
        ClassWriter front = Generated.begin(NAME, "java/lang/Object");
        ClassWriter back = Generated.begin(Type.getInternalName(Bridge.class) + "$Target", NAME);
        front.visitField(Opcodes.ACC_STATIC, "running", THREAD, null, null);
        front.visitField(Opcodes.ACC_STATIC, "target", SELF, null, null);
        Set<String> twins = new HashSet<>();
        for (Method method : publicMethods(unhooked)) {
            twins.add(method.getName());
            forward(front, back, "unhooked$", method);
        }
        for (Method method : publicMethods(gate)) {
            forward(front, back, "gate$", method);
        }
        for (Class<?> type : hooks) {
            for (Method method : publicMethods(type)) {
                DESCRIPTORS.put(method.getName(), Type.getMethodDescriptor(method));
                forward(front, back, "hooked$", method);
                entry(front, method, twins.contains(method.getName()));
            }
        }
        byte[] bytes = front.toByteArray();
        bridge = Internals.JVM.defineClass(NAME.replace('/', '.'), bytes, 0, bytes.length, null, null);
        runningOffset = Internals.JVM.objectFieldOffset(bridge, "running");
        Object target = Generated.instantiate(MethodHandles.lookup(), back);
        Internals.JVM.putReference(bridge, Internals.JVM.objectFieldOffset(bridge, "target"), target);
    }

    /** Names the one thread whose hooks take effect. */
    public static void admit(@Nullable Thread thread) {
        Internals.JVM.putReference(bridge, runningOffset, thread);
    }

    /** Turns the current thread's hooks off. Returns whether they were on. */
    public static boolean dismissCaller() {
        boolean admitted = Internals.JVM.getReference(bridge, runningOffset) == Thread.currentThread();
        if (admitted) {
            admit(null);
        }
        return admitted;
    }

    public static String descriptorOf(String hook) {
        return Objects.requireNonNull(DESCRIPTORS.get(hook), hook);
    }

    private static List<Method> publicMethods(Class<?> type) {
        return Arrays.stream(type.getDeclaredMethods())
                .filter(method -> Modifier.isPublic(method.getModifiers()))
                .toList();
    }

    private static void forward(ClassWriter front, ClassWriter back, String prefix, Method method) {
        String descriptor = Type.getMethodDescriptor(method);
        String name = prefix + method.getName();
        MethodVisitor declared = front.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
        declared.visitInsn(Opcodes.ACONST_NULL);
        declared.visitInsn(Opcodes.ATHROW);
        declared.visitMaxs(0, 0);
        MethodVisitor code = back.visitMethod(Opcodes.ACC_PUBLIC, name, descriptor, null, null);
        Generated.loadArguments(code, descriptor, 1);
        String owner = Type.getInternalName(method.getDeclaringClass());
        code.visitMethodInsn(Opcodes.INVOKESTATIC, owner, method.getName(), descriptor, false);
        Generated.returnFrom(code, descriptor);
        code.visitMaxs(0, 0);
    }

    /** Kept small, so that it is inlined. */
    private static void entry(ClassWriter front, Method method, boolean hasTwin) {
        String name = method.getName();
        String descriptor = Type.getMethodDescriptor(method);
        MethodVisitor code = front.visitMethod(Opcodes.ACC_PUBLIC | Opcodes.ACC_STATIC, name, descriptor, null, null);
        Label skip = new Label();
        currentThread(code);
        code.visitFieldInsn(Opcodes.GETSTATIC, NAME, "running", THREAD);
        code.visitJumpInsn(Opcodes.IF_ACMPNE, skip);
        call(code, "gate$applies", "()Z");
        code.visitJumpInsn(Opcodes.IFEQ, skip);
        Generated.loadArguments(code, descriptor, 0);
        code.visitMethodInsn(Opcodes.INVOKESTATIC, NAME, "shut$" + name, descriptor, false);
        Generated.returnFrom(code, descriptor);
        code.visitLabel(skip);
        Type result = Type.getReturnType(descriptor);
        if (hasTwin) {
            call(code, "unhooked$" + name, descriptor);
        } else if (result.getSort() == Type.BOOLEAN) {
            code.visitInsn(Opcodes.ICONST_0);
        } else if (result.getSort() != Type.VOID) {
            code.visitVarInsn(result.getOpcode(Opcodes.ILOAD), 0);
        }
        Generated.returnFrom(code, descriptor);
        code.visitMaxs(0, 0);
        shut(front, name, descriptor);
    }

    private static void shut(ClassWriter front, String name, String descriptor) {
        MethodVisitor code = front.visitMethod(Opcodes.ACC_STATIC, "shut$" + name, descriptor, null, null);
        Label start = new Label();
        Label end = new Label();
        Label thrown = new Label();
        code.visitTryCatchBlock(start, end, thrown, null);
        code.visitInsn(Opcodes.ACONST_NULL);
        code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "running", THREAD);
        code.visitLabel(start);
        call(code, "hooked$" + name, descriptor);
        code.visitLabel(end);
        reopen(code);
        Generated.returnFrom(code, descriptor);
        code.visitLabel(thrown);
        reopen(code);
        code.visitInsn(Opcodes.ATHROW);
        code.visitMaxs(0, 0);
    }

    private static void reopen(MethodVisitor code) {
        Label done = new Label();
        call(code, "gate$resumes", "()Z");
        code.visitJumpInsn(Opcodes.IFEQ, done);
        currentThread(code);
        code.visitFieldInsn(Opcodes.PUTSTATIC, NAME, "running", THREAD);
        code.visitLabel(done);
    }

    private static void call(MethodVisitor code, String name, String descriptor) {
        code.visitFieldInsn(Opcodes.GETSTATIC, NAME, "target", SELF);
        Generated.loadArguments(code, descriptor, 0);
        code.visitMethodInsn(Opcodes.INVOKEVIRTUAL, NAME, name, descriptor, false);
    }

    private static void currentThread(MethodVisitor code) {
        code.visitMethodInsn(Opcodes.INVOKESTATIC, "java/lang/Thread", "currentThread", "()" + THREAD, false);
    }
}
