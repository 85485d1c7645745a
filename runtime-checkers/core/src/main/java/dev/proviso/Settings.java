package dev.proviso;

import dev.proviso.internal.search.Options;
import dev.proviso.internal.search.ReplayString;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** How {@link Proviso#explore(Settings, Proviso.Block)} searches: the attributes of {@code @Explore}. Immutable. */
public final class Settings {
    private static final Settings DEFAULTS = new Settings(new Options());

    final Options options;

    private Settings(Options options) {
        this.options = options;
    }

    public static Settings defaults() {
        return DEFAULTS;
    }

    /** The most executions to run; 100,000 by default. */
    public Settings executions(long executions) {
        require(executions > 0, "executions must be positive, not " + executions);
        return with(copy -> copy.executions = executions);
    }

    /** No execution starts after this time; 5 by default. */
    public Settings seconds(double seconds) {
        require(seconds > 0, "seconds must be positive, not " + seconds);
        return with(copy -> copy.seconds = seconds);
    }

    /** One execution that takes longer than this has hung; 30 by default. */
    public Settings hangSeconds(double seconds) {
        require(seconds > 0, "hangSeconds must be positive, not " + seconds);
        return with(copy -> copy.hangSeconds = seconds);
    }

    public Settings strategy(Strategy strategy) {
        return with(copy -> copy.order = Options.Order.valueOf(strategy.name()));
    }

    public Settings seed(long seed) {
        return with(copy -> copy.seed = seed);
    }

    /** Runs only the execution that a failure printed this string for. */
    public Settings replay(String replay) {
        ReplayString.decode(replay);
        return with(copy -> copy.replay = replay);
    }

    /** Exception types that may leave the explored code. */
    @SafeVarargs
    public final Settings allowing(Class<? extends Throwable>... types) {
        List<Class<? extends Throwable>> allowed = new ArrayList<>();
        for (Class<? extends Throwable> type : types) {
            allowed.add(type);
        }
        return with(copy -> copy.allowing = allowed);
    }

    /** The most thrown outcomes in one execution. */
    public Settings faults(int faults) {
        require(faults >= 0, "faults must not be negative, but is " + faults);
        return with(copy -> copy.faults = faults);
    }

    /** The names of the only methods that may throw. */
    public Settings failing(String... methods) {
        return with(copy -> copy.failing = List.of(methods));
    }

    /** Whether to go on past a violation, and list each distinct one. */
    public Settings keepGoing(boolean keepGoing) {
        return with(copy -> copy.keepGoing = keepGoing);
    }

    /** The names of known violations, which are reported but do not fail. */
    public Settings waive(String... names) {
        return with(copy -> copy.waive = List.of(names));
    }

    /** Whether to run on the calling thread, with its thread locals. An endless loop then cannot be left behind. */
    public Settings onCallingThread(boolean onCallingThread) {
        return with(copy -> copy.onCallingThread = onCallingThread);
    }

    /** Receives a line now and then while a search runs long. */
    public Settings progress(Consumer<String> progress) {
        return with(copy -> copy.progress = progress);
    }

    /** What a failure prints before its replay string, such as the command that takes it. */
    public Settings replayHint(String hint) {
        return with(copy -> copy.replayHint = hint);
    }

    private Settings with(Consumer<Options> change) {
        Options copy = options.clone();
        change.accept(copy);
        return new Settings(copy);
    }

    private static void require(boolean condition, String message) {
        if (!condition) {
            throw new IllegalArgumentException(message);
        }
    }
}
