package dev.proviso.protocols;

import dev.proviso.annotations.Interface;
import jakarta.persistence.EntityTransaction;

/**
 * The transactions of an {@link EntityManagerProtocol}, each of which must end. One that is marked for rollback, as it is
 * by any failure of its entity manager, cannot commit. A rollback detaches every entity.
 */
@Interface(of = EntityTransaction.class, grammar = """
    import jakarta.persistence.*;
    import dev.proviso.protocols.support.PersistenceContext;

    Use(PersistenceContext context) ->
        ([!context.isClosed()] begin (returns { context.begin(); } Active* Finish | throws PersistenceException))* ;

    Active -> setRollbackOnly { context.markRollbackOnly(); }
            | getRollbackOnly (returns context.isRollbackOnly() | returns true tolerated | returns false ensure (context.hasFailed()) tolerated) ;
    Finish -> commit ( returns ensure (!context.isRollbackOnly()) { context.commit(); }
                     | throws RollbackException { context.rollback(); } )
            | rollback may throw PersistenceException { context.rollback(); } ;

    anytime isActive returns context.isActive() ;

    misuse begin throws IllegalStateException | commit throws IllegalStateException | rollback throws IllegalStateException
         | setRollbackOnly throws IllegalStateException | getRollbackOnly throws IllegalStateException ;
    """)
public interface EntityTransactionProtocol {}
