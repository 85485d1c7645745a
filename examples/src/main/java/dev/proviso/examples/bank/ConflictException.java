package dev.proviso.examples.bank;

/** Another transaction changed the same data first. */
public class ConflictException extends RuntimeException {
    private static final long serialVersionUID = 1;
}
