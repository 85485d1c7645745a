package dev.proviso.junit;

import dev.proviso.Settings;
import dev.proviso.Strategy;
import dev.proviso.Verdict;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.junit.jupiter.api.extension.ExtensionConfigurationException;
import org.junit.jupiter.api.extension.ExtensionContext;

/** The attributes of one {@link Explore}, each overridden by the configuration parameter of its name. */
final class Configuration {
    private final ExtensionContext context;
    private final Explore explore;

    Configuration(ExtensionContext context, Explore explore) {
        this.context = context;
        this.explore = explore;
    }

    @SuppressWarnings("unchecked")
    Settings settings() {
        Settings settings = Settings.defaults()
                .executions(one("executions", explore.executions(), Configuration::whole))
                .seconds(one("seconds", explore.seconds(), Double::valueOf))
                .hangSeconds(one("hangSeconds", explore.hangSeconds(), Double::valueOf))
                .strategy(one("strategy", explore.strategy(), text -> constant(Strategy.class, text)))
                .seed(one("seed", explore.seed(), Configuration::whole))
                .allowing(many("allowing", explore.allowing(), this::exception).toArray(Class[]::new))
                .faults(one("faults", explore.faults(), Integer::valueOf))
                .failing(many("failing", explore.failing(), text -> text).toArray(String[]::new))
                .keepGoing(one("keepGoing", explore.keepGoing(), Configuration::flag))
                .waive(many("waive", explore.waive(), text -> text).toArray(String[]::new));
        return replay().isEmpty() ? settings : settings.replay(replay());
    }

    String replay() {
        return one("replay", explore.replay(), text -> text);
    }

    List<Verdict> expected() {
        return many("expect", explore.expect(), text -> constant(Verdict.class, text));
    }

    String reportDirectory() {
        return one("reportDirectory", "target/proviso", text -> text);
    }

    private <T> T one(String name, T attribute, Function<String, T> parse) {
        String text = context.getConfigurationParameter("proviso." + name)
                .map(String::strip)
                .orElse("");
        try {
            return text.isEmpty() ? attribute : parse.apply(text);
        } catch (IllegalArgumentException e) {
            String reason =
                    e instanceof NumberFormatException ? "it is not a number of the right kind" : e.getMessage();
            throw new ExtensionConfigurationException(
                    "proviso." + name + " cannot be \"" + text + "\": " + reason + ".", e);
        }
    }

    private <T> List<T> many(String name, T[] attribute, Function<String, T> parse) {
        return one(
                name,
                List.of(attribute),
                text -> Arrays.stream(text.split(","))
                        .map(String::strip)
                        .map(parse)
                        .toList());
    }

    private static long whole(String text) {
        return Long.parseLong(text.replace("_", ""));
    }

    private static boolean flag(String text) {
        if (!text.matches("(?i)true|false")) {
            throw new IllegalArgumentException("it is either true or false");
        }
        return Boolean.parseBoolean(text);
    }

    private static <E extends Enum<E>> E constant(Class<E> type, String text) {
        return Arrays.stream(type.getEnumConstants())
                .filter(constant -> constant.name().equals(text.toUpperCase(Locale.ROOT)))
                .findFirst()
                .orElseThrow(
                        () -> new IllegalArgumentException("it is one of " + Arrays.toString(type.getEnumConstants())));
    }

    private Class<? extends Throwable> exception(String name) {
        try {
            return Class.forName(name, false, context.getRequiredTestClass().getClassLoader())
                    .asSubclass(Throwable.class);
        } catch (ClassNotFoundException | ClassCastException e) {
            throw new IllegalArgumentException(name + " is not the full name of an exception class", e);
        }
    }
}
