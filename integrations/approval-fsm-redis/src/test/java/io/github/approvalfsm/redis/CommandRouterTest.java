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

        assertThat(first.forward("m1", "chat", text, "event")).isTrue();
        List.copyOf(broker.sent).forEach(broker::deliver);

        assertThat(received).containsExactly("b got event");
    }

    @Test
    void anyOtherMessageStays() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        replica("c", "c-3", SEAL);
        replica("another bot", "d-4", new Seal("x".repeat(32)));

        assertThat(first.forward("m1", "chat", "deploy staging", "event")).isFalse();
        assertThat(first.forward("m2", "another chat", "approve b-2", "event")).isFalse();
        assertThat(first.forward("m3", "chat", "is a-1 like b-2?", "event")).isFalse();
        assertThat(first.forward("m4", "chat", "is b-2 like c-3?", "event")).isFalse();
        assertThat(first.forward("m5", "chat", "approve d-4", "event")).isFalse();
        assertThat(received).isEmpty();
    }

    @Test
    void aMessageThatIsDeliveredAgainBelongsToTheReplicaThatHadItFirst() {
        CommandRouter first = replica("a", "a-1", SEAL);
        CommandRouter second = replica("b", "b-2", SEAL);

        assertThat(first.forward("m1", "chat", "deploy", "event")).isFalse();

        assertThat(second.forward("m1", "chat", "deploy", "event")).isTrue();
        CommandRouter startedSince = replica("c", "c-3", SEAL);
        assertThat(startedSince.forward("m1", "chat", "deploy", "event")).isTrue();
        assertThat(second.forward("m2", "chat", "deploy", "event")).isFalse();
        assertThat(received).isEmpty();
    }

    @Test
    void aReplicaKeepsWhatItWasHandedThoughItsRunHasClosed() {
        CommandRouter first = replica("a", "a-1", SEAL);
        CommandRouter owner = replica("b", "b-2", SEAL);
        assertThat(first.forward("m1", "chat", "what is b-2?", "event")).isTrue();
        closeRuns();

        assertThat(owner.forward("m1", "chat", "what is b-2?", "event")).isFalse();
    }

    @Test
    void anIdInsideALongerOneNamesNoRequest() {
        CommandRouter first = replica("a", "perm-1", SEAL);
        replica("b", "perm-12", SEAL);
        replica("c", "12", SEAL);

        assertThat(first.forward("m1", "chat", "approve perm-12", "event")).isTrue();
        assertThat(received).containsExactly("b got event");
    }

    @Test
    void aMessageThatMayStillReachItsOwnerIsNotAlsoHandledHere() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.freezeAt(3);

        assertThat(first.forward("m1", "chat", "approve b-2", "event")).isTrue();

        broker.deliver(broker.sent.get(3));
        assertThat(received).containsExactly("b got event");
    }

    @Test
    void aSilentReplicaDoesNotKeepAMessageFromItsOwner() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.listen("searches:" + SEAL.groupName(), frozen -> {});

        assertThat(first.forward("m1", "chat", "approve b-2", "event")).isTrue();
        assertThat(received).containsExactly("b got event");
    }

    @Test
    void withoutRedisAMessageStays() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.intercept(0, search -> {
            throw new IllegalStateException("Redis is not connected");
        });

        assertThat(first.forward("m1", "chat", "approve b-2", "event")).isFalse();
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
