package dev.proviso.usage;

import static dev.proviso.Verdict.VERIFIED;
import static org.assertj.core.api.Assertions.assertThat;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.verify;

import dev.proviso.Proviso;
import dev.proviso.junit.Explore;
import dev.proviso.junit.Stub;
import dev.proviso.usage.WholeLanguageTest.Lock;
import org.junit.jupiter.api.extension.BeforeEachCallback;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.test.context.bean.override.mockito.MockitoBean;
import org.springframework.test.context.junit.jupiter.SpringJUnitConfig;

@SpringJUnitConfig
class SpringTest {
    record Greeting(String text) {}

    @Configuration
    static class Beans {
        @Bean
        Greeting greeting() {
            return new Greeting("hello");
        }
    }

    private static final ThreadLocal<String> BOUND = new ThreadLocal<>();

    @RegisterExtension
    final BeforeEachCallback binding = context -> BOUND.set("a transaction");

    @Autowired
    Greeting greeting;

    @Value("#{6 * 7}")
    int answer = -1;

    @MockitoBean
    Runnable task;

    @Stub
    Lock lock;

    @Explore(expect = VERIFIED)
    void eachExecutionHasWhatOtherExtensionsGave(@Autowired Greeting parameter) {
        Proviso.chooseInt(0, 3);
        assertThat(greeting.text()).isEqualTo("hello");
        assertThat(parameter).isSameAs(greeting);
        assertThat(answer).isEqualTo(42);
        assertThat(BOUND.get()).isEqualTo("a transaction");
        assertThat(Proviso.calls(lock)).isEmpty();
        verify(task, never()).run();
        task.run();
    }
}
