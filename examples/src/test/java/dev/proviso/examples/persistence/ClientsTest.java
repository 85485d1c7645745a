package dev.proviso.examples.persistence;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;

import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Settings;
import dev.proviso.protocols.EntityManagerProtocol;
import jakarta.persistence.EntityManager;
import jakarta.persistence.PersistenceException;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Each client against every failure of the entity manager, with one and five objects and iterations. */
class ClientsTest {
    @ParameterizedTest
    @CsvSource({"1, 1", "1, 5", "5, 1", "5, 5"})
    void persistingWhatIsDetached(int objects, int iterations) {
        assertThat(explore(Clients::repriceByPersisting, objects, iterations))
                .hasViolationContaining("called persist(", "EntityExistsException");
        assertThat(explore(Clients::repriceByMerging, objects, iterations)).isVerified();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 5", "5, 1", "5, 5"})
    void removingWhatIsDetached(int objects, int iterations) {
        assertThat(explore(Clients::deleteTheOriginals, objects, iterations))
                .hasViolationContaining("called remove(", "IllegalArgumentException");
        assertThat(explore(Clients::deleteTheMergedCopies, objects, iterations)).isVerified();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 5", "5, 1", "5, 5"})
    void flushingWithNoTransaction(int objects, int iterations) {
        assertThat(explore(Clients::flushAfterCommitting, objects, iterations))
                .hasViolationContaining("called flush()", "TransactionRequiredException");
        assertThat(explore(Clients::flushBeforeCommitting, objects, iterations)).isVerified();
    }

    @ParameterizedTest
    @CsvSource({"1, 1", "1, 5", "5, 1", "5, 5"})
    void rollingBackTwice(int objects, int iterations) {
        assertThat(explore(Clients::rollBackWhateverFailed, objects, iterations))
                .hasViolationContaining("called rollback()", "threw RollbackException");
        assertThat(explore(Clients::rollBackIfActive, objects, iterations)).isVerified();
    }

    private static Exploration explore(BiConsumer<EntityManager, List<Item>> client, int objects, int iterations) {
        Exploration exploration = Proviso.explore(Settings.defaults().allowing(PersistenceException.class), () -> {
            try (EntityManager manager = Proviso.stub(EntityManagerProtocol.class)) {
                for (int i = 0; i < iterations; i++) {
                    client.accept(
                            manager, Stream.generate(Item::new).limit(objects).toList());
                }
            }
        });
        System.out.println(objects + " objects, " + iterations + " iterations: " + exploration);
        return exploration;
    }
}
