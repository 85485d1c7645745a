package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import jakarta.persistence.EntityManager;

/**
 * An application-managed entity manager, which must be closed, and the life cycle of each entity that passes through it.
 * An entity that it has not seen may have come from a query or a cascade, and is given the benefit of the doubt. A driver
 * uses the samples named {@code entity}, and finds by those named {@code type} and {@code id}; the test gives them.
 */
@Interface(of = EntityManager.class, grammar = """
    import jakarta.persistence.*;
    import dev.proviso.protocols.support.PersistenceContext;

    state {
        PersistenceContext context = new PersistenceContext();
        EntityTransaction transaction;
    }

    Use -> (Change | Merge | Load | Look | other untried)*
           ([!context.isActive()] close | [context.isActive()] close untried) { context.close(); } ;

    Change -> persist(Object entity where (entity != null && !context.isDetached(entity)) try {})
                  (returns { context.manage(entity); } | throws PersistenceException { context.fail(); })
            | remove(Object entity where (entity != null && !context.isDetached(entity)) try {})
                  ( returns { context.remove(entity); } | throws PersistenceException { context.fail(); }
                  | throws IllegalArgumentException tolerated { context.fail(); } )
            | refresh(Object entity where (context.mayBeManaged(entity)) try {})
                  (returns | throws PersistenceException { context.fail(); } | throws IllegalArgumentException tolerated { context.fail(); })
            | [context.isActive()] lock(Object entity where (context.mayBeManaged(entity)), _) untried
                  (returns | throws PersistenceException { context.fail(); })
            | detach(Object entity where (entity != null) try {}) { context.detach(entity); }
            | clear { context.detachAll(); }
            | [context.isActive()] flush (returns { context.flush(); } | throws PersistenceException { context.fail(); }) ;

    Merge  -> merge(Object entity where (context.isManaged(entity)) try {}) returns entity
            | [isStub()] merge(Object entity where (context.needsCopy(entity))) returns Object copy in {context.copyOf(entity)}
                  { context.merge(entity, copy); }
            | [!isStub()] merge(Object entity where (context.needsCopy(entity)) try {}) returns Object copy where (copy != null)
                  { context.merge(entity, copy); }
            | merge(Object entity where (entity != null && !context.isRemoved(entity)) try {})
                  (throws PersistenceException | throws IllegalArgumentException tolerated) { context.fail(); } ;

    Load   -> find(Class<?> type try {}, Object id try {})
                  (returns Object found where (found != null) { context.manage(found); } | returns null | throws PersistenceException { context.fail(); })
            | getReference untried (returns Object found where (found != null) { context.manage(found); } | throws PersistenceException { context.fail(); }) ;

    Look   -> contains(Object entity where (entity != null) try {})
                  (returns context.isManaged(entity) | returns boolean managed ensure (context.isInDoubt(entity)) tolerated) ;

    anytime isOpen returns (!context.isClosed())
          | [transaction == null] getTransaction returns new EntityTransactionProtocol(context) as made { transaction = made; }
          | [transaction != null] getTransaction returns transaction
          | getProperties untried ;

    misuse [context.isClosed()] ( persist(Object entity try {}) throws IllegalStateException | flush throws IllegalStateException
                    | clear throws IllegalStateException | contains(Object entity try {}) throws IllegalStateException )
         | [!context.isClosed()] ( flush throws TransactionRequiredException
                     | persist(Object entity) untried throws EntityExistsException
                     | remove(Object entity) untried throws IllegalArgumentException
                     | refresh(Object entity try {}) throws IllegalArgumentException, EntityNotFoundException
                     | merge(Object entity) untried throws IllegalArgumentException ) ;
    """)
public interface EntityManagerProtocol {}
