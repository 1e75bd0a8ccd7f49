package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.FakeChat;
import io.github.approvalfsm.testkit.SaidMessage;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class StopTest extends InboxStory {
    private static final String STOPPED = "Stopped.";
    private static final String NOTHING = "Nothing was running";
    private static final Operator RITA = Operator.of("rita");

    private int runs;

    private ApprovalRun openForRita(String address) {
        return kit.approvals()
                .open(
                        "task-" + runs++,
                        address,
                        Approvers.of("alice"),
                        Origin.unknown().requestedBy(RITA));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "stop",
                " STOP!! ",
                "Stop.",
                "stop...",
                "ｓｔｏｐ！",
                "/stop",
                "stop please",
                "Please stop",
                "stop stop stop",
                "停止",
                "停止。",
                "停止吧",
                "请停止",
                "停止，谢谢"
            })
    void stopsAsPeopleTypeIt(String text) {
        ApprovalRun run = openForRita("team");

        assertThat(responseTo(team().say("rita", text))).contains(STOPPED).doesNotContain("task");
        assertThat(run.stoppedBy()).contains(RITA);
    }

    @ParameterizedTest
    @ValueSource(strings = {"stop nginx", "stop it", "stop?", "don't stop", "stopped", "停止服务", "停止吗", "`stop`", "不要停止"})
    void anythingMoreIsATask(String text) {
        ApprovalRun run = openForRita("team");

        assertThat(responseTo(team().say("rita", text))).isEqualTo("task");
        assertThat(run.isOpen()).isTrue();
    }

    @Test
    void theCardNamesWhoStoppedItAndTheGatewayHearsEveryRejectionThoughTheHostClosesTheRun() {
        kit.withGateway();
        Asked shown = ask(openForRita("team"), "1");
        CompletableFuture<Outcome> queued = shown.run().ask(request("2"));
        kit.gateway().down();

        team().say("rita", "stop");
        shown.run().close();
        kit.advance(Duration.ofSeconds(1));
        kit.gateway().up();

        kit.assertThat(kit.await(queued))
                .hasKind(Outcome.Kind.CANCELLED)
                .hasCause(Cause.STOPPED)
                .wasDecidedBy("rita");
        assertThat(kit.await(shown.outcome()).messageForModel()).startsWith("A person stopped this task");
        assertThat(((CardView.Finished) team().awaitFinished("1").view().face()).by())
                .containsExactly("rita");
        assertThat(List.of(kit.gateway().awaitApplied("1"), kit.gateway().awaitApplied("2")))
                .allMatch(sent -> sent.decision() == Decision.REJECT && sent.cause() == Cause.STOPPED);
        assertThat(kit.awaitEvent(AuditEvent.Stopped.class).toMap()).containsEntry("operator", List.of("rita"));
        assertThat(shown.card().approve("alice").isAccepted()).isFalse();
        assertThat(shown.run().stop(Operator.of("alice"))).isFalse();
        assertThat(shown.run().stoppedBy()).contains(RITA);
    }

    @Test
    void atTheStartOfAConversationItStopsTheSendersOwnRunsInThatChat() {
        List<ApprovalRun> own = List.of(
                openForRita("team"),
                openForRita(team().sayInNewThread("rita", "deploy").id()));
        List<ApprovalRun> others = List.of(openForRita("elsewhere"), open("team"));

        assertThat(say("stop")).contains(NOTHING);
        assertThat(responseTo(team().say("rita", "stop"))).contains(STOPPED);

        assertThat(own).noneMatch(ApprovalRun::isOpen);
        assertThat(others).allMatch(ApprovalRun::isOpen);
        assertThat(responseTo(team().say("rita", "stop"))).contains(NOTHING);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aStopThatThePlatformDelaysEndsNoTaskThatWasGivenAfterIt(boolean isInThread) {
        SaidMessage topic = team().sayInNewThread("rita", "deploy");
        ApprovalRun earlier = openForRita(topic.id());
        ChatMessage.Builder stop = sentAgo(Duration.ZERO, RITA).addressingBot().text("stop");
        kit.advance(Duration.ofMinutes(5));
        ApprovalRun later = openForRita(topic.replyInThread("rita", "build").id());

        kit.deliver((isInThread ? stop.inThread(topic.id()) : stop).build());

        assertThat(earlier.isOpen()).isFalse();
        assertThat(later.isOpen()).isTrue();
    }

    @Test
    void aRunWhoseKeyIsAMessagesIdIsInItsConversationThoughTheCardsAreElsewhere() {
        SaidMessage task = team().say("rita", "deploy");
        SaidMessage otherTask = team().say("rita", "build");
        ApprovalRun other = openForRita("team");
        ApprovalRun run = kit.approvals()
                .open(
                        task.id(),
                        "on-call",
                        Approvers.of("alice"),
                        Origin.unknown().requestedBy(RITA));

        assertThat(responseTo(otherTask.replyInThread("rita", "stop"))).contains(NOTHING);
        assertThat(responseTo(task.replyInThread("eve", "stop"))).contains("only the requester or an approver");
        assertThat(run.isOpen()).isTrue();
        assertThat(responseTo(task.replyInThread("rita", "stop"))).contains(STOPPED);
        assertThat(run.stoppedBy()).contains(RITA);
        assertThat(other.isOpen()).isTrue();
    }

    @Test
    void withoutAddressingTheBotOnlyTheRequesterStopsAndOnlyInTheConversation() {
        String task = team().sayInNewThread("rita", "deploy").id();
        ApprovalRun run = openForRita(task);

        assertThat(List.of(
                        sentAgo(Duration.ZERO, RITA),
                        sentAgo(Duration.ZERO, Operator.of("alice")).inThread(task),
                        sentAgo(Duration.ZERO, RITA)
                                .inThread(task)
                                .addressingBot()
                                .fromBot()))
                .map(message -> responseTo(kit.deliver(message.text("stop").build())))
                .containsOnly("task");
        assertThat(run.isOpen()).isTrue();

        assertThat(responseTo(kit.deliver(
                        sentAgo(Duration.ZERO, RITA).inThread(task).text("stop").build())))
                .contains(STOPPED);
    }

    @Test
    void inADirectChatAStopUnderACardMeansThatRunAndAnyOtherMeansTheSendersOwn() {
        FakeChat direct = kit.chat("alice");
        SaidMessage chatter = direct.say("alice", "hello");
        SaidMessage task = direct.say("alice", "build");
        ApprovalRun own = kit.approvals()
                .open(
                        task.id(),
                        task.id(),
                        Approvers.of("alice"),
                        Origin.unknown().requestedBy(Operator.of("alice")));
        ApprovalRun ritas = openForRita("team");
        ritas.ask(ApprovalRequest.builder("bash").alsoIn("alice").build());

        direct.awaitPending().reply("alice", "stop");
        assertThat(ritas.isOpen()).isFalse();
        assertThat(own.isOpen()).isTrue();

        assertThat(responseTo(chatter.replyInThread("alice", "stop"))).contains(STOPPED);
        assertThat(own.isOpen()).isFalse();
    }

    @ParameterizedTest
    @CsvSource({"rita, Stopped., false", "alice, Stopped., false", "eve, only the requester or an approver, true"})
    void aReplyMeansItsCardsRunAloneEvenOnceTheToolRuns(String sender, String response, boolean staysOpen) {
        ApprovalRun other = openForRita("team");
        Asked meant = ask(openForRita("team"), "1");
        meant.card().approve("alice");

        assertThat(responseTo(meant.card().reply(sender, "stop"))).contains(response);
        assertThat(meant.run().isOpen()).isEqualTo(staysOpen);
        assertThat(other.isOpen()).isTrue();
    }

    @Test
    void aReplyToTheCardOfAnEndedRunIsNotLedToAnother() {
        ApprovalRun other = openForRita("team");
        Asked ended = ask(openForRita("team"), "1");
        ended.run().close();

        assertThat(responseTo(ended.card().reply("rita", "stop"))).contains(NOTHING);
        assertThat(other.isOpen()).isTrue();
    }

    @Test
    void inAConversationItStopsEveryRunThereThatItsSenderMayStop() {
        Asked root = ask(openForRita("team"), "1");
        ApprovalRun second =
                openForRita(root.card().replyInThread("rita", "also this").id());
        ApprovalRun bobs = kit.approvals()
                .open("bobs", root.card().replyInThread("bob", "and this").id(), Approvers.of("bob"));

        assertThat(responseTo(root.card().replyInThread("alice", "stop"))).contains(STOPPED);

        assertThat(List.of(root.run(), second)).noneMatch(ApprovalRun::isOpen);
        assertThat(bobs.isOpen()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"ALLOW_ONCE, 0", "REJECT, 1"})
    void ofADecisionOnItsWayToTheGatewayOnlyARejectionIsSentAgain(Decision decision, int heard) {
        kit.withGateway();
        Asked asked = ask(openForRita("team"), "1");
        kit.gateway().down();
        asked.card().click(Operator.of("alice"), decision);

        team().say("rita", "stop");
        kit.gateway().up();
        kit.advance(Duration.ofMinutes(1));

        kit.assertThat(kit.await(asked.outcome()))
                .hasKind(Outcome.Kind.UNCONFIRMED)
                .wasDecidedBy("alice");
        assertThat(kit.gateway().applied()).hasSize(heard);
    }

    @Test
    void aReplyToTheNoticeOfARequestThatWasTurnedAwayMeansThatRun() {
        ApprovalRun noticed = openForRita("team");
        ApprovalRun other = openForRita("team");
        noticed.ask(ApprovalRequest.builder("bash")
                .id("1")
                .target("x".repeat(Limits.TEXT_BYTES + 1))
                .build());

        team().awaitFinished("1").reply("rita", "stop");
        kit.settle();

        assertThat(noticed.isOpen()).isFalse();
        assertThat(other.isOpen()).isTrue();
    }

    @Test
    void aRunInADirectChatIsNotStoppedFromAGroupThatHasACopyOfItsCard() {
        ApprovalRun direct = openForRita("rita");
        direct.ask(ApprovalRequest.builder("bash").id("1").alsoIn("team").build());
        team().awaitPending("1");
        ApprovalRun inGroup = openForRita("team");

        team().say("rita", "stop");
        kit.settle();

        assertThat(inGroup.isOpen()).isFalse();
        assertThat(direct.isOpen()).isTrue();
    }
}
