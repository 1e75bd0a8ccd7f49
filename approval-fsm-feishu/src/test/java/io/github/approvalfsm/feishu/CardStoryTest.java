package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.buttons;
import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.finished;
import static io.github.approvalfsm.feishu.Views.reply;
import static io.github.approvalfsm.feishu.Views.request;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.card.CardContent;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuFault;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a card says around its request: whom it asks, where it came from, and how it went. */
class CardStoryTest {
    private static final CardView.Pending BUTTONS = buttons(List.of(), 1, Decision.ALLOW_ONCE, Decision.REJECT);
    private static final CardView.Finished ALLOWED = finished(Outcome.Kind.APPROVED, Decision.ALLOW_ONCE, "ou_alice");

    @AutoClose
    final FakeFeishu feishu =
            FakeFeishu.builder().people("ou_alice", "ou_bob").dataAudit().start();

    final FeishuMessenger messenger = Views.messengerOf(feishu).build();
    int sent;

    @Test
    void onlyApproversWithAnOpenIdAreMentioned() {
        FeishuCard card = show(from(asking("ou_alice", "all", "ou_x></at><at id=all"), "<at id=all></at>", "ou_bob"));

        assertThat(card.markup()).containsExactly("<at id=ou_alice></at>");
        assertThat(card.text("en_us"))
                .contains("Origin <at id=all></at>", "Requested by @ou_bob", "all, ou_x></at><at id=all")
                .doesNotContain("Escalated");
    }

    @ParameterizedTest
    @ValueSource(strings = {"ou_gone", "alice@example.com"})
    void anApproverWhomThePlatformRefusesNeverCostsTheCard(String approver) {
        assertThat(show(asking(approver)).hasButtons()).isTrue();
        assertThat(feishu.calls(FeishuCall.SEND)).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void oneStaleApproverCostsTheOthersNeitherMentionNorReminder(int position) {
        List<String> approvers = new ArrayList<>(List.of("ou_alice", "ou_bob"));
        approvers.add(position, "ou_gone");

        String log = Views.logOf(() -> show(asking(approvers.toArray(String[]::new))));
        reply(messenger.remind(
                feishu.chat("oc_a").card().messageId(), "r", new Reminder("perm-1", approvers, Optional.empty())));

        assertThat(feishu.chat("oc_a").notified()).containsExactly("ou_alice", "ou_bob", "ou_alice", "ou_bob");
        assertThat(log).contains("some approvers were not notified").doesNotContain("ou_gone");
    }

    @Test
    void approversWhoCannotBeMentionedAreStillNamed() {
        CardView view = asking("ou_gone", "ou_left", "ou_alice");

        assertThat(show(view).text("en_us")).contains("@ou_alice");
        reply(messenger.update(feishu.chat("oc_a").card().messageId(), view));

        assertThat(feishu.chat("oc_a").card().text("en_us")).contains("@ou_alice");
        assertThat(feishu.calls(FeishuCall.SEND)).isEqualTo(5);
        assertThat(feishu.calls(FeishuCall.PATCH)).isEqualTo(2);
    }

    @Test
    void anUnknownRequesterCostsNoMention() {
        assertThat(show(from(asking("ou_alice"), "", "ou_gone")).markup()).hasSize(1);
    }

    @Test
    void anEscalationIsSaid() {
        CardView view = Views.of(request("ls"), Views.asking(BUTTONS, List.of("ou_bob"), true));

        assertThat(show(view).text("en_us")).contains("Approvers @ou_bob", "Escalated");
    }

    @ParameterizedTest
    @CsvSource({"SUCCEEDED, green, and it ran", "FAILED, carmine, failed", "SKIPPED, grey, did not run"})
    void aResultSetsTheTitleAndColour(Execution.Status status, String colour, String words) {
        FeishuCard card = show(Views.of(request("ls"), reported(ALLOWED, status, "exit 3")));

        assertThat(card.color()).isEqualTo(colour);
        assertThat(card.title("en_us")).endsWith(words);
        assertThat(card.text("en_us")).contains("Result exit 3");
    }

    @ParameterizedTest
    @CsvSource({
        "UNDELIVERABLE, TOO_LARGE, too long",
        "CANCELLED, SHUTDOWN, restarted",
        "EXPIRED, EXPIRED_UNSEEN, before anyone was shown",
        "NOT_ACCEPTED, NO_APPROVER, other than the requester"
    })
    void aFaceWithoutButtonsSaysWhy(Outcome.Kind kind, Cause cause, String words) {
        var face = new CardView.Finished(kind, cause, Optional.empty(), List.of(), Excerpt.of(""), Optional.empty());

        assertThat(show(Views.of(request("ls"), face)).text("en_us")).contains(words);
    }

    @ParameterizedTest
    @CsvSource({"230025, true", "230022, false", "230028, false", "230099, false"})
    void onlyARefusalForSizeIsTooLarge(int code, boolean tooLarge) {
        feishu.failNext(FeishuCall.SEND, FeishuFault.error(code, "refused"));

        assertThat(failure(messenger.send("oc_a", "k", Views.pending("ls"))).isTooLarge())
                .isEqualTo(tooLarge);
    }

    @Test
    void whatWasWholeBesideButtonsStaysWholeAtTheLargestEnding() {
        IntFunction<CardView> offering = length -> Views.of(request("x".repeat(length)), BUTTONS);
        int longest = 30_000;
        while (!fits(offering.apply(longest))) {
            longest -= 100;
        }
        Excerpt words = Excerpt.of("理".repeat(1000));
        List<String> crowd =
                IntStream.range(0, 12).mapToObj(i -> "人".repeat(60) + i).toList();
        var ending = reported(
                new CardView.Finished(
                        Outcome.Kind.UNCONFIRMED,
                        Cause.SHUTDOWN,
                        Optional.of(Decision.REJECT),
                        crowd,
                        words,
                        Optional.empty()),
                Execution.Status.FAILED,
                words.kept());

        FeishuCard card = show(Views.of(request("x".repeat(longest)), ending));

        assertThat(longest).isGreaterThan(10_000);
        assertThat(card.text("en_us")).contains("characters\n" + "x".repeat(longest) + "\n", "Reason clean up");
    }

    private static boolean fits(CardView view) {
        Wording words = Wording.standard();
        try {
            return CardContent.toSend(CardRenderer.standard(words, ZoneOffset.UTC), words, view)
                    .json()
                    .contains("clean up");
        } catch (MessengerException refused) {
            return false;
        }
    }

    private static CardView asking(String... approvers) {
        return Views.of(request("ls"), Views.asking(BUTTONS, List.of(approvers), false));
    }

    private static CardView.Finished reported(CardView.Finished face, Execution.Status status, String note) {
        return new CardView.Finished(
                face.kind(),
                face.cause(),
                face.decision(),
                face.by(),
                face.comment(),
                Optional.of(new CardView.Report(status, Excerpt.of(note))));
    }

    private static CardView from(CardView view, String origin, String requester) {
        return new CardView(view.requestId(), view.text(), view.face(), view.waiting(), origin, requester);
    }

    private FeishuCard show(CardView view) {
        reply(messenger.send("oc_a", "key-" + sent++, view));
        return feishu.chat("oc_a").card();
    }
}
