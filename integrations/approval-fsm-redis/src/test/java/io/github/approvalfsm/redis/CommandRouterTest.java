package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.Replicas.Route;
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
import org.junit.jupiter.params.provider.CsvSource;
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
    @ValueSource(strings = {"b-2", "Ｂ－２", "B-2"})
    void aMessageGoesOnceToTheReplicaWhoseRequestItNames(String id) {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        replica("c", "c-3", SEAL);

        assertThat(route(first, "m1", id)).isEqualTo(Route.ELSEWHERE);
        List.copyOf(broker.sent).forEach(broker::deliver);

        assertThat(received).containsExactly("b got event");
    }

    @Test
    void anyOtherMessageStays() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        replica("c", "c-3", SEAL);
        replica("another bot", "d-4", new Seal("x".repeat(32)));

        assertThat(route(first, "m1")).isEqualTo(Route.HERE);
        assertThat(first.route("m2", "another chat", List.of("b-2"), "event")).isCompletedWithValue(Route.HERE);
        assertThat(route(first, "m3", "a-1")).isEqualTo(Route.HERE);
        assertThat(route(first, "m4", "d-4")).isEqualTo(Route.HERE);
        assertThat(received).isEmpty();
    }

    @Test
    void aMessageThatIsDeliveredAgainBelongsToTheReplicaThatHadItFirst() {
        CommandRouter first = replica("a", "a-1", SEAL);
        CommandRouter second = replica("b", "b-2", SEAL);

        assertThat(route(first, "m1")).isEqualTo(Route.HERE);

        assertThat(route(second, "m1")).isEqualTo(Route.ELSEWHERE);
        CommandRouter startedSince = replica("c", "c-3", SEAL);
        assertThat(route(startedSince, "m1")).isEqualTo(Route.ELSEWHERE);
        assertThat(route(second, "m2")).isEqualTo(Route.HERE);
        assertThat(received).isEmpty();
    }

    @Test
    void aReplicaKeepsWhatItWasHandedThoughItsRunHasClosed() {
        CommandRouter first = replica("a", "a-1", SEAL);
        CommandRouter owner = replica("b", "b-2", SEAL);
        assertThat(route(first, "m1", "b-2")).isEqualTo(Route.ELSEWHERE);
        closeRuns();

        assertThat(route(owner, "m1", "b-2")).isEqualTo(Route.HERE);
    }

    @Test
    void anIdInsideALongerOneNamesNoRequest() {
        CommandRouter first = replica("a", "perm-1", SEAL);
        replica("b", "perm-12", SEAL);
        replica("c", "12", SEAL);

        assertThat(route(first, "m1", "perm-12")).isEqualTo(Route.ELSEWHERE);
        assertThat(received).containsExactly("b got event");
    }

    @Test
    void aMessageThatMayStillReachItsOwnerIsNotAlsoHandledHere() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.freezeAt(3);

        assertThat(route(first, "m1", "b-2")).isEqualTo(Route.ELSEWHERE);

        broker.deliver(broker.sent.get(3));
        assertThat(received).containsExactly("b got event");
    }

    @ParameterizedTest
    @ValueSource(strings = {"a-1", "b-2"})
    void whileAReplicaIsSilentNoCommandCounts(String id) {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.listen("searches:" + SEAL.groupName(), frozen -> {});

        assertThat(route(first, "m1", id)).isEqualTo(Route.UNCHECKED);
        assertThat(route(first, "m2")).isEqualTo(Route.HERE);
        assertThat(received).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"a-1, UNCHECKED", "b-2, HERE"})
    void withoutRedisNoCommandCountsAndAnUnknownIdStays(String id, Route expected) {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.intercept(0, search -> {
            throw new IllegalStateException("Redis is not connected");
        });

        assertThat(route(first, "m1", id)).isEqualTo(expected);
    }

    @Test
    void aCommandWhoseOwnerStopsBeforeTheHandoverIsAnsweredHere() {
        CommandRouter first = replica("a", "a-1", SEAL);
        replica("b", "b-2", SEAL);
        broker.intercept(3, handover -> {
            throw new IllegalStateException("it is not subscribed");
        });

        assertThat(route(first, "m1", "b-2")).isEqualTo(Route.UNCHECKED);
    }

    private static Route route(CommandRouter router, String messageId, String... requestIds) {
        return router.route(messageId, "chat", List.of(requestIds), "event")
                .toCompletableFuture()
                .join();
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
