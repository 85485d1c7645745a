package dev.proviso.usage;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.usage.Explorations.PATIENT;
import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Violation;
import dev.proviso.usage.WholeLanguageTest.Lock;
import org.junit.jupiter.api.Test;

/** Going on past a violation, and waiving those that are known. */
class LegacyCodeTest {
    private static void leak(Lock lock) {
        lock.acquire();
    }

    private static void alsoLeak(Lock lock) {
        lock.acquire();
    }

    private static void releaseFirst(Lock lock) {
        lock.release();
    }

    private static void legacy() {
        Proviso.chooseInt(0, 3);
        Lock lock = Proviso.stub(Lock.class);
        switch (Proviso.chooseInt(0, 2)) {
            case 1 -> {
                leak(lock);
                alsoLeak(Proviso.stub(Lock.class));
            }
            case 2 -> releaseFirst(lock);
            default -> {}
        }
    }

    private static final String LEAK = "Lock.unfinished@LegacyCodeTest.leak";
    private static final String ALSO = "Lock.unfinished@LegacyCodeTest.alsoLeak";
    private static final String RELEASE = "Lock.release@LegacyCodeTest.releaseFirst";

    @Test
    void eachDistinctViolationIsListedOnce() {
        Exploration exploration = Proviso.explore(PATIENT.keepGoing(true), LegacyCodeTest::legacy);
        assertThat(exploration).hasExecutions(12).hasViolationContaining("3 distinct violations", "for waive: " + LEAK);
        assertThat(exploration.violations()).map(Violation::name).containsExactly(LEAK, ALSO, RELEASE);
    }

    @Test
    void aWaiverHidesNoOtherViolationOfTheSameExecution() {
        Exploration exploration = Proviso.explore(PATIENT.waive(LEAK, RELEASE), LegacyCodeTest::legacy);
        assertThat(exploration.violations()).map(Violation::name).containsExactly(ALSO);
    }

    @Test
    void aTestWithWaivedViolationsPassesButIsNotVerified() {
        Exploration exploration =
                Proviso.explore(PATIENT.waive(LEAK, ALSO, RELEASE, "Gone@Old.code"), LegacyCodeTest::legacy);
        assertThat(exploration).hasReasonContaining("the waived violation " + LEAK);
        assertThat(exploration.waived()).hasSize(3);
        assertThat(exploration.notes()).containsExactly("the waived violation Gone@Old.code did not occur");
    }
}
