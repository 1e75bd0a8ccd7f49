package io.github.approvalfsm.inbox;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.testkit.SaidMessage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Stops that arrive before the handler has opened its run. */
class EarlyStopTest extends InboxStory {
    private static final Operator RITA = Operator.of("rita");

    private final List<Runnable> heldHandlers = new ArrayList<>();
    private final List<ApprovalRun> runs = new ArrayList<>();
    private Inbox<ChatMessage> slowInbox;

    @BeforeEach
    void makeInbox() {
        slowInbox = kit.approvals().inbox(Wording.standard(), this::openOn, heldHandlers::add);
    }

    private void openOn(ChatMessage message) {
        runs.add(kit.approvals().open(message, Approvers.of("alice")));
    }

    private ChatMessage give(String id, Duration age) {
        ChatMessage task = ChatMessage.builder(
                        id, "team", RITA, kit.scheduler().now().minus(age))
                .addressingBot()
                .text("deploy")
                .build();
        slowInbox.accept(task);
        kit.settle();
        return task;
    }

    private ApprovalRun letHandlerOpen() {
        heldHandlers.remove(0).run();
        return runs.get(runs.size() - 1);
    }

    @Test
    void aStopSparesTheNextTaskOfAThreadThatIsTheAddressOfEachRun() {
        give("first", Duration.ofSeconds(9));
        letHandlerOpen();
        sayInThread("stop", "stop", Duration.ofSeconds(6));
        sayInThread("second", "deploy again", Duration.ofSeconds(3));

        ApprovalRun run = kit.approvals().open("second", "first", Approvers.of("alice"));

        assertThat(runs.get(0).stoppedBy()).contains(RITA);
        assertThat(run.stoppedBy()).isEmpty();
    }

    @Test
    void aStoppedTaskThatIsStillStartingIsNotTakenForALaterMessageOfItsThread() {
        give("first", Duration.ofSeconds(9));
        sayInThread("stop", "stop", Duration.ofSeconds(6));
        sayInThread("remark", "wrong version", Duration.ofSeconds(3));

        assertThat(kit.approvals().open("first", "first", Approvers.of("alice")).stoppedBy())
                .contains(RITA);
    }

    private void sayInThread(String id, String text, Duration age) {
        slowInbox.accept(
                ChatMessage.builder(id, "team", RITA, kit.scheduler().now().minus(age))
                        .inThread("first")
                        .addressingBot()
                        .text(text)
                        .build());
        kit.settle();
    }

    @Test
    void aRunOnAMessageHasItsSenderItsTextAndItsChat() {
        give("task", Duration.ZERO);
        ApprovalRun run = letHandlerOpen();

        assertThat(run.id().key()).isEqualTo("task");
        assertThat(run.chat()).isEqualTo("team");
        assertThat(run.origin().title()).isEqualTo("deploy");
        assertThat(run.origin().requester()).contains(RITA);
        assertThat(kit.approvals().runsIn("team")).containsExactly(run);
    }

    @Test
    void theSendersStopIsConfirmedOnceAndTheRunStartsStopped() {
        ChatMessage task = give("task", Duration.ZERO);
        assertThat(kit.approvals().wasStopped(task)).isFalse();

        assertThat(responseTo(team().say("rita", "stop"))).contains("Stopped.");
        assertThat(responseTo(team().say("rita", "stop"))).contains("Nothing was running");

        assertThat(kit.approvals().wasStopped(task)).isTrue();
        ApprovalRun run = letHandlerOpen();
        assertThat(run.stoppedBy()).contains(RITA);
        assertThat(kit.await(run.ask(request("1"))).isApproved()).isFalse();
    }

    @Test
    void aStopSparesALaterTaskButNotAnEarlierOneThatItOvertook() {
        team().say("rita", "stop");
        kit.settle();
        give("later", Duration.ZERO);
        give("earlier", Duration.ofSeconds(1));

        assertThat(letHandlerOpen().isOpen()).isTrue();
        assertThat(letHandlerOpen().stoppedBy()).contains(RITA);
    }

    @Test
    void anApproversStopOutsideTheConversationSparesIt() {
        give("task", Duration.ZERO);

        assertThat(say("stop")).contains("Nothing was running");
        assertThat(letHandlerOpen().isOpen()).isTrue();
    }

    @ParameterizedTest
    @CsvSource({"alice, false", "mallory, true"})
    void someoneElsesStopInTheConversationCountsIfTheyTurnOutToBeAnApprover(String person, boolean goesOn) {
        SaidMessage first = team().sayInNewThread("rita", "look at this");
        slowInbox.accept(sentAgo(Duration.ZERO, RITA)
                .inThread(first.id())
                .addressingBot()
                .text("deploy")
                .build());

        assertThat(responseTo(first.replyInThread(person, "stop"))).contains("still starting");
        assertThat(letHandlerOpen().isOpen()).isEqualTo(goesOn);
    }

    @Test
    void aHandlerThatIsSlowToOpenItsRunIsStoppedInTheKitToo() {
        CompletableFuture<Void> goOn = new CompletableFuture<>();
        CompletableFuture<ApprovalRun> run = new CompletableFuture<>();
        kit.onMessage(message -> {
            goOn.join();
            run.complete(kit.approvals().open(message, Approvers.of("alice")));
        });
        team().say("rita", "deploy");

        String response = responseTo(team().say("rita", "stop"));
        goOn.complete(null);

        assertThat(response).contains("Stopped.");
        assertThat(kit.await(run).stoppedBy()).contains(RITA);
    }
}
