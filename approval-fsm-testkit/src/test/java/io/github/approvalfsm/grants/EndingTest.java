package io.github.approvalfsm.grants;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.TimedGrant;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.testkit.SaidMessage;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every way in which a timed grant ends. */
class EndingTest extends GrantStory {
    private static final String ENDED = "the timed grants here that you may end have ended";

    private String replyTo(ChatMessage.Builder stop) {
        SaidMessage said = kit.deliver(stop.text("stop").build());
        kit.settle();
        return String.join("\n", said.replies());
    }

    @Test
    void itEndsAtItsTime() {
        giveAndClose(task());

        kit.advance(HALF_AN_HOUR.minusMillis(1));
        assertThat(isCovered(task())).isTrue();
        kit.advance(Duration.ofMillis(1));

        assertThat(endings()).containsExactly(Cause.EXPIRED);
        assertThat(isCovered(task())).isFalse();
    }

    @Test
    void theHostListsAndRevokesIt() {
        ApprovalRun run = task();
        give(run);
        TimedGrant grant = kit.approvals().grants().get(0);
        assertThat(grant.requester()).contains(Operator.of("rita"));
        assertThat(grant.conversation()).contains("incident");
        assertThat(grant.endsAt()).isEqualTo(kit.scheduler().now().plus(HALF_AN_HOUR));

        assertThat(grant.revoke()).isTrue();

        assertThat(isCovered(run)).isFalse();
        assertThat(grant.revoke()).isFalse();
        assertThat(kit.approvals().grants()).isEmpty();
        assertThat(endings()).containsExactly(Cause.CANCELLED);
    }

    @ParameterizedTest
    @CsvSource({
        "rita, incident, true, false, " + ENDED,
        "rita, incident, false, false, " + ENDED,
        "bob, incident, true, false, " + ENDED,
        "bob, incident, false, true, ''",
        "dave, incident, true, true, only the requester or an approver",
        "rita, other, true, true, Nothing was running"
    })
    void aTypedStopEndsItWithNoRunOpen(String sender, String thread, boolean isAddressed, boolean lasts, String reply) {
        giveAndClose(task());
        ChatMessage.Builder stop = message(sender).inThread(thread);

        assertThat(replyTo(isAddressed ? stop.addressingBot() : stop)).contains(reply);

        assertThat(isCovered(task())).isEqualTo(lasts);
    }

    @Test
    void aStopAtTheStartOfAConversationEndsOnlyItsSendersGrantsInTheWholeChat() {
        giveAndClose(task());
        giveAndClose(task("rita", "other", EITHER));
        giveAndClose(task("dave", "incident", EITHER));

        assertThat(replyTo(message("bob").addressingBot())).contains("Nothing was running");
        assertThat(replyTo(message("rita").addressingBot())).contains(ENDED);

        assertThat(kit.approvals().grants())
                .map(grant -> grant.requester().orElseThrow().id())
                .containsExactly("dave");
    }

    @Test
    void aStopUnderACopyOfItsCardEndsItAfterItsRun() {
        ApprovalRun run = task();
        show(run, restart().alsoIn("leads")).allowForAWhile("alice");
        run.close();
        kit.advance(Duration.ofMinutes(20));

        SaidMessage stop = kit.chat("leads").card().reply("bob", "stop");
        kit.settle();

        assertThat(stop.replies()).singleElement().asString().contains(ENDED);
        assertThat(endings()).containsExactly(Cause.STOPPED);
    }

    @Test
    void aStopUnderATaskCardInAnotherChatEndsItAfterItsRun() {
        ApprovalRun run = taskWithCardsIn("leads");
        assertThat(run.ask(restart().build())).isNotDone();
        kit.chat("leads").awaitPending().allowForAWhile("alice");
        run.close();
        kit.advance(Duration.ofMinutes(20));

        SaidMessage stop = kit.chat("leads").taskCards().get(0).reply("bob", "stop");
        kit.settle();

        assertThat(endings()).containsExactly(Cause.STOPPED);
        assertThat(stop.replies()).singleElement().asString().contains(ENDED);
    }

    @Test
    void itsRequesterCanStopItInTheChatThatGetsItsCards() {
        try (ApprovalRun run = taskWithCardsIn("leads")) {
            assertThat(run.ask(restart().build())).isNotDone();
            kit.chat("leads").awaitPending().allowForAWhile("alice");
        }

        var stop = ChatMessage.builder(
                "stop", "leads", Operator.of("rita"), kit.scheduler().now());

        assertThat(replyTo(stop.addressingBot())).contains(ENDED);
    }

    @Test
    void aStopThatFindsARunEndsItToo() {
        giveAndClose(task());
        ApprovalRun later = task();

        assertThat(replyTo(message("rita").inThread("incident"))).contains("Stopped.");

        assertThat(later.isOpen()).isFalse();
        assertThat(endings()).containsExactly(Cause.STOPPED);
    }

    @Test
    void theHostsStopEndsItEvenIfTheRunHasEnded() {
        ApprovalRun run = task();
        giveAndClose(run);
        giveAndClose(task("dave", "incident", EITHER));

        assertThat(run.stop(Operator.of("rita"))).isFalse();

        assertThat(isCovered(task())).isFalse();
        assertThat(isCovered(task("dave", "incident", EITHER))).isTrue();
    }

    @Test
    void itEndsWithARunThatWasNotOpenedOnAMessage() {
        assertEndsWithItsRun(
                kit.approvals().open("job", "ops", EITHER, Origin.of("job").requestedBy(Operator.of("rita"))));
    }

    @Test
    void amongReplicasItEndsWithItsRun() {
        kit.approvals().inbox(Wording.standard(), message -> {}).amongReplicas(new Replicas() {
            @Override
            public void join(Member inbox) {}

            @Override
            public CompletionStage<Boolean> isFirst(String key) {
                return CompletableFuture.completedFuture(true);
            }

            @Override
            public CompletionStage<Responses> ask(ChatMessage message, Reach reach) {
                return CompletableFuture.completedFuture(new Responses(List.of(), true));
            }
        });

        assertEndsWithItsRun(task());
    }

    private void assertEndsWithItsRun(ApprovalRun run) {
        SeenCard card = show(run, restart());
        assertThat(wordsOn(card)).anyMatch(note -> note.endsWith("That ends with the run."));
        card.allowForAWhile("alice");
        assertThat(isCovered(run)).isTrue();
        assertThat(isCovered(task())).isFalse();

        run.close();

        assertThat(endings()).containsExactly(Cause.RUN_ENDED);
    }

    @Test
    void oneTooManyEndsTheOldest() {
        ApprovalRun run = task();
        for (int scope = 0; scope <= Limits.GRANTS_PER_CONVERSATION; scope++) {
            show(run, restart().grantScope("rack " + scope, HALF_AN_HOUR)).allowForAWhile("alice");
        }

        assertThat(endings()).containsExactly(Cause.OVER_LIMIT);
        assertThat(kit.approvals().grants())
                .hasSize(Limits.GRANTS_PER_CONVERSATION)
                .noneMatch(grant -> grant.scope().equals("rack 0"));
    }

    @Test
    void itEndsWithTheEngine() {
        giveAndClose(task());

        kit.approvals().close();

        assertThat(endings()).containsExactly(Cause.SHUTDOWN);
    }
}
