package io.github.approvalfsm.grants;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.SeenTaskCard;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.Test;

/** What task cards say of timed grants. */
class OnTheTaskCardTest extends GrantStory {
    private List<SeenTaskCard> taskCards() {
        kit.advance(Duration.ofSeconds(10));
        return kit.chat("ops").taskCards();
    }

    private List<CardView.Grant> shown() {
        return taskCards().stream()
                .flatMap(card -> card.face().grants().shown().stream())
                .toList();
    }

    private void useAndClose(int times) {
        try (ApprovalRun run = task()) {
            for (int use = 0; use < times; use++) {
                assertThat(isCovered(run)).isTrue();
            }
        }
    }

    @Test
    void evenAQuickRunThatGivesOrUsesOneGetsACard() {
        giveAndClose(task());
        Instant end = kit.approvals().grants().get(0).endsAt();
        useAndClose(3);

        assertThat(shown())
                .containsExactly(
                        new CardView.Grant("restart · web servers", List.of("alice"), end, Optional.empty(), 0),
                        new CardView.Grant("restart · web servers", List.of("alice"), end, Optional.empty(), 3));
    }

    @Test
    void aRevocationShowsOnOpenRunsAndOnThoseLongClosed() {
        give(task());
        useAndClose(1);
        kit.advance(Duration.ofMinutes(20));

        kit.approvals().grants().get(0).revoke();

        assertThat(shown()).hasSize(2).allMatch(grant -> grant.endedEarly().equals(Optional.of(Cause.CANCELLED)));
    }

    @Test
    void theStopButtonEndsIt() {
        giveAndClose(task());
        assertThat(isCovered(task())).isTrue();

        assertThat(taskCards().get(1).stop("bob").isAccepted()).isTrue();

        assertThat(isCovered(task())).isFalse();
        assertThat(shown()).hasSize(2).allMatch(grant -> grant.endedEarly().equals(Optional.of(Cause.STOPPED)));
    }

    @Test
    void aStopButtonThatIsPressedJustAfterItsRunEndedStillEndsIt() {
        ApprovalRun run = task();
        give(run);
        SeenTaskCard onScreen = taskCards().get(0);
        run.close();

        onScreen.stop("dave");
        assertThat(endings()).isEmpty();
        onScreen.stop("bob");

        assertThat(endings()).containsExactly(Cause.STOPPED);
        assertThat(shown()).singleElement().matches(grant -> grant.endedEarly().isPresent());
    }

    @Test
    void aShutdownShows() {
        giveAndClose(task());
        assertThat(shown()).hasSize(1);

        kit.approvals().close();

        assertThat(shown())
                .singleElement()
                .extracting(CardView.Grant::endedEarly)
                .isEqualTo(Optional.of(Cause.SHUTDOWN));
    }

    @Test
    void runningOutCostsNoWrite() {
        giveAndClose(task());
        assertThat(shown()).hasSize(1);
        int calls = kit.messenger().calls().size();

        kit.advance(HALF_AN_HOUR);

        assertThat(endings()).containsExactly(Cause.EXPIRED);
        assertThat(kit.messenger().calls()).hasSize(calls);
    }

    @Test
    void onlyTheLastTwentyRunsAreKeptForItsEnd() {
        giveAndClose(task());
        for (int run = 0; run < 24; run++) {
            useAndClose(1);
        }
        assertThat(shown()).hasSize(25);

        kit.approvals().grants().get(0).revoke();

        assertThat(shown()).filteredOn(grant -> grant.endedEarly().isPresent()).hasSize(20);
    }

    @Test
    void onlyGrantsThatHaveEndedGiveWayToNewOnes() {
        ApprovalRun run = task();
        for (int scope = 0; scope < Limits.GRANTS_PER_CONVERSATION + 2; scope++) {
            show(run, restart().grantScope("rack " + scope, HALF_AN_HOUR)).allowForAWhile("alice");
        }

        assertThat(shown())
                .hasSize(Limits.GRANTS_PER_CONVERSATION)
                .allMatch(grant -> grant.endedEarly().isEmpty());
        assertThat(taskCards().get(0).face().grants().leftOut()).isEqualTo(2);
    }

    @Test
    void aSecretInTheScopeStaysMasked() {
        show(task(), restart().grantScope("mysql --password=hunter2hunter2", HALF_AN_HOUR))
                .allowForAWhile("alice");

        assertThat(taskCards().get(0).text()).contains("mysql").doesNotContain("hunter2");
    }
}
