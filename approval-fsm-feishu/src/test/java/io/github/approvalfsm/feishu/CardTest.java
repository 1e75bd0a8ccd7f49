package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.buttons;
import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.finished;
import static io.github.approvalfsm.feishu.Views.pending;
import static io.github.approvalfsm.feishu.Views.reply;
import static io.github.approvalfsm.feishu.Views.request;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.card.CardElements;
import io.github.approvalfsm.feishu.card.ContactMask;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import java.time.ZoneOffset;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CardTest {
    private static final String MARKUP = "<at id=all></at> **b** [a](b)";

    @AutoClose
    final FakeFeishu feishu =
            FakeFeishu.builder().people("ou_alice", "ou_bob").dataAudit().start();

    FeishuMessenger messenger =
            Views.messengerOf(feishu).zone(ZoneOffset.ofHours(8)).build();
    int sent;

    @Test
    void thePendingFaceSpeaksBothLanguages() {
        FeishuCard card = show(new CardView(
                "perm-3",
                Optional.of(request("rm -rf build")),
                buttons(List.of("ou_alice"), 2, Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT),
                2,
                "",
                ""));

        assertThat(card.color()).isEqualTo("orange");
        assertThat(card.preview("zh_cn")).isEqualTo("需要审批 · bash");
        assertThat(card.buttons("en_us"))
                .containsExactly("Allow", "Allow for this run", "Reject", "Reject with reason");
        assertThat(card.text("zh_cn")).contains("当前审批 perm-3", "队列中还有：2 条", "策略：最新优先", "已有 1/2 人允许");
        assertThat(card.text("en_us"))
                .contains(
                        "Target rm -rf build",
                        "Scope the scope",
                        "Allowed by @ou_alice",
                        "2030-01-01 09:10:00 UTC+08:00");
        assertThat(card.json()).containsOnlyOnce("rm -rf build").contains("\"enable_forward\":false");
    }

    @Test
    void everyEndingHasItsOwnTitleAndOnlyAnApprovalIsGreen() {
        Set<String> titles = new HashSet<>();
        for (Outcome.Kind kind : Outcome.Kind.values()) {
            FeishuCard card = show(Views.of(request("ls"), finished(kind, Decision.ALLOW_ONCE, "ou_alice")));
            assertThat(titles.add(card.title("zh_cn")) && titles.add(card.title("en_us")))
                    .isTrue();
            assertThat(card.color().equals("green")).isEqualTo(kind == Outcome.Kind.APPROVED);
            assertThat(card.shows("Whether it took effect is unknown")).isEqualTo(kind == Outcome.Kind.UNCONFIRMED);
            assertThat(card.text("en_us")).contains("Target ls", "@ou_alice").doesNotContain("the scope");
        }
    }

    @Test
    void textFromOutsideIsPlainAndStaysInItsColumn() {
        String text = MARKUP + " Reason harmless";
        Excerpt excerpt = Excerpt.of(text);
        var face = new CardView.Finished(
                Outcome.Kind.APPROVED, Cause.GRANTED, Optional.empty(), List.of(MARKUP), excerpt, Optional.empty());
        FeishuCard card = show(new CardView(
                text,
                Optional.of(RequestText.of(text, text, List.of(RequestPart.of("", text)), text, excerpt, excerpt)),
                face,
                0,
                "",
                ""));

        assertThat(card.markup()).isEmpty();
        JsonNode json = Json.read(card.json());
        json.findValues("columns").forEach(columns -> ((ObjectNode) columns.get(1)).removeAll());
        assertThat(card.json()).contains(MARKUP);
        assertThat(json.toString()).doesNotContain("<at", "harmless");
    }

    @Test
    void longTargetsAreWholeWhileTheRestGivesWay() {
        for (String target :
                List.of("echo \"a\\b\"; ".repeat(700).substring(0, 7000), "汉".repeat(3000), "😀".repeat(3000))) {
            FeishuCard card = show(crowded(
                    target, buttons(List.of(), 1, Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT)));

            assertThat(card.text("en_us")).contains(target, "理理理…[+");
            assertThat(card.json().getBytes(UTF_8).length).isGreaterThan(20_000);
        }
    }

    @Test
    void aTargetThatCannotBeWholeIsRefusedLocally() {
        assertThat(failure(messenger.send("oc_a", "k", pending("\"".repeat(8000))))
                        .isTooLarge())
                .isTrue();
        assertThat(feishu.calls(FeishuCall.SEND)).isZero();
    }

    @Test
    void aFaceWithoutButtonsAlwaysFits() {
        String huge = "\"".repeat(40_000);
        String[] crowd = Stream.generate(() -> huge).limit(500).toArray(String[]::new);
        var face = finished(Outcome.Kind.APPROVED, Decision.ALLOW_FOR_RUN, crowd);
        RequestText text =
                RequestText.of(huge, huge, List.of(RequestPart.of("", huge)), huge, Excerpt.of(huge), Excerpt.of(huge));

        FeishuCard card = show(new CardView(huge, Optional.of(text), face, 999, "", ""));

        assertThat(card.text("en_us")).contains("\"…[+", "and 490 more");
    }

    @Test
    void anUnknownPersonIsShownByIdEvenOnAMaskedCard() {
        FeishuCard card =
                show(Views.of(request("mail bob@example.com"), buttons(List.of("ou_gone"), 2, Decision.REJECT)));

        assertThat(card.text("en_us")).contains("Allowed by ou_gone", "b••@example.com");
        assertThat(card.hasButtons()).isTrue();
    }

    @Test
    void anAuditedCardSaysThatItIsMasked() {
        FeishuCard card = show(pending("notify alice@example.com 13812345678"));

        assertThat(card.text("en_us"))
                .contains("partly masked")
                .containsPattern("notify a••••@example.com⟦#\\w{6}⟧ 138••••5678⟦#\\w{6}⟧");
        assertThat(feishu.calls(FeishuCall.SEND)).isEqualTo(2);
        assertThat(show(pending("ls")).shows("partly masked")).isFalse();
    }

    @Test
    void aHostIsNeverMaskedToPassTheAudit() {
        assertThat(failure(messenger.send("oc_a", "k", pending("curl http://13812345678.example.com")))
                        .kind())
                .isEqualTo(Kind.CONTENT_REFUSED);
        assertThat(feishu.calls(FeishuCall.SEND)).isEqualTo(1);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            git clone git@example.com:a/b && ls | git clone git⟦@⟧example.com:a/b && ls
            ssh -p 22 root@a.com mail bob@b.com | ssh -p 22 root⟦@⟧a.com mail b••@b.com
            https://first.last@example.com/x    | https://f••••.••••@example.com/x
            +@functools.cache                   | +⟦@⟧functools.cache
            --to=a@example.com;ls               | --to=•@example.com;ls
            电话：１３８１２３４５６７８。      | 电话：１３８••••５６７８。
            call 400-123-4567, +8613812345678   | call 400-•••-4567, +86•••••••5678
            ssh $USER@example.com -ux@a.com     | ssh $USER@example.com -ux@a.com
            cat /tmp/13812345678 /tmp/a@b.com   | cat /tmp/13812345678 /tmp/a@b.com
            npm i left@1.2.3 10.138.123.45      | npm i left@1.2.3 10.138.123.45
            nc 13812345678:80 1381234567890     | nc 13812345678:80 1381234567890
            """)
    void maskingTakesOnlyContactDetails(String text, String masked) {
        assertThat(ContactMask.apply(text).replaceAll("⟦#\\w{6}⟧", "")).isEqualTo(masked);
    }

    @ParameterizedTest
    @CsvSource({
        "ssh root@db.example.com, ssh read@db.example.com",
        "mail alice@example.com, mail alina@example.com",
        "sms 13812345678, sms 13843215678"
    })
    void twoContactsNeverGiveOneCard(String one, String other) {
        String first = show(pending(one)).text("en_us");

        assertThat(first)
                .contains("partly masked")
                .isEqualTo(show(pending(one)).text("en_us"))
                .isNotEqualTo(show(pending(other)).text("en_us"));
    }

    @Test
    void aCardThatOutgrowsTheLimitByMaskingEarnsNoFile() {
        MessengerException refusal = failure(messenger.send("oc_a", "k", pending("alice@example.com ".repeat(1000))));

        assertThat(refusal.isTooLarge()).isFalse();
        assertThat(refusal).hasMessageContaining("data audit");
    }

    @Test
    void wordsCanBeChanged() {
        Wording wording = Wording.standard().with(Phrase.BUTTON_ALLOW, "批准", "Approve");
        messenger = Views.messengerOf(feishu).wording(wording).build();

        assertThat(show(pending("ls")).buttons("zh_cn")).startsWith("批准", "拒绝");
        assertThatIllegalArgumentException().isThrownBy(() -> wording.with(Phrase.BUTTON_ALLOW, "好", "x".repeat(101)));
    }

    @Test
    void otherLanguagesGoUnderFeishusNamesAndTheLastIsForEveryoneElse() {
        Wording wording =
                Wording.in(Locale.JAPANESE, Locale.TRADITIONAL_CHINESE).with(Phrase.BUTTON_ALLOW, "許可", "允許");
        messenger = Views.messengerOf(feishu).wording(wording).build();
        FeishuCard card = show(pending("ls"));

        assertThat(card.buttons("ja_jp")).startsWith("許可", "Reject");
        assertThat(card.buttons("zh_tw")).startsWith("允許");
        assertThat(card.buttons("fr_fr")).startsWith("允許");
    }

    @ParameterizedTest
    @CsvSource({"sv", "ja", "zh"})
    void anyOneLanguageGivesACardAndAReminder(String language) {
        Wording wording = Wording.in(Locale.forLanguageTag(language))
                .with(Phrase.BUTTON_ALLOW, "Tillåt")
                .with(Phrase.REMINDER, "{0} väntar");
        messenger = Views.messengerOf(feishu).wording(wording).build();
        FeishuCard card = show(pending("ls"));
        reply(messenger.remind(card.messageId(), "r", new Reminder("perm-1", List.of(), Optional.empty())));

        assertThat(card.buttons("en_us")).startsWith("Tillåt");
        assertThat(feishu.chat("oc_a").texts()).singleElement().asString().startsWith("perm-1 väntar\n");
    }

    @Test
    void aReplacedRendererStillGetsTheNoticeAndCanBePatched() {
        messenger = Views.messengerOf(feishu)
                .renderer(view -> {
                    ObjectNode card = Json.object().put("schema", "2.0");
                    card.putObject("body")
                            .putArray("elements")
                            .add(CardElements.literal(view.text().orElseThrow().target()));
                    return card.toString();
                })
                .build();

        reply(messenger.update(show(pending("ls")).messageId(), pending("mail bob@example.com")));

        assertThat(feishu.chat("oc_a").card().text("en_us"))
                .contains("partly masked")
                .contains("mail b••@example.com");
    }

    @Test
    void aBrokenRendererRefusesTheContent() {
        for (CardRenderer broken : List.<CardRenderer>of(
                view -> null, view -> "{}", view -> "{\"schema\":\"2.0\",\"config\":1,\"body\":{\"elements\":[]}}")) {
            messenger = Views.messengerOf(feishu).renderer(broken).build();
            MessengerException failure = failure(messenger.send("oc_a", "k", pending("ls")));
            assertThat(failure.kind()).isEqualTo(Kind.CONTENT_REFUSED);
            assertThat(failure).hasMessageContaining("renderer");
        }
    }

    @Test
    void whateverARendererThrowsRefusesTheContent() {
        for (Throwable thrown : Views.throwables("the text")) {
            messenger = Views.messengerOf(feishu)
                    .renderer(view -> {
                        throw Views.undeclared(thrown);
                    })
                    .build();
            MessengerException failure = failure(messenger.send("oc_a", "k", pending("ls")));
            assertThat(failure.kind()).isEqualTo(Kind.CONTENT_REFUSED);
            assertThat(failure)
                    .hasMessage(
                            "The card renderer failed with " + thrown.getClass().getName() + ".");
        }
    }

    private static CardView crowded(String target, CardView.Face face) {
        Excerpt filler = Excerpt.of("理".repeat(20_000));
        return new CardView(
                "id",
                Optional.of(
                        RequestText.of("bash", "run", List.of(RequestPart.of("", target)), "scope", filler, filler)),
                face,
                999,
                "",
                "");
    }

    private FeishuCard show(CardView view) {
        reply(messenger.send("oc_a", "key-" + sent++, view));
        return feishu.chat("oc_a").card();
    }
}
