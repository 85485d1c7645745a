package dev.proviso.examples.bank;

import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.mockito.Mockito.doThrow;
import static org.mockito.Mockito.inOrder;
import static org.mockito.Mockito.verify;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.mockito.InOrder;
import org.mockito.InjectMocks;
import org.mockito.Mock;
import org.mockito.junit.jupiter.MockitoExtension;

/** These pass, and cover every line of the bank. They check only the paths that their author thought of. */
@ExtendWith(MockitoExtension.class)
class BankMockitoTest {
    @Mock
    Transactions tx;

    @Mock
    Accounts accounts;

    @InjectMocks
    Bank bank;

    @Test
    void transferCommits() throws Overdrawn {
        bank.transfer("a", "b", 10);

        InOrder order = inOrder(tx, accounts);
        order.verify(tx).begin();
        order.verify(accounts).debit("a", 10);
        order.verify(accounts).credit("b", 10);
        order.verify(tx).commit();
    }

    @Test
    void failedTransferRollsBack() {
        doThrow(new IllegalStateException("closed")).when(accounts).credit("b", 10);

        assertThrows(IllegalStateException.class, () -> bank.transfer("a", "b", 10));

        verify(tx).rollback();
    }
}
