package dev.proviso.annotations;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;

/**
 * States how a type may be used. Give either {@link #grammar} or {@link #file}.
 *
 * <p>Production code needs this annotation only while it compiles. It is kept at run time so that a test whose stub
 * was never generated fails, instead of running with no protocol.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target(ElementType.TYPE)
public @interface Interface {
    /** The protocol, inline. */
    String grammar() default "";

    /** A UTF-8 resource that holds the protocol, in the annotated type's package or at the root of the class path. */
    String file() default "";

    /** The type that the protocol describes, when that is not the annotated type. */
    Class<?> of() default void.class;
}
