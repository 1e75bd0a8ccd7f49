package io.github.approvalfsm.grants;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.TimedGrant;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalHarness;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** How a timed grant begins, and what it covers. */
class GivingTest extends GrantStory {
    @Test
    void itCoversTheSameToolScopeRequesterAndConversationAcrossRuns() {
        giveAndClose(task());

        assertThat(isCovered(task())).isTrue();
        assertThat(isCovered(task("dave", "incident", EITHER))).isFalse();
        assertThat(isCovered(task("rita", "other", EITHER))).isFalse();
        assertThat(isCovered(task(), restart().grantScope("databases", HALF_AN_HOUR)))
                .isFalse();
        assertThat(isCovered(task(), restart().grantScope("web servers"))).isFalse();
        assertThat(isCovered(task(), ApprovalRequest.builder("delete").grantScope("web servers", HALF_AN_HOUR)))
                .isFalse();
    }

    @Test
    void itCoversWhatWasQueuedBehindItsCard() {
        ApprovalRun run = task();
        SeenCard card = show(run, restart());
        var queued = run.ask(restart().build());

        card.allowForAWhile("alice");

        Outcome outcome = kit.await(queued);
        assertThat(outcome.cause()).isEqualTo(Cause.GRANTED);
        assertThat(outcome.decision()).contains(Decision.ALLOW_FOR_A_WHILE);
        assertThat(outcome.decidedBy()).containsExactly(Operator.of("alice"));
        assertThat(kit.approvals().grants()).extracting(TimedGrant::uses).containsExactly(1L);
    }

    @ParameterizedTest
    @CsvSource({"PT30M, 30 min", "PT2H, 2 h", "PT90M, 90 min", "PT90.5S, 90 s", "PT24H, 24 h"})
    void theCardSaysHowLongAndForWhom(Duration duration, String words) {
        SeenCard card = show(task(), restart().grantScope("web servers", duration));

        assertThat(wordsOn(card))
                .containsSubsequence("Allow", "Allow for " + words, "Reject")
                .anyMatch(note -> note.contains("this requester's other requests from the same conversation"));
        card.allowForAWhile("alice");
        assertThat(wordsOn(card)).contains("Decision: allow for " + words);
    }

    @ParameterizedTest
    @CsvSource({"PT0S", "PT0.999S", "-PT1M", "PT24H0.001S"})
    void aDurationPastTheLimitsIsRefused(Duration duration) {
        assertThatThrownBy(() -> restart().grantScope("web servers", duration))
                .hasMessageStartingWith("grant duration must be between 1 second and 24 hours");
    }

    @ParameterizedTest
    @CsvSource({
        "ALLOW_FOR_A_WHILE, ALLOW_FOR_A_WHILE, true",
        "ALLOW_ONCE, ALLOW_FOR_A_WHILE, false",
        "ALLOW_FOR_A_WHILE, ALLOW_ONCE, false"
    })
    void ofSeveralPeopleEachMustChooseIt(Decision first, Decision second, boolean isGiven) {
        ApprovalRun run = task("rita", "incident", EITHER.requiring(2));
        SeenCard card = show(run, restart());

        card.click(Operator.of("alice"), first);
        assertThat(card.allowForAWhile("alice").reason()).contains(ClickResult.Reason.ALREADY_VOTED);
        assertThat(isCovered(run)).isFalse();
        card.click(Operator.of("bob"), second);

        assertThat(isCovered(run)).isEqualTo(isGiven);
        assertThat(wordsOn(card))
                .containsExactly(
                        isGiven
                                ? "Decision: allow for 30 min"
                                : "Only this request was allowed. No timed grant began.");
    }

    @Test
    void itsGiversMustSatisfyEachRequestThatItCovers() {
        Team team = Team.of("alice", "bob");
        giveAndClose(task("alice", "incident", Approvers.from(team)));
        ApprovalRun run = task("alice", "incident", Approvers.from(team));

        assertThat(isCovered(run, restart().approvers(EITHER.requiring(2)))).isFalse();
        assertThat(isCovered(run, restart().approvers(EITHER.exceptRequester())))
                .isFalse();
        assertThat(isCovered(run, restart().approvers(Approvers.of("bob")))).isFalse();
        assertThat(isCovered(run)).isTrue();
        team.replace(List.of("bob"));
        assertThat(isCovered(run)).isFalse();
    }

    @Test
    void anyoneInOneChatCannotGiveItForCardsThatGoToAnother() {
        giveAndClose(taskWithCardsIn("ops"));

        assertThat(isCovered(taskWithCardsIn("admins"))).isFalse();
        assertThat(isCovered(taskWithCardsIn("ops"))).isTrue();
        assertThat(isCovered(task())).isTrue();
    }

    @Test
    void someoneWhomAnEscalationAddedCannotGiveIt() {
        SeenCard card = show(task(), restart().escalateAfter(Duration.ZERO, Approvers.of("olga"), "on-call"));

        assertThat(card.allowForAWhile("olga").reason()).contains(ClickResult.Reason.NOT_OFFERED);
    }

    @Test
    void thereIsNoneWithAGateway() {
        try (ApprovalHarness remote = ApprovalHarness.create().withGateway()) {
            ApprovalRun run = remote.approvals().open("job", "ops", EITHER);
            assertThat(run.ask(restart().id("1").build())).isNotDone();

            assertThat(remote.chat("ops").awaitPending().buttons())
                    .containsExactly(Decision.ALLOW_ONCE, Decision.REJECT);
            assertThat(run.decide("1", Operator.of("alice"), Decision.ALLOW_FOR_A_WHILE, "")
                            .reason())
                    .contains(ClickResult.Reason.NOT_OFFERED);
        }
    }

    @Test
    void theTrailTellsWhoseGrantLetEachCallRun() {
        ApprovalRun first = task();
        giveAndClose(first);
        ApprovalRun second = task();
        assertThat(isCovered(second, restart().id("covered"))).isTrue();
        TimedGrant grant = kit.approvals().grants().get(0);
        second.stop(Operator.of("bob"));
        kit.settle();

        List<Map<String, Object>> trail = kit.events().stream()
                .map(AuditEvent::toMap)
                .filter(event -> grant.id().equals(event.get("grantId")))
                .toList();
        assertThat(trail)
                .extracting(event -> event.get("type"))
                .containsExactly("GrantStarted", "GrantUsed", "GrantEnded");
        assertThat(trail.get(0))
                .containsEntry("givers", List.of(List.of("alice")))
                .containsEntry("scope", "web servers")
                .containsEntry("endsAt", grant.endsAt().toString());
        assertThat(trail.get(1)).containsEntry("runKey", second.id().key()).containsEntry("requestId", "covered");
        assertThat(trail.get(2))
                .containsEntry("runKey", first.id().key())
                .containsEntry("cause", "STOPPED")
                .containsEntry("operator", List.of("bob"))
                .containsEntry("uses", 1L);
    }
}
