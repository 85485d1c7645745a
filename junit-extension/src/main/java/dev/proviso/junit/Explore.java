package dev.proviso.junit;

import dev.proviso.Strategy;
import dev.proviso.Verdict;
import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * A test that is run under every sequence of choices. Each execution has a fresh test instance, fresh stubs and mocks,
 * and its own {@code @BeforeEach} and {@code @AfterEach}.
 *
 * <p>A system property or JUnit configuration parameter {@code proviso.<attribute>} overrides each attribute.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
@Test
@ExtendWith(ProvisoExtension.class)
public @interface Explore {
    /** The most executions to run. */
    long executions() default 100_000;

    /** No execution starts after this time. */
    double seconds() default 5;

    /** One execution that takes longer than this has hung. */
    double hangSeconds() default 30;

    Strategy strategy() default Strategy.AUTO;

    long seed() default 0;

    /** Runs only the execution that a failure printed this string for. */
    String replay() default "";

    /** The verdicts with which the test passes. */
    Verdict[] expect() default {Verdict.VERIFIED, Verdict.BOUNDED};

    /** Exception types that may leave the test. Protocols must be complete all the same. */
    Class<? extends Throwable>[] allowing() default {};

    /** The most thrown outcomes in one execution. */
    int faults() default Integer.MAX_VALUE;

    /** The names of the only methods that may throw; with none, any may. */
    String[] failing() default {};

    /** Whether to go on past a violation, and list each distinct one with its name. */
    boolean keepGoing() default false;

    /** The names of known violations, which are reported but do not fail the test. */
    String[] waive() default {};
}
