import org.jspecify.annotations.NullMarked;

/** An engine on virtual time with fakes, and loopback stand-ins for Feishu and Slack. JUnit is optional. */
@NullMarked
@SuppressWarnings("requires-automatic") // Awaitility has a stable module name, but no descriptor.
module io.github.approvalfsm.testkit {
    requires transitive io.github.approvalfsm;
    requires transitive org.assertj.core;
    requires com.fasterxml.jackson.databind;
    requires java.net.http;
    requires jdk.httpserver;
    requires org.awaitility;
    requires static org.jspecify;
    requires static org.junit.jupiter.api;

    exports io.github.approvalfsm.testkit;
}
