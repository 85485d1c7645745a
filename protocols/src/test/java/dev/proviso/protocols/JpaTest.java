package dev.proviso.protocols;

import static dev.proviso.junit.assertj.ProvisoAssertions.assertThat;
import static dev.proviso.protocols.Checks.exploring;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.proviso.Driver;
import dev.proviso.Exploration;
import dev.proviso.Proviso;
import jakarta.persistence.Entity;
import jakarta.persistence.EntityManager;
import jakarta.persistence.EntityManagerFactory;
import jakarta.persistence.GeneratedValue;
import jakarta.persistence.Id;
import jakarta.persistence.PersistenceConfiguration;
import jakarta.persistence.PersistenceException;
import org.junit.jupiter.api.Test;

class JpaTest {
    @Entity(name = "Item")
    static class Item {
        @Id
        @GeneratedValue
        Long id;

        String name = "a";
    }

    private static EntityManagerFactory hibernate() {
        return new PersistenceConfiguration("items")
                .managedClass(Item.class)
                .property(PersistenceConfiguration.JDBC_URL, "jdbc:h2:mem:jpa;DB_CLOSE_DELAY=-1")
                .property(PersistenceConfiguration.SCHEMAGEN_DATABASE_ACTION, "drop-and-create")
                // Otherwise Hibernate departs from the specification on purpose.
                .property("hibernate.jpa.compliance", "true")
                .createEntityManagerFactory();
    }

    /** The fault that the next test waives, without Proviso. The specification says that the insert is dropped. */
    @Test
    void hibernateCannotFlushAfterANewEntityIsDetached() {
        try (EntityManagerFactory factory = hibernate();
                EntityManager manager = factory.createEntityManager()) {
            Item item = new Item();
            manager.getTransaction().begin();
            manager.persist(item);
            manager.detach(item);
            assertThatThrownBy(manager::flush).isInstanceOf(org.hibernate.AssertionFailure.class);
            manager.getTransaction().rollback();
        }
    }

    @Test
    void hibernateOtherwiseKeepsTheProtocols() {
        try (EntityManagerFactory factory = hibernate()) {
            Exploration exploration =
                    Proviso.explore(Checks.SETTINGS.waive("EntityManager.flush.AssertionFailure"), () -> {
                        Proviso.samples("entity", new Item(), new Item());
                        Proviso.samples("type", Item.class);
                        Proviso.samples("id", -1L);
                        EntityManager manager = factory.createEntityManager();
                        try {
                            Driver.of(EntityManagerProtocol.class).depth(40).drive(manager);
                        } finally {
                            // A sentence that breaks off must not keep its connection.
                            if (manager.getTransaction().isActive()) {
                                manager.getTransaction().rollback();
                            }
                            if (manager.isOpen()) {
                                manager.close();
                            }
                        }
                    });
            assertThat(exploration).passes();
            assertThat(exploration.notes())
                    .noneMatch(note -> note.matches(
                            "never seen in \\w+: (persist|merge|remove|refresh|flush|commit)\\b.* returns.*"));
        }
    }

    @Test
    void whatOneManagerPersistedIsDetachedForTheNext() {
        exploring(PersistenceException.class, () -> {
                    EntityManagerFactory factory = Proviso.stub(EntityManagerFactoryProtocol.class);
                    Item item = new Item();
                    try (EntityManager first = factory.createEntityManager()) {
                        first.persist(item);
                    }
                    try (EntityManager second = factory.createEntityManager()) {
                        Item copy = second.merge(item);
                        assertThat(copy.name).isEqualTo("a");
                        assertThat(second.contains(copy)).isTrue();
                        second.remove(item);
                    }
                })
                .hasViolationContaining("called remove(", "A real one throws IllegalArgumentException");
    }
}
