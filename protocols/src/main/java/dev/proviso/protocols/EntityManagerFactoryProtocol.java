package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import jakarta.persistence.EntityManagerFactory;

/**
 * A source of entity managers, each under the {@link EntityManagerProtocol}. What one has persisted is detached for the
 * next. The factory itself need not be closed.
 */
@Interface(of = EntityManagerFactory.class, grammar = """
    import java.util.*;

    state { Set<Object> stored = Collections.newSetFromMap(new IdentityHashMap<>()); }

    Use -> ( createEntityManager() returns new Made(stored)
           | createEntityManager(_) untried returns new Made(stored)
           | createEntityManager(_, _) untried returns new Made(stored)
           | isOpen returns true )*
           (close untried (isOpen returns false)*)? ;
    """)
public interface EntityManagerFactoryProtocol {
    /** An entity manager that knows the entities of its siblings. */
    @Interface(of = jakarta.persistence.EntityManager.class, grammar = """
        extends EntityManagerProtocol ;
        Use(java.util.Set<Object> stored) -> { context.share(stored); } super ;
        """)
    interface Made {}
}
