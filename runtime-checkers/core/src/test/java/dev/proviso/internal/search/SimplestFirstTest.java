package dev.proviso.internal.search;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.Set;
import org.junit.jupiter.api.Test;

class SimplestFirstTest {
    @Test
    void staysExhaustiveWhenItsFrontierIsFull() {
        Findings findings = new Findings();
        SimplestFirst plan = new SimplestFirst(findings, 60);
        Set<Long> seen = new HashSet<>();
        int executions = 0;
        for (Chooser chooser = plan.next(); chooser != null; chooser = plan.next()) {
            Trail trail = new Trail();
            long number = 0;
            for (int arity : new int[] {3, 20, 2, 5, 2}) {
                long value = chooser.choose(trail, arity, null, -1);
                trail.add(value, arity, Trail.UNLABELLED);
                number = number * arity + value;
            }
            plan.finished(trail);
            seen.add(number);
            executions++;
        }
        assertThat(seen).hasSize(1200).hasSize(executions);
        assertThat(plan.uncovered()).isNull();
        assertThat(findings.gaps()).isEmpty();
    }
}
