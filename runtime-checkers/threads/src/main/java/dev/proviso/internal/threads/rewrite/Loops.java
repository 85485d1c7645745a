package dev.proviso.internal.threads.rewrite;

import static dev.proviso.internal.threads.rewrite.Code.hook;
import static dev.proviso.internal.threads.rewrite.Code.op;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.IincInsnNode;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * Hooks each backward jump. A loop that assigns no local that is live at its head keeps all its state in the heap, so a
 * round in which no thread wrote anything will repeat for ever. Such a loop gets a local in which the hook marks the round.
 */
final class Loops {
    private Loops() {}

    static void rewrite(Code code) {
        Set<LabelNode> passed = new HashSet<>();
        Map<LabelNode, List<JumpInsnNode>> loops = new LinkedHashMap<>();
        for (AbstractInsnNode node : code.instructions) {
            if (node instanceof LabelNode label) {
                passed.add(label);
            } else if (node instanceof JumpInsnNode jump && jump.getOpcode() != Opcodes.JSR && passed.contains(jump.label)) {
                loops.putIfAbsent(jump.label, new ArrayList<>());
                loops.get(jump.label).add(jump);
            }
        }
        List<LabelNode> stateless = new ArrayList<>();
        for (Map.Entry<LabelNode, List<JumpInsnNode>> loop : loops.entrySet()) {
            if (isStateless(code, loop.getKey(), loop.getValue().get(loop.getValue().size() - 1))) {
                stateless.add(loop.getKey());
            }
        }
        for (Map.Entry<LabelNode, List<JumpInsnNode>> loop : loops.entrySet()) {
            if (stateless.contains(loop.getKey())) {
                mark(code, loop.getKey(), loop.getValue());
            } else {
                for (JumpInsnNode jump : loop.getValue()) {
                    code.before(jump, hook(code.home.origin().isJdk() ? "loopInJdk" : "loop"));
                }
            }
        }
    }

    /** The hook sits at the head, where it is certain that another round begins; entering the loop clears the mark. */
    private static void mark(Code code, LabelNode head, List<JumpInsnNode> jumps) {
        int mark = code.addLocal(Opcodes.INTEGER);
        code.atStart(op(Opcodes.ICONST_0), new VarInsnNode(Opcodes.ISTORE, mark));
        LabelNode entry = new LabelNode();
        boolean jumpedTo = false;
        for (AbstractInsnNode node : code.instructions) {
            if (node instanceof JumpInsnNode jump && jump.label == head && !jumps.contains(jump)) {
                jump.label = entry;
                jumpedTo = true;
            }
        }
        FrameNode frame = Objects.requireNonNull(frameAt(head));
        if (jumpedTo || !fallsThrough(head)) {
            code.before(head, entry, code.frame(frame.local));
        }
        code.before(head, op(Opcodes.ICONST_0), new VarInsnNode(Opcodes.ISTORE, mark));
        code.after(
                frame,
                new VarInsnNode(Opcodes.ILOAD, mark),
                op(code.home.origin().isJdk() ? Opcodes.ICONST_1 : Opcodes.ICONST_0),
                hook("round"),
                new VarInsnNode(Opcodes.ISTORE, mark));
    }

    private static boolean isStateless(Code code, LabelNode head, JumpInsnNode last) {
        FrameNode frame = frameAt(head);
        if (frame == null || !frame.stack.isEmpty() || frame.getNext().getOpcode() == Opcodes.NEW) {
            return false;
        }
        Set<LabelNode> inside = new HashSet<>();
        for (AbstractInsnNode node = head; node != last; node = node.getNext()) {
            int slot = node instanceof IincInsnNode increment
                    ? increment.var
                    : node instanceof VarInsnNode store && store.getOpcode() >= Opcodes.ISTORE ? store.var : -1;
            if (slot >= 0 && !Opcodes.TOP.equals(localAt(frame, slot))) {
                return false;
            }
            if (node instanceof LabelNode label && label != head) {
                inside.add(label);
            }
        }
        return isEnteredOnlyAtHead(code, head, last, inside);
    }

    /** A way in that passes the clearing of the mark by would compare rounds of two different visits. */
    private static boolean isEnteredOnlyAtHead(Code code, LabelNode head, JumpInsnNode last, Set<LabelNode> inside) {
        boolean within = false;
        for (AbstractInsnNode node : code.instructions) {
            within |= node == head;
            if (!within && targets(node).stream().anyMatch(label -> inside.contains(label) || (label == head && !(node instanceof JumpInsnNode)))) {
                return false;
            }
            within &= node != last;
        }
        return true;
    }

    private static List<LabelNode> targets(AbstractInsnNode node) {
        List<LabelNode> targets = new ArrayList<>(0);
        if (node instanceof JumpInsnNode jump) {
            targets.add(jump.label);
        } else if (node instanceof org.objectweb.asm.tree.TableSwitchInsnNode table) {
            targets.addAll(table.labels);
            targets.add(table.dflt);
        } else if (node instanceof org.objectweb.asm.tree.LookupSwitchInsnNode lookup) {
            targets.addAll(lookup.labels);
            targets.add(lookup.dflt);
        }
        return targets;
    }

    private static boolean fallsThrough(LabelNode head) {
        AbstractInsnNode node = head.getPrevious();
        while (node.getOpcode() < 0) {
            node = node.getPrevious();
        }
        int opcode = node.getOpcode();
        return opcode != Opcodes.ATHROW && (opcode < Opcodes.GOTO || opcode > Opcodes.RETURN);
    }

    private static @Nullable FrameNode frameAt(LabelNode label) {
        AbstractInsnNode node = label;
        while (node != null && node.getOpcode() < 0 && !(node instanceof FrameNode)) {
            node = node.getNext();
        }
        return node instanceof FrameNode frame ? frame : null;
    }

    static Object localAt(FrameNode frame, int slot) {
        int next = 0;
        for (Object local : frame.local) {
            next += Code.slotsOf(local);
            if (next > slot) {
                return local;
            }
        }
        return Opcodes.TOP;
    }
}
