package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Views.buttons;
import static io.github.approvalfsm.feishu.Views.failure;
import static io.github.approvalfsm.feishu.Views.finished;
import static io.github.approvalfsm.feishu.Views.reply;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuCard.Panel;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** How a card lays out arguments, blocks and a request that is in a file. */
class CardBlocksTest {
    private static final CardView.Pending BUTTONS =
            buttons(List.of(), 1, Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT);
    private static final String CODE = "if a < b && !ok {\n\tlog(\"**a**\", `b`)\n}\n";
    private static final Excerpt NONE = Excerpt.of("");

    @AutoClose
    final FakeFeishu feishu = FakeFeishu.builder().start();

    final FeishuMessenger messenger = Views.messengerOf(feishu).build();
    int sent;

    @Test
    void anEditHasItsPathFirstAndItsCodeAsCode() {
        FeishuCard card = show(text(new RequestPart("new", CODE, 3, true), RequestPart.of("path", "a.go")));

        assertThat(card.text("en_us")).contains("Tool edit\nArguments ▸ path: a.go\n▸ new · 3 lines · CRLF\n" + CODE);
        assertThat(card.panels("zh_cn")).containsExactly(new Panel("▸ new · 3 行 · CRLF", CODE, false, true));
        assertThat(card.markup()).isEmpty();
    }

    @Test
    void whatIsLongIsFoldedWhole() {
        Excerpt details = Excerpt.of("why" + "\n↳ so".repeat(29));
        List<RequestPart> parts = List.of(
                RequestPart.of("", "x".repeat(2000)),
                RequestPart.of("a", CODE.repeat(70)),
                RequestPart.of("b", CODE.repeat(5)),
                RequestPart.of("c", CODE.repeat(4)));

        assertThat(show(RequestText.of("edit", "", parts, "", NONE, details)).panels("en_us"))
                .containsExactly(
                        new Panel("Target · 1 line, 2000 characters", "x".repeat(2000), true, false),
                        new Panel("▸ a · 210 lines", CODE.repeat(70), true, true),
                        new Panel("▸ b · 15 lines", CODE.repeat(5), false, true),
                        new Panel("▸ c · 12 lines", CODE.repeat(4), true, true),
                        new Panel("Details · 30 lines", "why" + "\nso".repeat(29), true, false));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "```\n**b**",
                "~~~",
                "<at id=all></at>",
                "< at id=all>",
                "</p>",
                "<!-- x -->",
                "&#60;",
                "&nbsp;",
                "![a](img_b)",
                "ls -l /var/log/app                 ; reboot",
                "\t\t\t\t\t\t\t\t reboot",
                "ls\t\t\t\t\t\t\t\t\t\t ; reboot"
            })
    void aBlockThatCouldBeMarkupOrHideItsEndIsPlain(String line) {
        FeishuCard card = show(text(RequestPart.of("<at id=all></at>{1}", "a\n" + line)));

        assertThat(card.markup()).isEmpty();
        assertThat(card.panels("en_us")).singleElement().satisfies(panel -> {
            assertThat(panel.title()).startsWith("▸ <at id=all></at>{1} · ");
            assertThat(panel.text()).isEqualTo("a\n" + line);
            assertThat(panel.code()).isFalse();
        });
    }

    @Test
    void aNameCannotStateItsOwnCountOfLines() {
        assertThat(show(text(RequestPart.of("a · 1 line", CODE))).panels("en_us"))
                .extracting(Panel::title)
                .containsExactly("▸ a ⟦U+00B7⟧ 1 line · 3 lines");
    }

    @Test
    void theLargestRequestThatFitsStaysWholeThroughVotesAndItsEnding() {
        List<String> voters = IntStream.range(0, 10)
                .mapToObj(i -> "ou_" + String.valueOf(i).repeat(32))
                .toList();
        CardView.Pending atFirst = buttons(List.of(), 11, Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT);
        int fits = 0;
        for (int step = 1 << 14; step > 0; step /= 2) {
            var sending = messenger.send("oc_b", "key-" + sent++, Views.of(ofLength(fits + step), atFirst));
            fits += reply(sending.handle((id, refused) -> refused == null)) ? step : 0;
        }

        assertThat(fits).isGreaterThan(20_000);
        for (CardView.Face later : List.of(
                Views.asking(
                        buttons(voters, 11, Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT),
                        List.of(),
                        true),
                finished(Outcome.Kind.APPROVED, Decision.ALLOW_ONCE))) {
            assertThat(show(new CardView("perm-1", Optional.of(ofLength(fits)), later, 12, "", ""))
                            .panels("en_us"))
                    .extracting(Panel::text)
                    .containsExactly("x".repeat(fits));
        }
    }

    private static RequestText ofLength(int length) {
        return text(RequestPart.of("content", "x".repeat(length)));
    }

    @Test
    void paragraphsArePlainSoThatTheyWrap() {
        assertThat(show(text(RequestPart.of("body", "Hello,\n" + "word ".repeat(33))))
                        .panels("en_us"))
                .extracting(Panel::code)
                .containsExactly(false);
    }

    @Test
    void manyShortArgumentsFitAndTooManyBlocksAreTooLarge() {
        assertThat(show(most("v")).text("en_us")).contains("▸ n0: v\n", "▸ n99: v");
        assertThat(failure(messenger.send("oc_a", "k", Views.of(most("a\nb"), BUTTONS)))
                        .isTooLarge())
                .isTrue();
    }

    @Test
    void besideAFileTheCostliestTextFits() {
        String huge = "😀".repeat(20_000);
        RequestPart wide = RequestPart.of("\"".repeat(100), "\"".repeat(120));
        RequestText whole =
                RequestText.of(huge, huge, List.of(wide, wide, wide, wide, wide), huge, Excerpt.of(huge), NONE);

        assertThat(show(whole.beside(new RequestFile("r.txt", "x".repeat(51_200))))
                        .text("en_us"))
                .contains("this is not all of it", "r.txt (50.0 KB)");
    }

    private static RequestText most(String value) {
        return text(IntStream.range(0, Limits.ARGUMENTS)
                .mapToObj(i -> RequestPart.of("n" + i, value))
                .toArray(RequestPart[]::new));
    }

    private static RequestText text(RequestPart... parts) {
        return RequestText.of("edit", "", List.of(parts), "", NONE, NONE);
    }

    private FeishuCard show(RequestText text) {
        return show(Views.of(text, BUTTONS));
    }

    private FeishuCard show(CardView view) {
        reply(messenger.send("oc_a", "key-" + sent++, view));
        return feishu.chat("oc_a").card();
    }
}
