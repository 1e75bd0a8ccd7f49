package io.github.approvalfsm.redis;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SaidMessage;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Three replicas whose hosts choose the same ids. Unless a test says otherwise, every message arrives at replica 0. */
class CommandRouterTest {
    private static final Seal SEAL = new Seal("s".repeat(32));
    /** As in production. With less, a busy machine makes a replica look silent. */
    private static final Duration PATIENCE = Duration.ofSeconds(1);

    private static final String ALLOWED = "已允许。\nAllowed.";

    // The broker's messages for one command. A roll call and three replies for its id, for its content, and for
    // permits.
    private static final int FIRST_CALL = 0;
    private static final int CALL_FOR_PERMITS = 8;
    private static final int FIRST_COMMAND = 12;

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create().withPatience(Duration.ofSeconds(30));

    private final MemoryBroker broker = new MemoryBroker();
    private final List<Approvals> engines = new ArrayList<>();
    private final List<Inbox<ChatMessage>> inboxes = new ArrayList<>();
    private final List<String> tasks = new CopyOnWriteArrayList<>();
    private int names;

    private record Asked(ApprovalRun run, CompletableFuture<Outcome> outcome, SeenCard card) {}

    @BeforeEach
    void startReplicas() {
        List.of(SEAL, SEAL, SEAL).forEach(this::startReplica);
        kit.routeMessagesTo(inboxes.get(0));
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void aCommandIsDecidedOnceByTheReplicaThatHasItsCode(int owner) {
        List<Asked> asked = List.of(ask(0, "perm-1"), ask(1, "perm-1"), ask(2, "perm-1"));

        assertThat(say("approve " + asked.get(owner).card().code())).isEqualTo(ALLOWED);

        assertThat(asked).filteredOn(it -> it.outcome().isDone()).containsExactly(asked.get(owner));
    }

    @Test
    void aCommandThatTheBrokerRepeatsDoesNothing() {
        Asked asked = ask(1, "perm-1");
        assertThat(responseTo(
                        kit.chat("team").say("bob", "approve " + asked.card().code())))
                .contains("not an approver");
        asked.run().setApprovers(Approvers.of("bob"));

        List.copyOf(broker.sent).forEach(broker::deliver);
        kit.settle();

        assertThat(asked.outcome()).isNotDone();
    }

    @Test
    void aLateCopyUnderANewIdStartsNoTaskOnAnotherReplica() {
        var sentAt = kit.scheduler().now();
        for (int replica = 0; replica < inboxes.size(); replica++) {
            inboxes.get(replica)
                    .accept(ChatMessage.builder("copy-" + replica, "team", Operator.of("alice"), sentAt)
                            .text("deploy")
                            .build());
            kit.advance(Duration.ofSeconds(15));
        }

        assertThat(tasks).hasSize(1);
    }

    @Test
    void aReplicaWithoutAnInboxOfItsOwnStillCounts() {
        engines.add(kit.newEngine());
        var unused = new CommandRouter(engines.get(3), broker, SEAL, PATIENCE);

        assertThat(say("approve " + ask(3, "perm-1").card().code())).isEqualTo(ALLOWED);
    }

    @Test
    void hintsAndOtherCodesAreKnownOnEveryReplica() {
        Asked asked = ask(1, "perm-1");
        Asked local = ask(0, "cleanup");
        local.run().setApprovers(Approvers.of("bob"));

        assertThat(say("yes")).contains("Nothing is decided yet");
        assertThat(responseTo(
                        asked.card().reply("bob", "approve " + local.card().code())))
                .contains("names another");
        assertThat(List.of(asked, local)).noneMatch(it -> it.outcome().isDone());
        asked.run().close();
        assertThat(say("approve " + asked.card().code())).contains("Nothing was decided");
    }

    @Test
    void anOutsiderStaysOneOnTheOwner() {
        Asked asked = ask(1, "perm-1");
        asked.run().setApprovers(Approvers.anyone());

        assertThat(responseTo(kit.deliver(message(
                        Operator.of("guest").asOutsider(),
                        "approve " + asked.card().code()))))
                .contains("not an approver");
    }

    @Test
    void anyOtherMessageStaysWhereItFirstArrived() {
        startReplica(new Seal("x".repeat(32)));
        Asked ofAnotherBot = ask(3, "perm-1");
        ChatMessage task =
                message(Operator.of("alice"), "approve " + ofAnotherBot.card().code());

        inboxes.get(0).accept(task);
        inboxes.get(1).accept(task);
        startReplica(SEAL);
        inboxes.get(4).accept(task);

        assertThat(tasks).containsExactly(task.text());
    }

    @Test
    void aCommandWhoseResponseIsLostIsNotSaidToHaveFailed() {
        Asked asked = ask(1, "perm-1");
        broker.hold(FIRST_COMMAND + 1);
        broker.hold(FIRST_COMMAND + 3);

        assertThat(say("approve " + asked.card().code())).contains("It is unknown whether this counted");
        assertThat(kit.await(asked.outcome()).isApproved()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void whileAReplicaIsSilentTheOthersStillTakeTheirCodes(int owner) {
        Asked asked = ask(owner, "perm-1");
        broker.listen("searches:" + SEAL.groupName(), frozen -> {});

        assertThat(say("approve z9z-9zz")).contains("cannot reach all its servers");
        assertThat(say("approve " + asked.card().code())).isEqualTo(ALLOWED);
    }

    @Test
    void withoutRedisAReplyToAnotherReplicasCardIsNoTask() {
        Asked asked = ask(1, "perm-1");
        IntStream.range(0, 10).forEach(this::fail);

        assertThat(responseTo(asked.card().reply("alice", "同意"))).contains("cannot reach all its servers");
        kit.chat("team").say("alice", "deploy");
        assertThat(tasks).containsExactly("deploy");
    }

    @Test
    void aStopReachesTheSendersRunsOnEveryReplica() {
        List<ApprovalRun> runs = List.of(openForRita(0), openForRita(1), openForRita(2));
        Asked others = ask(1, "perm-1");

        assertThat(responseTo(kit.chat("team").say("rita", "停止"))).contains("Stopped.");

        assertThat(runs).allMatch(run -> run.stoppedBy().isPresent());
        assertThat(others.run().isOpen()).isTrue();
        assertThat(tasks).isEmpty();
    }

    @Test
    void aStopThatRepliesToAnotherReplicasCardLeavesTheSendersOwnRunAlone() {
        ApprovalRun own = openForRita(0);
        Asked asked = ask(1, "perm-1");

        assertThat(responseTo(asked.card().reply("rita", "stop"))).contains("only the requester or an approver");
        assertThat(responseTo(asked.card().reply("alice", "stop"))).contains("Stopped.");

        assertThat(asked.run().stoppedBy()).contains(Operator.of("alice"));
        assertThat(own.isOpen()).isTrue();
    }

    @Test
    void withoutRedisAStopDoesWhatItCanAndSaysThatATaskMayStillRun() {
        ApprovalRun here = openForRita(0);
        ApprovalRun there = openForRita(1);
        fail(CALL_FOR_PERMITS);

        assertThat(responseTo(kit.chat("team").say("rita", "stop"))).contains("may still be running");

        assertThat(here.isOpen()).isFalse();
        assertThat(there.isOpen()).isTrue();
    }

    @Test
    void aLeftCardIsEndedOnlyIfEveryReplicaRespondsAndItsEngineIsNoneOfThem() {
        Asked live = ask(1, "live");
        engines.add(kit.newEngine());
        Asked ofTheDead = ask(3, "dead");
        List<LeftCard> left = LeftCard.in(kit.events().stream().map(AuditEvent::toMap));
        CommandRouter later = new CommandRouter(kit.newEngine(), broker, SEAL, PATIENCE);
        fail(FIRST_CALL);

        assertThat(kit.await(later.endLeftCard(left.get(1)))).isEqualTo(LeftCard.Result.FAILED);
        assertThat(ofTheDead.card().now().hasButtons()).isTrue();
        assertThat(kit.await(later.endLeftCard(left.get(0)))).isEqualTo(LeftCard.Result.LIVE);
        assertThat(kit.await(later.endLeftCard(left.get(1)))).isEqualTo(LeftCard.Result.ENDED);

        assertThat(live.card().now().hasButtons()).isTrue();
        assertThat(ofTheDead.card().now().hasButtons()).isFalse();
    }

    private ApprovalRun openForRita(int replica) {
        Origin origin = Origin.unknown().requestedBy(Operator.of("rita"));
        return engines.get(replica).open("run-" + names++, "team", Approvers.of("alice"), origin);
    }

    private void fail(int number) {
        broker.intercept(number, message -> {
            throw new IllegalStateException("Redis is not connected");
        });
    }

    private void startReplica(Seal seal) {
        Approvals engine = kit.newEngine();
        engines.add(engine);
        inboxes.add(engine.<ChatMessage>inbox(Wording.standard(), message -> tasks.add(message.text()), Runnable::run)
                .amongReplicas(new CommandRouter(engine, broker, seal, PATIENCE)));
    }

    private Asked ask(int replica, String id) {
        return ask(replica, "team", id);
    }

    private Asked ask(int replica, String address, String id) {
        ApprovalRun run = engines.get(replica).open("run-" + names++, address, Approvers.of("alice"));
        CompletableFuture<Outcome> outcome =
                run.ask(ApprovalRequest.builder("bash").id(id).build());
        kit.settle();
        return new Asked(run, outcome, kit.chat("team").card(id));
    }

    private ChatMessage message(Operator sender, String text) {
        return ChatMessage.builder(
                        "message-" + names++, "team", sender, kit.scheduler().now())
                .text(text)
                .build();
    }

    private String say(String text) {
        return responseTo(kit.chat("team").say("alice", text));
    }

    private String responseTo(SaidMessage message) {
        kit.awaitUntil("a reply", () -> !message.replies().isEmpty());
        kit.settle();
        return String.join("\n", message.replies());
    }
}
