package dev.proviso.internal.search;

import org.jspecify.annotations.Nullable;

/**
 * Why an execution failed.
 *
 * @param kind what went wrong, the same in every execution that fails this way, such as {@code Transactions.commit}
 * @param subject the object that it is about
 * @param site where in the code under test it happened
 * @param closing a last line for the history: what was expected there
 * @param place where the grammar says so
 */
public record Failure(
        String kind,
        String headline,
        @Nullable Object subject,
        @Nullable StackTraceElement site,
        String closing,
        String place,
        @Nullable Throwable cause) {

    static final String HANG = "hang";

    /** The test or its grammar asks for something that cannot be done. */
    public static Failure setup(String headline, @Nullable Throwable cause) {
        return new Failure("setup", headline, null, null, "", "", cause);
    }

    static Failure escaped(Throwable thrown) {
        String type = Sites.simpleName(thrown.getClass().getName());
        String message = thrown.getMessage() == null ? "" : thrown.getMessage().strip();
        String headline = thrown instanceof AssertionError
                ? (message.isEmpty() ? "An assertion failed." : message)
                : type + " left the test" + (message.isEmpty() ? "" : ": " + message)
                        + "\nIf it may, say so: @Explore(allowing = " + type + ".class).";
        StackTraceElement site = Sites.firstOf(thrown.getStackTrace());
        return new Failure(type, headline, null, site, "threw " + type, site == null ? "" : Sites.link(site), thrown);
    }

    /** An exception that ended a thread other than the test's. */
    static Failure ended(String thread, Throwable thrown) {
        Failure escaped = escaped(thrown);
        String message =
                thrown.getMessage() == null ? "" : ": " + thrown.getMessage().strip();
        String headline = escaped.kind + " ended " + thread + message;
        return new Failure(
                escaped.kind, headline, null, escaped.site, thread + " " + escaped.closing, escaped.place, thrown);
    }

    /** What a waiver names. It has no line number, so that it survives edits. */
    String name() {
        return site == null ? kind : kind + "@" + Sites.method(site);
    }

    /** Tells violations apart. */
    String identity() {
        return site == null ? kind : name() + ":" + site.getLineNumber();
    }
}
