package dev.proviso.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/**
 * Injects a stub, which checks each call against its protocol and chooses the outcome. With Mockito's {@code @Mock} as
 * well, it is a mock whose default answer is the protocol.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER})
@ExtendWith(ProvisoExtension.class)
public @interface Stub {
    /** The protocol, when it is not the declared type's own. */
    Class<?> value() default void.class;

    /** False for a borrowed object, which the code under test need not finish with. */
    boolean complete() default true;
}
