package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.awaitility.Awaitility.await;

import com.slack.api.methods.response.users.UsersInfoResponse;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Origin;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.Team;
import io.github.approvalfsm.slack.People.Standing;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import io.github.approvalfsm.testkit.SlackFault;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Who counts as anyone, and what happens when Slack cannot say. The bot has never looked up UNEW. */
class GuestsTest {
    @AutoClose
    final Bot bot = new Bot();

    final SlackChat chat = bot.chat;
    final AtomicLong nanoTime = new AtomicLong();
    final People people =
            Support.messengerOf(bot.slack).nanoTime(nanoTime::get).build().people();

    private CompletableFuture<Outcome> ask(Approvers approvers) {
        return bot.approvals.open("run", "CTEAM", approvers).ask(Bot.request().build());
    }

    @ParameterizedTest
    @ValueSource(strings = {"UGUEST", "USTRANGER"})
    void aGuestOrAStrangerIsNotAnyoneAndStartsNothingButMayBeNamed(String person) {
        ApprovalRun run = bot.approvals.open("run", "CTEAM", Approvers.anyone());
        var outcome = run.ask(Bot.request().build());
        SlackCard card = bot.awaitButtons();

        card.click(person, "Allow");
        card.reply(person, "<@UBOT> approve " + card.requestCode());
        chat.say(person, "<@UBOT> deploy");
        bot.slack.chat(person).say(person, "deploy");

        assertThat(chat.awaitEphemeral(person)).contains("not an approver");
        assertThat(outcome).isNotDone();
        assertThat(bot.heard).isEmpty();
        run.setApprovers(Approvers.of(person));
        card.click(person, "Allow");
        assertThat(resultOf(outcome).isApproved()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {"S0614TZR7", " S0614TZR7 ", "<!subteam^S0614TZR7>", "@sre", "#ops", "C0123ABCD", "<@U0123>"})
    void whatIsNoPersonIsRefusedWhereverApproversAreNamed(String id) {
        Approvers group = Approvers.of("UALICE", id);
        ApprovalRun run = bot.open("CTEAM");
        List<ThrowingCallable> uses = List.of(
                () -> bot.approvals.open("other", "CTEAM", group),
                () -> run.setApprovers(group),
                () -> run.ask(Bot.request().approvers(group).build()),
                () -> run.ask(Bot.request()
                        .escalateAfter(Duration.ofMinutes(1), group, "COPS")
                        .build()),
                () -> run.askQuestion(Question.builder("Where?").askedOf(group).build()));

        assertThat(uses)
                .allSatisfy(use -> assertThatIllegalArgumentException()
                        .isThrownBy(use)
                        .withMessageContainingAll(id.strip(), "Team"));
        run.setApprovers(Approvers.of("U0123ABCD", "W0123ABCD", "SAM", "alice"));
    }

    @Test
    void aTeamOfNothingButGroupsIsRefusedAndOneThatHasAPersonWorks() {
        Team team = Team.of("S0614TZR7");
        assertThatIllegalArgumentException()
                .isThrownBy(() -> ask(Approvers.from(team)))
                .withMessageContaining("S0614TZR7");

        team.replace(List.of("S0614TZR7", "UALICE"));
        var outcome = ask(Approvers.from(team));
        bot.awaitButtons().click("UALICE", "Allow");

        assertThat(resultOf(outcome).isApproved()).isTrue();
    }

    @Test
    void aBusyChannelLeavesLookUpsForThoseWhoAddressTheBotAndLosesNothing() {
        IntStream.range(0, 80).forEach(i -> chat.say("UCROWD" + i, "good morning"));
        chat.say("UNEW", "<@UBOT> deploy");

        await().until(() -> bot.heard.stream().anyMatch(SlackMessage::addressesBot));
        assertThat(bot.slack.calls(SlackCall.USER_INFO)).isEqualTo(People.SPARE_PER_MINUTE + 1);
        bot.nanoTime.set(Duration.ofMinutes(1).toNanos());
        await().until(() -> bot.heard.size() == 81);
    }

    @Test
    void inABusyChannelARejectionWithNoMentionIsNotOvertaken() {
        var outcome = ask(Approvers.anyone());
        String code = bot.awaitButtons().requestCode();
        IntStream.range(0, 80).forEach(i -> chat.say("UCROWD" + i, "good morning"));

        chat.say("UNEW", "reject " + code + " not on Friday");
        chat.say("UOTHER", "<@UBOT> approve " + code);

        await().until(outcome::isDone);
        assertThat(outcome.join().comment()).isEqualTo("not on Friday");
    }

    static Stream<SlackFault> faults() {
        return Stream.of(
                SlackFault.error("missing_scope"),
                SlackFault.error("user_not_found"),
                SlackFault.raw(503, "down"),
                SlackFault.raw(200, "<html>"),
                SlackFault.stalledBody());
    }

    @ParameterizedTest
    @MethodSource("faults")
    void whenSlackCannotSayAClickIsNotAnyonesAndItsAuthorIsTold(SlackFault fault) {
        var outcome = ask(Approvers.anyone());
        bot.slack.failNext(SlackCall.USER_INFO, fault);

        bot.awaitButtons().click("UNEW", "Allow");

        assertThat(chat.awaitEphemeral("UNEW")).contains("could not check");
        assertThat(outcome).isNotDone();
    }

    @ParameterizedTest
    @MethodSource("faults")
    void aNamedApproversClickCountsAllTheSame(SlackFault fault) {
        var outcome = ask(Approvers.of("UNEW"));
        bot.slack.failNext(SlackCall.USER_INFO, fault);

        bot.awaitButtons().click("UNEW", "Allow");

        assertThat(resultOf(outcome).isApproved()).isTrue();
        assertThat(chat.ephemerals("UNEW")).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({"stop, true", "<@UBOT> stop, true", "<@UBOT> stop, false"})
    void aRequesterOrANamedApproverCanStopAllTheSame(String words, boolean isRequester) {
        Origin origin = Origin.unknown().requestedBy(Operator.of(isRequester ? "UNEW" : "UALICE"));
        var outcome = bot.approvals
                .open("run", "CTEAM", Approvers.of(isRequester ? "UALICE" : "UNEW"), origin)
                .ask(Bot.request().build());
        bot.slack.failNext(SlackCall.USER_INFO, SlackFault.rateLimited(Duration.ofSeconds(30)));

        bot.awaitButtons().reply("UNEW", words);

        assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.CANCELLED);
    }

    @Test
    void whenSlackCannotSayATaskDoesNotStartAndTheNextOneDoes() {
        SlackChat direct = bot.slack.chat("UNEW");
        bot.slack.failNext(SlackCall.USER_INFO, SlackFault.raw(503, "down"));

        direct.say("UNEW", "first");
        assertThat(direct.awaitEphemeral("UNEW")).contains("cannot start a task");
        direct.say("UNEW", "second");

        await().until(() -> !bot.heard.isEmpty());
        assertThat(bot.heard).extracting(SlackMessage::text).containsExactly("second");
    }

    @Test
    void aChannelKeepsItsOrderDuringALookUpAndOtherChannelsGoOn() {
        try (var lookUp = bot.slack.holdNext(SlackCall.USER_INFO)) {
            chat.say("UNEW", "1");
            lookUp.awaitEntered();
            chat.say("UALICE", "2");
            chat.say("UNEW", "3");
            bot.slack.chat("COTHER").say("UALICE", "elsewhere");
        }

        await().until(() -> bot.heard.size() == 4);
        assertThat(bot.heard).extracting(SlackMessage::text).containsExactly("elsewhere", "1", "2", "3");
    }

    @Test
    void allowDoesNotOvertakeRejectWhileBothWaitForALookUp() {
        var outcome = ask(Approvers.of("UNEW"));
        SlackCard card = bot.awaitButtons();

        try (var lookUp = bot.slack.holdNext(SlackCall.USER_INFO)) {
            for (String button : List.of("Reject", "Allow")) {
                Thread click = new Thread(() -> card.click("UNEW", button));
                click.start();
                await().pollInterval(Duration.ofMillis(5)).until(() -> click.getState() != Thread.State.RUNNABLE);
            }
            lookUp.awaitEntered();
        }

        assertThat(resultOf(outcome).kind()).isEqualTo(Outcome.Kind.REJECTED);
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            value = {
                "team_id: TOURS | MEMBER",
                "team_id: TOURS, is_restricted: true | OUTSIDER",
                "team_id: TOURS, is_ultra_restricted: true | OUTSIDER",
                "team_id: TTHEIRS, is_stranger: true | OUTSIDER",
                "team_id: EOURS | MEMBER",
                "team_id: TSIBLING, enterprise_user: {enterprise_id: EOURS} | MEMBER",
                "team_id: TSIBLING, enterprise_user: {enterprise_id: EOURS}, is_restricted: true | OUTSIDER",
                "team_id: TTHEIRS, enterprise_user: {enterprise_id: ETHEIRS} | OUTSIDER",
                "name: nameless | OUTSIDER"
            })
    void aUserAsTheOfficialSdkWritesOneIsJudgedByOrganisationAndGuestFlags(String fields, Standing standing) {
        var response = Support.STRICT.fromJson("{ok: true, user: {" + fields + "}}", UsersInfoResponse.class);
        bot.slack.failNext(SlackCall.USER_INFO, SlackFault.raw(200, Support.STRICT.toJson(response)));
        bot.slack.failNext(
                SlackCall.AUTH_TEST,
                SlackFault.raw(200, "{\"ok\":true,\"team_id\":\"TOURS\",\"enterprise_id\":\"EOURS\"}"));

        assertThat(resultOf(people.standingOf("UNEW"))).isEqualTo(standing);
    }

    @Test
    void nobodyIsAMemberWhileTheBotCannotLookUpItsOwnWorkspace() {
        bot.slack.failNext(SlackCall.AUTH_TEST, SlackFault.raw(503, "down"));

        assertThat(resultOf(people.standingOf("UNEW"))).isEqualTo(Standing.UNKNOWN);
        assertThat(resultOf(people.standingOf("UNEW"))).isEqualTo(Standing.MEMBER);
    }

    @Test
    void aPersonIsLookedUpOnceInTenMinutes() {
        int before = bot.slack.calls(SlackCall.USER_INFO);

        IntStream.range(0, 200).parallel().forEach(i -> resultOf(people.standingOf("UNEW")));
        assertThat(bot.slack.calls(SlackCall.USER_INFO)).isEqualTo(before + 1);

        nanoTime.set(People.MEMORY.toNanos());
        resultOf(people.standingOf("UNEW"));
        assertThat(bot.slack.calls(SlackCall.USER_INFO)).isEqualTo(before + 2);
    }

    @Test
    void aRateLimitIsWaitedOutAndKnownPeopleStayKnown() {
        resultOf(people.standingOf("UALICE"));
        bot.slack.failNext(SlackCall.USER_INFO, SlackFault.rateLimited(Duration.ofSeconds(30)));
        resultOf(people.standingOf("UNEW"));

        assertThat(resultOf(people.standingOf("UNEW"))).isEqualTo(Standing.UNKNOWN);
        assertThat(resultOf(people.standingOf("UALICE"))).isEqualTo(Standing.MEMBER);
        nanoTime.set(Duration.ofSeconds(30).toNanos());
        assertThat(resultOf(people.standingOf("UNEW"))).isEqualTo(Standing.MEMBER);
    }
}
