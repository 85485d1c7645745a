package dev.proviso.internal.session;

import dev.proviso.internal.graph.Rule;
import dev.proviso.internal.values.ValueText;
import dev.proviso.internal.values.Values;
import org.jspecify.annotations.Nullable;

/** Checks the arguments for a protocol's first rule, which the compiler never sees. */
final class StartArguments {
    private StartArguments() {}

    static @Nullable Object[] check(Session session, @Nullable Object[] arguments) {
        Rule start = session.graph.rules[session.graph.roots.aspects()[0]];
        if (arguments.length == 0 && start.parameters().isEmpty()) {
            return arguments;
        }
        Class<?>[] types = session.signatures.startParameters();
        @Nullable Object[] converted = new Object[types.length];
        boolean fit = types.length == arguments.length;
        for (int i = 0; fit && i < types.length; i++) {
            converted[i] = Values.convert(arguments[i], types[i]);
            fit = Values.fits(converted[i], types[i]);
        }
        if (!fit) {
            throw Blame.grammar(
                    session,
                    "starts with " + start.name() + "(" + start.parameters().replace(",", ", ") + "), but was given ("
                            + ValueText.list(arguments) + "). Pass the arguments to Proviso.stub, Proviso.monitor or"
                            + " Driver.drive.",
                    null);
        }
        return converted;
    }
}
