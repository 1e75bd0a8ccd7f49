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
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Three replicas whose hosts choose the same ids. Unless a test says otherwise, every message arrives at replica 0. */
class CommandRouterTest {
    private static final Seal SEAL = new Seal("s".repeat(32));
    private static final Duration PATIENCE = Duration.ofMillis(50);
    private static final String ALLOWED = "已允许。\nAllowed.";

    // The broker's messages for one command: a search and three findings, the same for copies, and the handover.
    private static final int SEARCH = 0;
    private static final int HANDOVER = 8;

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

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
    @CsvSource({"0, b-2", "1, b-2", "1, Ｂ－２", "2, B-2"})
    void aCommandIsDecidedOnceByTheReplicaThatHasItsRequest(int owner, String id) {
        ask(0, "b-22");
        ask(owner, "b-2");

        SaidMessage command = kit.chat("team").say("alice", "approve " + id);
        List.copyOf(broker.sent).forEach(broker::deliver);

        assertThat(responseTo(command)).isEqualTo(ALLOWED);
    }

    @ParameterizedTest
    @CsvSource({"0, 1", "1, 2", "1, 1"})
    void anIdThatWaitsTwiceDecidesNothingButAReplyToOneCardDoes(int one, int another) {
        Asked meant = ask(one, "perm-1");
        Asked twin = ask(another, "perm-1");

        assertThat(say("approve perm-1")).contains("several runs");
        assertThat(responseTo(meant.card().reply("alice", "拒绝，先备份"))).contains("Rejected.");
        assertThat(kit.await(meant.outcome()).comment()).isEqualTo("先备份");
        assertThat(twin.outcome()).isNotDone();
    }

    @ParameterizedTest
    @CsvSource({"0, 1, perm-1", "1, 0, PERM-1", "1, 2, Perm-1"})
    void anIdThatAnotherReplicaHasUsedIsFreeOnlyAfterTenMinutes(int waits, int closes, String id) {
        ask(closes, id).run().close();
        kit.advance(Duration.ofMinutes(9));
        ask(waits, "perm-1");

        assertThat(say("approve perm-1")).contains("several runs");
        kit.advance(Duration.ofMinutes(1));
        assertThat(say("approve perm-1")).isEqualTo(ALLOWED);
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
        ask(0, "perm-1");
        ask(3, "perm-1");

        assertThat(say("approve perm-1")).contains("several runs");
    }

    @Test
    void aSecondCardOnAnotherReplicaKeepsAThreadFromMeaningItsFirst() {
        Asked root = ask(0, "perm-1");
        SaidMessage task = root.card().replyInThread("dave", "also clean up");
        ask(1, task.id(), "perm-2");

        assertThat(responseTo(task.replyInThread("alice", "同意"))).contains("Nothing is decided yet");
        assertThat(root.outcome()).isNotDone();
    }

    @Test
    void hintsOutcomesAndOtherIdsAreKnownOnEveryReplica() {
        Asked asked = ask(1, "perm-1");
        ask(2, "cleanup");

        assertThat(say("yes")).contains("Nothing is decided yet");
        assertThat(responseTo(asked.card().reply("alice", "reject cleanup"))).contains("names another");
        asked.run().close();
        assertThat(say("approve perm-1")).contains("already ended");
    }

    @Test
    void anOutsiderStaysOneOnTheOwner() {
        Asked asked = ask(1, "perm-1");
        asked.run().setApprovers(Approvers.anyone());

        assertThat(responseTo(kit.deliver(message(Operator.of("guest").asOutsider(), "approve perm-1"))))
                .contains("not an approver");
    }

    @Test
    void anyOtherMessageStaysWhereItFirstArrived() {
        startReplica(new Seal("x".repeat(32)));
        ask(3, "of-another-bot");
        ChatMessage task = message(Operator.of("alice"), "approve of-another-bot");

        inboxes.get(0).accept(task);
        inboxes.get(1).accept(task);
        startReplica(SEAL);
        inboxes.get(4).accept(task);

        assertThat(tasks).containsExactly("approve of-another-bot");
    }

    @Test
    void aCommandThatMayStillReachItsOwnerIsNotAlsoRefusedHere() {
        ask(1, "perm-1");
        broker.freezeAt(HANDOVER);

        SaidMessage command = kit.chat("team").say("alice", "approve perm-1");
        broker.deliver(broker.sent.get(HANDOVER));

        assertThat(responseTo(command)).isEqualTo(ALLOWED);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1})
    void whileAReplicaIsSilentOnlyAReplyToACardCounts(int owner) {
        Asked asked = ask(owner, "perm-1");
        broker.listen("searches:" + SEAL.groupName(), frozen -> {});

        assertThat(say("approve perm-1")).contains("cannot check");
        assertThat(responseTo(asked.card().replyInThread("alice", "同意"))).contains("cannot check");
        assertThat(asked.outcome()).isNotDone();
        assertThat(responseTo(asked.card().reply("alice", "同意"))).isEqualTo(ALLOWED);
    }

    @Test
    void withoutRedisAReplyToAnotherReplicasCardIsNoTask() {
        Asked asked = ask(1, "perm-1");
        List.of(SEARCH, SEARCH + 1).forEach(this::fail);

        assertThat(responseTo(asked.card().reply("alice", "同意"))).contains("cannot check");
        kit.chat("team").say("alice", "deploy");
        assertThat(tasks).containsExactly("deploy");
    }

    @Test
    void aCommandWhoseOwnerStopsBeforeTheHandoverIsRefusedHere() {
        ask(1, "perm-1");
        fail(HANDOVER);

        assertThat(say("approve perm-1")).contains("cannot check");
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
        fail(SEARCH);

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
        fail(SEARCH);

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
        return new Asked(run, outcome, kit.chat("team").awaitPending(id));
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
