package dev.proviso.junit;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import org.junit.jupiter.api.extension.ExtendWith;

/** Injects a {@link dev.proviso.Driver}. Its type argument is the subject, and by default the protocol too. */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.FIELD, ElementType.PARAMETER})
@ExtendWith(ProvisoExtension.class)
public @interface Drive {
    /** The protocol, when it is not the subject's own. */
    Class<?> value() default void.class;
}
