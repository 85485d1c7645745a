package dev.proviso.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Checks the real object or Mockito mock in a field, and its client, against a protocol. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.FIELD)
@ExtendWith(ProvisoExtension.class)
public @interface Monitored {
    /** The protocol, when it is not the declared type's own. */
    Class<?> value() default void.class;

    /** False for a borrowed object, which the code under test need not finish with. */
    boolean complete() default true;
}
