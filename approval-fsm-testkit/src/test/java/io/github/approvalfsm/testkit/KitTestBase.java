package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.time.Timeline;
import java.time.Duration;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.extension.RegisterExtension;

/** A kit, and the shortest ways to a run and a request. */
abstract class KitTestBase {
    static final Duration IMPATIENT = Duration.ofMillis(10);

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    static ApprovalRequest request(String id) {
        return ApprovalRequest.builder("bash").id(id).target("make " + id).build();
    }

    static void assertFails(ThrowingCallable call, String... words) {
        assertThatThrownBy(call)
                .isInstanceOf(AssertionError.class)
                .hasMessageContaining(Timeline.HEADING)
                .hasMessageContainingAll(words);
    }

    ApprovalRun open() {
        return open("chat");
    }

    ApprovalRun open(String chat) {
        return kit.approvals().open("run in " + chat, chat, Approvers.of("alice"));
    }

    /** Opens a run whose card shows request 1. */
    ApprovalRun showing() {
        ApprovalRun run = open();
        run.ask(request("1"));
        return run;
    }

    FakeChat chat() {
        return kit.chat("chat");
    }

    Duration elapsed() {
        return Duration.ofNanos(kit.scheduler().nanoTime());
    }
}
