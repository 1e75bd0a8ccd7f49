package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.testkit.ApprovalKit;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandRouterTest {
    private static final Seal SEAL = new Seal("s".repeat(32));

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private final MemoryBroker broker = new MemoryBroker();
    private final List<ApprovalRun> runs = new ArrayList<>();
    private final List<String> received = new ArrayList<>();

    @AfterEach
    void closeRuns() {
        runs.forEach(ApprovalRun::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"approve b-2", "允许Ｂ－２。", "Reject B-2 not today"})
    void aMessageGoesOnceToTheReplicaWhoseRequestItNames(String text) {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        replica("c", "c-3", SEAL);

        assertThat(first.forward("chat", text, "event")).isTrue();
        List.copyOf(broker.sent).forEach(broker::deliver);

        assertThat(received).containsExactly("b got event");
    }

    @Test
    void anyOtherMessageStays() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        replica("c", "c-3", SEAL);
        replica("another bot", "d-4", new Seal("x".repeat(32)));

        assertThat(first.forward("chat", "deploy staging", "event")).isFalse();
        assertThat(first.forward("another chat", "approve b-2", "event")).isFalse();
        assertThat(first.forward("chat", "is a-1 like b-2?", "event")).isFalse();
        assertThat(first.forward("chat", "is b-2 like c-3?", "event")).isFalse();
        assertThat(first.forward("chat", "approve d-4", "event")).isFalse();
        assertThat(received).isEmpty();
    }

    @Test
    void aSilentReplicaDoesNotKeepAMessageFromItsOwner() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.listen("searches:" + SEAL.groupName(), frozen -> {});

        assertThat(first.forward("chat", "approve b-2", "event")).isTrue();
        assertThat(received).containsExactly("b got event");
    }

    @Test
    void withoutRedisAMessageStays() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.intercept(0, search -> {
            throw new IllegalStateException("Redis is not connected");
        });

        assertThat(first.forward("chat", "approve b-2", "event")).isFalse();
    }

    private CommandRouter replica(String name, String requestId, Seal seal) {
        Approvals approvals = kit.newEngine();
        ApprovalRun run = approvals.open(name, "chat", Approvers.of("alice"));
        runs.add(run);
        run.ask(ApprovalRequest.builder("bash").id(requestId).build());
        CommandRouter router = new CommandRouter(approvals, broker, seal, Duration.ofMillis(50));
        router.onMessage(event -> received.add(name + " got " + event));
        return router;
    }
}
