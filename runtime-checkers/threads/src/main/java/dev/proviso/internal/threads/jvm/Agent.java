package dev.proviso.internal.threads.jvm;

import java.lang.instrument.Instrumentation;
import net.bytebuddy.agent.ByteBuddyAgent;
import org.jspecify.annotations.Nullable;

/** Gets hold of the JVM's instrumentation: from {@code -javaagent} if the jar was named there, or else by attaching. */
public final class Agent {
    private static volatile @Nullable Instrumentation instrumentation;

    private Agent() {}

    public static void premain(@Nullable String arguments, Instrumentation given) {
        instrumentation = given;
    }

    /** Throws {@link IllegalStateException} if this JVM does not let an agent attach. */
    public static Instrumentation instrumentation() {
        Instrumentation known = instrumentation;
        if (known == null) {
            known = ByteBuddyAgent.install();
            instrumentation = known;
        }
        return known;
    }
}
