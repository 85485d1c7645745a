package dev.proviso.internal.search;

/** What each execution runs. */
public interface Body {
    void run() throws Throwable;
}
