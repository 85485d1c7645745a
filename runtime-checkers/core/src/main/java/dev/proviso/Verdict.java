package dev.proviso;

/** What an exploration has shown. */
public enum Verdict {
    /** Every behaviour was covered, and none fails. */
    VERIFIED,
    /** None failed, but not all were covered; {@link Exploration#reasons} says why. */
    BOUNDED,
    /** One failed; it is shrunk and can be replayed. */
    VIOLATED
}
