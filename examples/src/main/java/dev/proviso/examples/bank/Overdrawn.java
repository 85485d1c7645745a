package dev.proviso.examples.bank;

/** An account has too little in it. */
public class Overdrawn extends Exception {
    private static final long serialVersionUID = 1;
}
