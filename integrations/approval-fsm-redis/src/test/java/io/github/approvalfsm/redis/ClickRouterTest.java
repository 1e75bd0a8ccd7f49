package io.github.approvalfsm.redis;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.assertThatIllegalStateException;
import static org.assertj.core.api.Assertions.assertThatNoException;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.SeenCard;
import io.github.approvalfsm.testkit.SeenTaskCard;
import java.net.URI;
import java.time.Duration;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ClickRouterTest {
    private static final int KNOCK = 0;
    private static final int PERMIT = 1;
    private static final int FORWARD = 2;
    private static final int ANSWER = 3;
    private static final Duration LONG = Duration.ofSeconds(30);
    private static final Duration SHORT = Duration.ofMillis(50);
    private static final Seal SEAL = new Seal("s".repeat(32));

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private final MemoryBroker broker = new MemoryBroker();
    private Approvals owner;
    private ClickRouter ownersRouter;
    private ApprovalRun run;
    private CompletableFuture<Outcome> outcome;
    private SeenCard card;
    private Click allow;

    @BeforeEach
    void askOnTheOwner() {
        owner = kit.approvals();
        ownersRouter = new ClickRouter(owner, broker, SEAL, LONG);
        run = owner.open("r", "chat", Approvers.of("alice"));
        outcome = run.ask(ApprovalRequest.builder("bash").build());
        card = kit.chat("chat").awaitPending();
        allow = card.toClick(Operator.of("alice"), Decision.ALLOW_ONCE);
    }

    @AfterEach
    void closeRun() {
        run.close();
    }

    @Test
    void aForwardedClickCountsAsRefusedOnlyIfItsOwnerIsNotReached() {
        Approvals receiver = kit.newEngine();
        ClickRouter router = new ClickRouter(receiver, broker, SEAL, SHORT);

        broker.hold(KNOCK);
        assertThat(router.click(allow).reason()).contains(ClickResult.Reason.OTHER_INSTANCE);
        assertThat(router.click(allow).isAccepted()).isTrue();

        assertThat(receiver.stats().refusedClicks()).containsEntry(ClickResult.Reason.OTHER_INSTANCE, 1L);
    }

    @Test
    void aClickOnItsOwnerNeedsNoBroker() {
        assertThat(ownersRouter.click(allow).isAccepted()).isTrue();
        assertThat(broker.sent).isEmpty();
    }

    @Test
    void aForeignClickArrivesWholeAndIsUnreadableOnTheWay() {
        Operator alice = Operator.of("ou_alice", "alice");
        Click reject = card.toClick(alice, Decision.REJECT).withComment("先别删 \"build\" 🙏");

        assertThat(stranger(LONG).click(reject)).isEqualTo(ClickResult.accepted(ClickResult.Progress.DECIDED));
        assertThat(kit.await(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
        assertThat(outcome.join().decidedBy()).containsExactly(alice);
        assertThat(outcome.join().comment()).isEqualTo(reject.comment());
        assertThat(new String(broker.sent.get(FORWARD).bytes(), ISO_8859_1)).doesNotContain("alice", card.ticket());
    }

    @Test
    void aForeignClickGivesATimedGrant() {
        run.cancel(card.requestId());
        run.ask(ApprovalRequest.builder("bash")
                .id("timed")
                .grantScope("builds", Duration.ofHours(1))
                .build());
        Click click = kit.chat("chat").awaitPending("timed").toClick(Operator.of("alice"), Decision.ALLOW_FOR_A_WHILE);

        assertThat(stranger(LONG).click(click).isAccepted()).isTrue();
        assertThat(owner.grants()).hasSize(1);
    }

    @Test
    void aForeignAnswerArrivesWholeAndStaysAnAnswer() {
        ClickRouter stranger = stranger(LONG);
        try (ApprovalRun asking = owner.open("q", "other", Approvers.of("alice"))) {
            var answer = asking.askQuestion(Question.builder("Where?")
                    .option("East")
                    .option("West")
                    .severalChoices()
                    .build());
            Click both = kit.chat("other").awaitPending().toAnswer(Operator.of("alice"), "都要", "East", "West");
            Click onApproval = Click.of(card.ticket(), card.cardId(), both.operator(), both.action());

            assertThat(stranger.click(onApproval).reason()).contains(ClickResult.Reason.NOT_OFFERED);
            assertThat(stranger.click(both).isAccepted()).isTrue();

            assertThat(kit.await(answer).choices()).containsExactly("East", "West");
            assertThat(answer.join().text()).isEqualTo("都要");
            assertThat(outcome).isNotDone();
        }
    }

    @Test
    void aForeignStopIsJudgedByTheOwner() {
        run.progress("Reading the logs");
        kit.advance(Duration.ofSeconds(3));
        SeenTaskCard task = kit.chat("chat").taskCard();
        ClickRouter stranger = stranger(LONG);

        assertThat(stranger.click(task.toClick(Operator.of("mallory"))).reason())
                .contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(stranger.click(task.toClick(Operator.of("alice"))).isAccepted())
                .isTrue();
        assertThat(run.stoppedBy()).contains(Operator.of("alice"));
    }

    @Test
    void theOwnersRefusalsComeBack() {
        ClickRouter stranger = stranger(LONG);

        assertThat(stranger.click(card.toClick(Operator.of(""), Decision.ALLOW_ONCE)))
                .isEqualTo(ClickResult.refused(ClickResult.Reason.NOT_APPROVER));
        assertThat(stranger.click(Click.of(card.ticket(), "other", Operator.of("alice"), Decision.ALLOW_ONCE)))
                .isEqualTo(ClickResult.refused(ClickResult.Reason.WRONG_CARD));
        assertThat(outcome).isNotDone();
    }

    @Test
    void anOutsiderStaysOneOnTheOwner() {
        run.setApprovers(Approvers.anyone());

        assertThat(stranger(LONG)
                        .click(card.toClick(Operator.of("guest").asOutsider(), Decision.ALLOW_ONCE))
                        .reason())
                .contains(ClickResult.Reason.NOT_APPROVER);
    }

    @Test
    void aClickJustAfterTheRunClosedLearnsHowItsRequestEnded() {
        ownersRouter.click(allow);
        run.close();

        ClickResult result = stranger(LONG).click(allow);
        assertThat(result.ending()).contains(Outcome.Kind.APPROVED);
        assertThat(result).isEqualTo(owner.click(allow));
    }

    @ParameterizedTest
    @ValueSource(ints = {KNOCK, PERMIT})
    void aClickThatWasSaidToDoNothingNeverApprovesLater(int held) {
        broker.hold(held);
        assertThat(stranger(SHORT).click(allow)).isEqualTo(ClickResult.otherInstance(owner.instanceId()));

        List.copyOf(broker.sent).forEach(broker::deliver);
        assertThat(outcome).isNotDone();
    }

    @Test
    void aClickThatArrivesAfterItsSenderGaveUpIsDropped() {
        broker.forgetReceivers();
        ownersRouter = new ClickRouter(owner, broker, SEAL, SHORT);
        broker.hold(FORWARD);
        assertThatIllegalStateException().isThrownBy(() -> stranger(SHORT).click(allow));

        broker.deliver(broker.sent.get(FORWARD));
        assertThat(outcome).isNotDone();
    }

    @Test
    void aLostAnswerIsReportedAsUnknown() {
        broker.hold(ANSWER);

        assertThatIllegalStateException().isThrownBy(() -> stranger(SHORT).click(allow));
        assertThat(kit.await(outcome).isApproved()).isTrue();
    }

    @Test
    void aSendThatFailsMayStillHaveArrivedSoItIsReportedAsUnknown() {
        broker.hold(ANSWER);
        broker.intercept(FORWARD, message -> {
            broker.deliver(message);
            throw new IllegalStateException("connection reset");
        });

        assertThatIllegalStateException().isThrownBy(() -> stranger(LONG).click(allow));
        assertThat(kit.await(outcome).isApproved()).isTrue();
    }

    @Test
    void aRefusedClickCannotBeReplayedOnceItWouldCount() {
        run.setApprovers(Approvers.of("bob"));
        assertThat(stranger(LONG).click(allow).reason()).contains(ClickResult.Reason.NOT_APPROVER);
        run.setApprovers(Approvers.of("alice"));

        List.copyOf(broker.sent).forEach(broker::deliver);
        assertThat(outcome).isNotDone();
    }

    @Test
    void withoutTheSecretNobodyCanClick() {
        ClickRouter outsider = new ClickRouter(kit.newEngine(), broker, new Seal("x".repeat(32)), SHORT);

        assertThat(outsider.click(allow).reason()).contains(ClickResult.Reason.OTHER_INSTANCE);
        assertThat(broker.sent).hasSize(1);
        assertThat(outcome).isNotDone();
    }

    @Test
    void aDamagedClickIsDroppedAndDoesNotUseUpThePermit() {
        broker.intercept(FORWARD, message -> {
            for (int i = 0; i < message.bytes().length; i++) {
                byte[] flipped = message.bytes().clone();
                flipped[i] ^= 1;
                broker.deliver(new MemoryBroker.Sent(message.recipient(), flipped));
                broker.deliver(new MemoryBroker.Sent(message.recipient(), Arrays.copyOf(message.bytes(), i)));
            }
            assertThat(outcome).isNotDone();
            broker.deliver(message);
        });

        assertThat(stranger(LONG).click(allow).isAccepted()).isTrue();
    }

    @Test
    void aMisdeliveredMessageIsNeitherAnsweredNorPassedOn() {
        Approvals third = kit.newEngine();
        var unused = new ClickRouter(third, broker, SEAL, LONG);
        broker.intercept(
                KNOCK,
                knock -> broker.deliver(
                        new MemoryBroker.Sent(ClickRouter.addressOf(third.instanceId()), knock.bytes())));

        assertThat(stranger(SHORT).click(allow).reason()).contains(ClickResult.Reason.OTHER_INSTANCE);
        assertThat(broker.sent).hasSize(1);
    }

    @Test
    void aShortSecretIsRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Seal("secret" + " ".repeat(32)))
                .withMessageContaining("32 characters");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "redis://:x/hunter2@127.0.0.1:1",
                "redis://:hunter2/x@127.0.0.1:1",
                "redis://:hunter2#x@127.0.0.1:1",
                "redis://:hunter2?x@127.0.0.1:1",
                "redis://:hunter2",
                "redis://127.0.0.1:1/hunter2",
                "127.0.0.1/hunter2",
                "http://:hunter2@127.0.0.1",
                "redis:hunter2"
            })
    void anAddressOfAnotherKindIsRefusedWithoutItsPassword(String address) {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> RedisRouter.start(owner, URI.create(address), "s".repeat(32)))
                .withMessageContaining("redis://host:6379")
                .withMessageNotContaining("hunter2");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"redis://localhost", "rediss://bot:a%2Fb+c=@127.0.0.1:1/2?clientName=bot", "redis://[::1]:1/"})
    void theUsualAddressesAreTaken(String address) {
        // A broker connects only when it is told to.
        assertThatNoException().isThrownBy(() -> new RedisBroker(URI.create(address)).close());
    }

    private ClickRouter stranger(Duration patience) {
        return new ClickRouter(kit.newEngine(), broker, SEAL, patience);
    }
}
