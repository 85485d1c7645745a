package dev.proviso.examples.transactions;

import java.util.function.BooleanSupplier;

/** Imports rows in one transaction, each row in a nested one. */
public class Importer {
    private final TransactionManager tx;

    public Importer(TransactionManager tx) {
        this.tx = tx;
    }

    /** Skips a bad row and commits the rest. */
    public void skippingBadRows(int rows, BooleanSupplier isBad) {
        tx.begin();
        importRows(rows, isBad, false);
        tx.commit();
    }

    /** Dooms the import at a bad row, but then commits it all the same. */
    public void allOrNothing(int rows, BooleanSupplier isBad) {
        tx.begin();
        importRows(rows, isBad, true);
        tx.commit();
    }

    public void repairedAllOrNothing(int rows, BooleanSupplier isBad) {
        tx.begin();
        if (importRows(rows, isBad, true)) {
            tx.commit();
        } else {
            tx.rollback();
        }
    }

    private boolean importRows(int rows, BooleanSupplier isBad, boolean strict) {
        for (int row = 0; row < rows; row++) {
            tx.begin();
            if (!isBad.getAsBoolean()) {
                tx.commit();
            } else if (strict) {
                tx.setRollbackOnly();
                tx.rollback();
                return false;
            } else {
                tx.rollback();
            }
        }
        return true;
    }
}
