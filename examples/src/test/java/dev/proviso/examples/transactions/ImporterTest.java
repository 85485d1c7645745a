package dev.proviso.examples.transactions;

import static dev.proviso.Verdict.VERIFIED;
import static dev.proviso.Verdict.VIOLATED;

import dev.proviso.Proviso;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Stub;

class ImporterTest {
    @Explore(expect = VIOLATED)
    void aFlatManagerCannotNest(@Stub(FlatTransactions.class) TransactionManager tx) {
        new Importer(tx).skippingBadRows(3, Proviso::choose);
    }

    @Explore(expect = VERIFIED)
    void aNestingManagerCan(@Stub(NestedTransactions.class) TransactionManager tx) {
        new Importer(tx).skippingBadRows(3, Proviso::choose);
    }

    @Explore(expect = VIOLATED)
    void aDoomedImportIsCommitted(@Stub(RollbackOnlyTransactions.class) TransactionManager tx) {
        new Importer(tx).allOrNothing(3, Proviso::choose);
    }

    @Explore(expect = VERIFIED)
    void theRepairedImportRollsBack(@Stub(RollbackOnlyTransactions.class) TransactionManager tx) {
        new Importer(tx).repairedAllOrNothing(3, Proviso::choose);
    }
}
