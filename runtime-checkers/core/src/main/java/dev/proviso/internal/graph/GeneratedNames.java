package dev.proviso.internal.graph;

/** The names under which the processor generates classes and the runtime looks for them. */
public final class GeneratedNames {
    private GeneratedNames() {}

    /** Beside the type, so that it sees what is package-private. */
    public static String beside(String binaryName) {
        int dot = binaryName.lastIndexOf('.') + 1;
        return binaryName.substring(0, dot) + "Proviso_"
                + binaryName.substring(dot).replace('$', '_');
    }

    /** For a type in a package that belongs to the JDK or another named module. */
    public static String apart(String binaryName) {
        return "dev.proviso.generated." + beside(binaryName);
    }

    /** The name whose {@link #beside} class holds the sequences of a test class, or of one of its methods. */
    public static String sequence(String testClass, String method, int index) {
        return testClass + "$" + method + "$Sequence" + index;
    }
}
