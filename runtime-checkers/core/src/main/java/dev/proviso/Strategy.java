package dev.proviso;

/** The order in which executions are tried. */
public enum Strategy {
    /** The simplest executions first, alternating with random ones once it is plain that the budget will not last. */
    AUTO,
    /** The simplest executions first, and nothing else. With threads: one schedule of each equivalent set. */
    EXHAUSTIVE,
    /**
     * Random executions that depart from the default at up to four uniformly placed choices; threads run by random
     * priorities, which change at such points. Never VERIFIED.
     */
    PCT,
    /** Random executions, for the whole budget. Never VERIFIED. */
    RANDOM
}
