package io.github.approvalfsm.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.WaitingRequest;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.PostedCard;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.testkit.ApprovalKit;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.SeenCard;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Teams that change while requests wait, and what waits for a person. */
class TeamScenarioTest {
    private static final Duration REMINDER = Duration.ofMinutes(3);
    private static final Duration ESCALATION = Duration.ofMinutes(1);

    @RegisterExtension
    final ApprovalKit kit = ApprovalKit.create();

    private final Team sre = Team.of("alice", "bob");

    private ApprovalRun open(String key, Approvers approvers) {
        return kit.approvals().open(key, key, approvers, Origin.unknown().requestedBy(Operator.of("rita")));
    }

    private static ApprovalRequest.Builder request(String id) {
        return ApprovalRequest.builder("deploy").id(id);
    }

    private List<String> waitingFor(String person) {
        return kit.approvals().waitingFor(Operator.of(person)).stream()
                .map(found -> found.request().id())
                .toList();
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "request", "escalation"})
    void aRemovedPersonIsRefusedAndANewOneDecides(String namedBy) {
        ApprovalRun run = open("chat", namedBy.equals("run") ? Approvers.from(sre) : Approvers.of("zoe"));
        ApprovalRequest.Builder request = request("1");
        if (namedBy.equals("request")) {
            request.approvers(Approvers.from(sre));
        } else if (namedBy.equals("escalation")) {
            request.escalateAfter(ESCALATION, Approvers.from(sre), "on-call");
        }
        CompletableFuture<Outcome> outcome = run.ask(request.build());
        SeenCard card = kit.chat("chat").awaitPending();
        kit.advance(ESCALATION);

        sre.replace(List.of(" carol "));

        assertThat(waitingFor("alice")).isEmpty();
        assertThat(card.approve("alice").reason()).contains(ClickResult.Reason.NOT_APPROVER);
        assertThat(card.reply("bob", "reject").replies())
                .singleElement()
                .asString()
                .contains("not an approver");
        assertThat(waitingFor("carol")).containsExactly("1");
        card.approve("carol");
        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("carol");
    }

    @Test
    void aVoteCountsOnlyWhileItsAuthorIsAMemberAndComingBackApprovesNothing() {
        ApprovalRun run = open("chat", Approvers.from(sre).requiring(2));
        CompletableFuture<Outcome> outcome = run.ask(request("1").build());
        SeenCard card = kit.chat("chat").awaitPending();
        card.approve("alice");

        sre.replace(List.of("bob", "carol"));
        assertThat(card.approve("bob").progress()).contains(ClickResult.Progress.VOTE_COUNTED);
        assertThat(waitingFor("bob")).isEmpty();

        sre.replace(List.of("alice", "bob"));
        assertThat(run.snapshot().active().orElseThrow().votes())
                .extracting(Operator::id)
                .containsExactly("alice", "bob");
        assertThat(outcome).isNotDone();
        assertThat(waitingFor("bob")).containsExactly("1");
        card.approve("bob");
        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("alice", "bob");
    }

    @ParameterizedTest
    @ValueSource(strings = {"leaves, then it escalates", "it escalates, then leaves", "it escalates, then is replaced"})
    void anEscalationToAnyoneKeepsNoVoteThatWasCastAsAnApprover(String order) {
        ApprovalRun run = open("chat", Approvers.from(sre).requiring(2));
        CompletableFuture<Outcome> outcome = run.ask(request("1")
                .escalateAfter(ESCALATION, Approvers.anyone(), "on-call")
                .build());
        kit.chat("chat").awaitPending().approve("alice");

        if (order.startsWith("leaves")) {
            sre.replace(List.of("bob", "carol"));
        }
        kit.advance(ESCALATION);
        if (order.endsWith("replaced")) {
            run.setApprovers(Approvers.of("bob", "carol").requiring(2));
        } else {
            sre.replace(List.of("bob", "carol"));
        }

        SeenCard onCall = kit.chat("on-call").awaitPending();
        assertThat(onCall.approve("zoe").progress()).contains(ClickResult.Progress.VOTE_COUNTED);
        onCall.approve("alice");
        kit.assertThat(kit.await(outcome)).isApproved();
        assertThat(outcome.join().decidedBy()).extracting(Operator::id).containsExactlyInAnyOrder("alice", "zoe");
    }

    @Test
    void anOutsiderWhoVotesTwiceIsStillNotAnyone() {
        ApprovalRun run = open("chat", Approvers.from(sre).requiring(2));
        run.ask(request("1").build());
        kit.chat("chat").awaitPending();
        run.decide("1", Operator.of("alice").asOutsider(), Decision.ALLOW_ONCE, "");
        run.decide("1", Operator.of("alice").asOutsider(), Decision.ALLOW_ONCE, "");

        run.setApprovers(Approvers.anyone().requiring(2));

        assertThat(run.snapshot().active().orElseThrow().votes()).isEmpty();
    }

    @Test
    void aGrantCountsOnlyWhileItsAuthorIsAMember() {
        ApprovalRun run = open("chat", Approvers.from(sre));
        run.ask(request("1").grantScope("prod").build());
        kit.chat("chat").awaitPending().allowForRun("alice");

        sre.replace(List.of("bob"));
        CompletableFuture<Outcome> whileAway =
                run.ask(request("2").grantScope("prod").build());
        kit.assertThat(kit.chat("chat").awaitPending("2")).mentions("bob");
        sre.replace(List.of("alice"));

        kit.assertThat(kit.await(run.ask(request("3").grantScope("prod").build())))
                .hasCause(Cause.GRANTED);
        assertThat(whileAway).isNotDone();
    }

    @Test
    void aDecisionOnItsWayToTheGatewayStands() {
        kit.withGateway().gateway().down();
        CompletableFuture<Outcome> outcome =
                open("chat", Approvers.from(sre)).ask(request("1").build());
        kit.chat("chat").awaitPending().approve("alice");

        sre.replace(List.of());
        kit.gateway().up();

        kit.assertThat(kit.await(outcome)).isApproved().wasDecidedBy("alice");
    }

    @Test
    void anEmptyTeamIsNobody() {
        ApprovalRun run = open("chat", Approvers.from(sre));
        run.ask(request("1").build());
        SeenCard card = kit.chat("chat").awaitPending();

        sre.replace(List.of());

        assertThat(card.approve("eve").reason()).contains(ClickResult.Reason.NOT_APPROVER);
        kit.assertThat(kit.await(run.ask(request("2").build()))).hasCause(Cause.NO_APPROVER);
        Question question =
                Question.builder("Which?").askedOf(Approvers.from(sre)).build();
        assertThat(kit.await(run.askQuestion(question)).cause()).isEqualTo(Cause.NO_APPROVER);
        assertThat(run.askQuestion(Question.builder("For the requester").build()))
                .isNotDone();
        assertThat(kit.awaitEvent(AuditEvent.ApproversChanged.class).toMap().get("approvers"))
                .isEqualTo(Map.of("anyone", false, "ids", List.of(), "required", 1, "exceptRequester", false));
    }

    @Test
    void aNewTeamThatComesAfterTheReminderIsCalledAtOnce() {
        open("chat", Approvers.from(sre)).ask(request("1").build());
        kit.chat("chat").awaitPending();
        kit.advance(REMINDER);

        sre.replace(List.of("carol"));
        kit.settle();

        assertThat(kit.notificationsOf("carol")).hasSize(1);
        assertThat(kit.notificationsOf("alice")).as("the card and the reminder").hasSize(2);
    }

    @ParameterizedTest
    @CsvSource({"run, 2", "request, 2", "escalation, 2", "setApprovers, 2", "run, 30", "escalation, 30"})
    void whoeverJoinsAfterTheReminderIsToldOnce(String namedBy, int size) {
        List<String> members = new ArrayList<>(
                IntStream.range(0, size).mapToObj(i -> "member" + i).toList());
        sre.replace(members);
        ApprovalRun run = open("chat", namedBy.equals("run") ? Approvers.from(sre) : Approvers.of("member0"));
        ApprovalRequest.Builder request = request("1");
        if (namedBy.equals("request")) {
            request.approvers(Approvers.from(sre));
        } else if (namedBy.equals("escalation")) {
            request.escalateAfter(ESCALATION, Approvers.from(sre), "on-call");
        }
        run.ask(request.build());
        kit.chat("chat").awaitPending();
        kit.advance(ESCALATION.plus(REMINDER).plusSeconds(1));
        Consumer<List<String>> change =
                namedBy.equals("setApprovers") ? ids -> run.setApprovers(Approvers.of(ids)) : sre::replace;
        Supplier<Integer> cards = () ->
                kit.chat("chat").cards().size() + kit.chat("on-call").cards().size();
        int before = cards.get();

        members.add("carol");
        for (List<String> ids : List.of(members, members.subList(0, size), members)) {
            change.accept(ids);
            kit.settle();
            assertThat(kit.notificationsOf("carol")).hasSize(1);
        }

        assertThat(cards.get()).isEqualTo(before + 1);
    }

    @Test
    void aRunStopsReadingTheTeamOfARequestThatHasEnded() {
        ApprovalRun run = open("chat", Approvers.of("zoe"));
        run.ask(request("1").approvers(Approvers.from(sre)).build());
        SeenCard card = kit.chat("chat").awaitPending();
        card.approve("alice");
        kit.settle();
        long version = run.snapshot().version();

        sre.replace(List.of("carol"));

        assertThat(run.snapshot().version()).isEqualTo(version);
    }

    @Test
    void amongManyRunsAtOnceNoClickThatStartsAfterTheChangeCounts() {
        List<SeenCard> cards = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            open("chat" + i, Approvers.from(sre)).ask(request("1").build());
            cards.add(kit.chat("chat" + i).awaitPending());
        }
        Approvals approvals = kit.approvals();

        List<ClickResult> afterwards = IntStream.range(0, cards.size())
                .parallel()
                .mapToObj(i -> {
                    if (i % 25 == 10) {
                        sre.replace(List.of("bob"));
                    }
                    boolean hasLeft = !sre.members().contains("alice");
                    ClickResult result =
                            approvals.click(cards.get(i).toClick(Operator.of("alice"), Decision.ALLOW_ONCE));
                    return hasLeft ? Optional.of(result) : Optional.<ClickResult>empty();
                })
                .flatMap(Optional::stream)
                .toList();

        assertThat(afterwards).isNotEmpty().noneMatch(ClickResult::isAccepted);
    }

    @Test
    void aBadIdLeavesTheTeamAsItWas() {
        assertThatThrownBy(() -> sre.replace(List.of("carol", " "))).hasMessageContaining("member id");
        assertThat(sre.members()).containsExactly("alice", "bob");
    }

    @Test
    void whatWaitsLeavesOutTheQueuedTheUnshownTheVotedAndTheRequestersOwn() {
        ApprovalRun two =
                open("two", Approvers.of("alice", "bob", "rita").requiring(2).exceptRequester());
        two.ask(request("voted").alsoIn("copy").build());
        two.ask(request("queued").build());
        SeenCard card = kit.chat("two").awaitPending();
        card.approve("alice");
        open("asks", Approvers.of("alice"))
                .askQuestion(Question.builder("Which?").id("question").build());
        kit.chat("asks").awaitPending();
        Barrier held = kit.messenger().blockSend();
        open("slow", Approvers.of("alice")).ask(request("unshown").build());

        assertThat(waitingFor("alice")).isEmpty();
        assertThat(waitingFor("rita")).containsExactly("question");
        WaitingRequest found = kit.approvals().waitingFor(Operator.of("bob")).get(0);
        assertThat(found.run()).isSameAs(two);
        assertThat(found.cards()).extracting(PostedCard::chat).containsExactly("two", "copy");
        assertThat(found.cards().get(0).id()).isEqualTo(card.cardId());
        held.release();
    }

    @Test
    void anEscalationToAnyoneWaitsOnlyOnItsOwnCardAndNotForOutsiders() {
        open("chat", Approvers.of("alice"))
                .ask(request("1")
                        .escalateAfter(ESCALATION, Approvers.anyone(), "on-call")
                        .build());
        kit.chat("chat").awaitPending();
        assertThat(waitingFor("zoe")).isEmpty();

        kit.advance(ESCALATION);

        assertThat(kit.approvals().waitingFor(Operator.of("zoe")).get(0).cards())
                .extracting(PostedCard::chat)
                .containsExactly("on-call");
        assertThat(kit.approvals().waitingFor(Operator.of("zoe").asOutsider())).isEmpty();
    }
}
