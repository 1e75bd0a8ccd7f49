package io.github.approvalfsm.testkit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Messenger.Extra;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.testkit.contract.ContractCalls;
import java.time.Duration;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** The fake messenger's reminders, replies, files and limits. */
class FakeExtrasTest extends KitTestBase {
    private static final Duration SECOND = Duration.ofSeconds(1);

    @Test
    void extrasAreNoCallsOrCardsAndPassWhatWasScriptedForCards() {
        ApprovalRun run = showing();
        Barrier held = kit.messenger().blockSend();
        kit.messenger().failNext(Kind.CARD_GONE);
        kit.advance(Duration.ofMinutes(3));
        assertThat(kit.await(kit.approvals().reply("chat", "m", "hello"))).isTrue();

        assertThat(chat().notifications()).hasSize(2);
        assertThat(kit.messenger().calls()).hasSize(1);
        assertThat(chat().history()).hasSize(1);
        assertThat(held.isEntered()).isFalse();
        run.ask(request("2"));
        held.awaitEntered();
    }

    @Test
    void settlePassesNoReminder() {
        ApprovalRun run = showing();
        run.ask(request("2"));
        chat().card().approve("alice");
        kit.settle();
        kit.settle();

        kit.assertThat(chat().card()).isPending("2");
        assertThat(chat().notifications()).extracting(Notification::kind).containsOnly(Notification.Kind.CARD);
    }

    @Test
    void outageStopsExtrasToo() {
        kit.messenger().down(Kind.PERMANENT);

        assertThat(kit.await(kit.approvals().reply("chat", "m", "hello"))).isFalse();
        assertThat(kit.messenger().repliesTo("m")).isEmpty();
    }

    @Test
    void faultForAnExtraThatNeverComesFailsTheTest() {
        kit.messenger().failNext(Extra.FILES, Kind.PERMANENT);
        kit.messenger().block(Extra.REMINDERS);
        showing();

        assertFails(kit::close, "failNext(FILES, PERMANENT)", "block(REMINDERS)");
    }

    @ParameterizedTest
    @EnumSource(LimitScope.class)
    void limitRefusesWithItsScopeUntilItsWindowHasSlid(LimitScope scope) {
        showing();
        open("other").ask(request("1"));
        SeenCard card = chat().card();
        kit.messenger().enforceLimits(WriteLimits.none().with(scope, 1, SECOND, WriteKind.UPDATE));

        assertThat(repaint(card)).isEmpty();
        kit.advance(Duration.ofMillis(400));
        MessengerException refusal = repaint(card).orElseThrow();
        assertThat(refusal.scope()).contains(scope);
        assertThat(refusal.retryAfter()).contains(Duration.ofMillis(600));
        assertThat(repaint(kit.chat("other").card()).isPresent()).isEqualTo(scope == LimitScope.APP);
        kit.advance(Duration.ofMillis(600));
        assertThat(repaint(card)).isEmpty();
    }

    @Test
    void engineRidesOutLimitsThatNobodyDeclared() {
        kit.messenger().enforceLimits(WriteLimits.none().with(LimitScope.CHAT, 5, SECOND, WriteKind.SEND));
        for (int i = 0; i < 20; i++) {
            kit.approvals().open("r" + i, "chat", Approvers.of("alice")).ask(request("1"));
        }
        kit.settle();

        assertThat(chat().cards()).hasSize(20);
        assertThat(kit.approvals().stats().failedWrites()).isPositive();
    }

    @Test
    void declaringAfterTheEngineIsBuiltIsRefused() {
        open();

        assertThatIllegalStateException()
                .isThrownBy(() -> kit.messenger().declareLimits(WriteLimits.none()))
                .withMessageContaining("declareLimits before approvals()");
        assertThatIllegalStateException().isThrownBy(() -> kit.messenger().limitExtrasTo(Extra.FILES));
    }

    @Test
    void assertionsOnTheNewerPartsOfACardCanFail() {
        showing();
        SeenCard card = chat().card();

        assertFails(() -> kit.assertThat(card).mentions("bob"), "the mentions");
        assertFails(() -> kit.assertThat(card).hasOrigin("Release", ""), "the origin");
        assertFails(() -> kit.assertThat(card).hasOrigin("", "dave"), "the requester");
        assertFails(() -> kit.assertThat(card).hasReport("1", Execution.Status.FAILED), "the report");
        assertFails(() -> kit.assertThat(card).hasArgument("path", "a"), "the argument");
        assertFails(() -> chat().card("2"), "is about \"2\"");
        card.recall();
        assertFails(card::now, "recalled");
    }

    @Test
    void timelineTellsTheNewerEvents() {
        kit.messenger().refuseOver(2_000);
        ApprovalRun run = open();
        run.ask(ApprovalRequest.builder("bash")
                .id("1")
                .argument("script", "make\n".repeat(1_000))
                .escalateAfter(Duration.ofMinutes(5), Approvers.of("carol"), "on-call")
                .build());
        kit.advance(Duration.ofMinutes(5));
        kit.chat("on-call").awaitPending().approve("carol");
        run.report("1", Execution.failed("the note"));
        kit.settle();

        assertThat(kit.timeline())
                .containsSubsequence(
                        ".txt appears",
                        "notifies alice",
                        "reminds alice",
                        "escalates \"1\"",
                        "notifies carol",
                        "reports \"1\" FAILED",
                        "shows \"1\" APPROVED, FAILED")
                .doesNotContain("the note", "make");
    }

    private Optional<MessengerException> repaint(SeenCard card) {
        return kit.messenger()
                .update(card.cardId(), card.view())
                .handle((done, failure) -> Optional.ofNullable(failure).flatMap(ContractCalls::unwrap))
                .toCompletableFuture()
                .join();
    }
}
