package dev.proviso.threads;

import static org.assertj.core.api.Assertions.assertThat;

import dev.proviso.Exploration;
import dev.proviso.Proviso;
import dev.proviso.Settings;
import dev.proviso.Verdict;

/** What the tests of schedules share. */
final class Programs {
    /** Time is no limit here, so that a slow machine changes no verdict. */
    static final Settings PATIENT = Settings.defaults().seconds(120).executions(20_000);

    private Programs() {}

    static Thread thread(Proviso.Block body) {
        return new Thread(() -> {
            try {
                body.run();
            } catch (RuntimeException | Error e) {
                throw e;
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        });
    }

    static Thread start(Proviso.Block body) {
        Thread thread = thread(body);
        thread.start();
        return thread;
    }

    static void together(Proviso.Block... bodies) throws InterruptedException {
        Thread[] threads = new Thread[bodies.length];
        for (int i = 0; i < bodies.length; i++) {
            threads[i] = start(bodies[i]);
        }
        for (Thread thread : threads) {
            thread.join();
        }
    }

    static void check(boolean condition, String message) {
        if (!condition) {
            throw new AssertionError(message);
        }
    }

    static Exploration assertVerified(Proviso.Block program) {
        Exploration exploration = Proviso.explore(PATIENT, program);
        assertThat(exploration.verdict())
                .as("%s %s", exploration.reasons(), exploration.violations())
                .isEqualTo(Verdict.VERIFIED);
        return exploration;
    }

    /** Also checks that the replay string leads to the same failure. */
    static String violationOf(Proviso.Block program) {
        Exploration exploration = Proviso.explore(PATIENT, program);
        assertThat(exploration.verdict()).as("%s", exploration.reasons()).isEqualTo(Verdict.VIOLATED);
        Exploration replayed =
                Proviso.explore(PATIENT.replay(exploration.violations().get(0).replay()), program);
        assertThat(replayed.verdict()).isEqualTo(Verdict.VIOLATED);
        assertThat(replayed.violations().get(0).name())
                .isEqualTo(exploration.violations().get(0).name());
        return exploration.message();
    }

    static String boundsOf(Proviso.Block program) {
        return boundsOf(PATIENT, program);
    }

    static String boundsOf(Settings settings, Proviso.Block program) {
        Exploration exploration = Proviso.explore(settings, program);
        assertThat(exploration.verdict()).as("%s", exploration.violations()).isEqualTo(Verdict.BOUNDED);
        return String.join("\n", exploration.reasons());
    }
}
