package dev.proviso;

import com.grack.nanojson.JsonStringWriter;
import com.grack.nanojson.JsonWriter;
import dev.proviso.internal.search.Result;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** The result of exploring a piece of code. */
public final class Exploration {
    private static final int REPORT_VERSION = 1;

    private final Result result;

    Exploration(Result result) {
        this.result = result;
    }

    public Verdict verdict() {
        if (!result.violations().isEmpty()) {
            return Verdict.VIOLATED;
        }
        return result.gaps().isEmpty() ? Verdict.VERIFIED : Verdict.BOUNDED;
    }

    /** The executions of the search. Reruns that shrink, describe or confirm are not counted. */
    public long executions() {
        return result.executions();
    }

    public long millis() {
        return result.millis();
    }

    /** At most one, unless the search was told to keep going. */
    public List<Violation> violations() {
        return violationsOf(result.violations());
    }

    public List<Violation> waived() {
        return violationsOf(result.waived());
    }

    /** Every violation in full; empty if there is none. */
    public String message() {
        List<Violation> all = violations();
        String messages = all.stream().map(Violation::message).collect(Collectors.joining("\n\n---\n\n"));
        return all.size() > 1 ? all.size() + " distinct violations:\n\n" + messages : messages;
    }

    /** The replay string of the first violation; empty if there is none. */
    public String replay() {
        return result.violations().isEmpty() ? "" : result.violations().get(0).replay();
    }

    /** Why not every behaviour was covered. */
    public List<String> reasons() {
        return result.gaps();
    }

    /** The limits that the test stated, which are part of what is verified. */
    public List<String> limits() {
        return result.limits();
    }

    /** Productions not reached, outcomes never seen, and calls that the grammar does not name. */
    public List<String> notes() {
        return result.notes();
    }

    /** How many executions an assumption dropped. */
    public long discarded() {
        return result.discarded();
    }

    /** The exception of the last JUnit assumption that failed. */
    public Optional<Throwable> failedAssumption() {
        return Optional.ofNullable(result.assumption());
    }

    /** The report that the JUnit extension writes for each test. */
    public String toJson() {
        JsonStringWriter json = JsonWriter.indent("  ")
                .string()
                .object()
                .value("version", REPORT_VERSION)
                .value("verdict", verdict().name())
                .value("executions", executions())
                .value("millis", millis());
        if (verdict() == Verdict.VIOLATED) {
            json.value("message", message()).value("replay", replay());
        }
        json.array("reasons", reasons()).array("limits", limits()).array("notes", notes());
        write(json, "violations", violations());
        write(json, "waived", waived());
        return json.end().done() + "\n";
    }

    private static void write(JsonStringWriter json, String key, List<Violation> violations) {
        json.array(key);
        for (Violation violation : violations) {
            json.object()
                    .value("name", violation.name())
                    .value("message", violation.message())
                    .value("replay", violation.replay())
                    .end();
        }
        json.end();
    }

    private static List<Violation> violationsOf(List<Result.Found> found) {
        return found.stream()
                .map(each -> new Violation(each.name(), each.message(), each.replay(), each.cause()))
                .toList();
    }

    /** One line: the verdict, its cost, and its limits or first reason. */
    @Override
    public String toString() {
        StringBuilder line =
                new StringBuilder().append(verdict()).append(" in ").append(executions());
        line.append(executions() == 1 ? " execution, " : " executions, ")
                .append(millis())
                .append(" ms");
        if (!limits().isEmpty()) {
            line.append(" (").append(String.join("; ", limits())).append(')');
        }
        if (verdict() == Verdict.BOUNDED) {
            line.append(": ").append(reasons().get(0));
            if (reasons().size() > 1) {
                line.append(", and ").append(reasons().size() - 1).append(" more in the report");
            }
        }
        return line.toString();
    }
}
