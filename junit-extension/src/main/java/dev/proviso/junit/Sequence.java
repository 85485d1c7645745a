package dev.proviso.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * An order of calls across a test's stubs and monitors, each written after its field's or parameter's name, as in {@code
 * (accounts.debit events.publish)*}. It constrains only the methods that it names. On a class, it holds in every test.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.TYPE})
@ExtendWith(ProvisoExtension.class)
public @interface Sequence {
    /** Each is the body of a rule, or a whole grammar. */
    String[] value();
}
