package io.github.approvalfsm.chat.binding;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class FailuresTest {
    @Test
    void keepsClassesAndPlacesButNoMessageEvenOfCausesThatLoop() {
        Exception cause = new ArithmeticException("secret one");
        Exception failure = new IllegalStateException("secret two", cause);
        cause.initCause(failure);
        failure.addSuppressed(new RuntimeException("secret three"));

        StringWriter printed = new StringWriter();
        Failures.withoutMessages(failure).printStackTrace(new PrintWriter(printed));

        assertThat(printed.toString())
                .contains("IllegalStateException", "ArithmeticException", "FailuresTest.java")
                .doesNotContain("secret");
    }
}
