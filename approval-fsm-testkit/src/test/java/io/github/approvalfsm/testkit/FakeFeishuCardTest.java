package io.github.approvalfsm.testkit;

import static io.github.approvalfsm.testkit.FeishuTestBot.ALLOW;
import static io.github.approvalfsm.testkit.FeishuTestBot.CHAT;
import static io.github.approvalfsm.testkit.FeishuTestBot.FORM;
import static io.github.approvalfsm.testkit.FeishuTestBot.SUBMIT;
import static io.github.approvalfsm.testkit.FeishuTestBot.card;
import static io.github.approvalfsm.testkit.FeishuTestBot.div;
import static io.github.approvalfsm.testkit.FeishuTestBot.json;
import static io.github.approvalfsm.testkit.FeishuTestBot.message;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class FakeFeishuCardTest {
    private static final FakeFeishu FEISHU =
            FakeFeishu.builder().people("ou_alice").dataAudit().start();
    private static final FeishuTestBot BOT = new FeishuTestBot(FEISHU);
    private static final String RULE = "{'tag':'hr'}";

    @AfterAll
    static void stop() {
        FEISHU.close();
    }

    static Stream<Arguments> badCards() {
        return Stream.of(
                arguments("not a JSON object", "{"),
                arguments("unknown property wide_screen_mode", card().replace("update_multi", "wide_screen_mode")),
                arguments("unknown property colour in card.body.elements[0]", card("{'tag':'hr','colour':'red'}")),
                arguments("unknown property en-US", card().replace("zh_cn", "en-US")),
                arguments("unknown tag", card("{'tag':'textarea'}")),
                arguments("200861", card("{'tag':'action','actions':[]}")),
                arguments("200861", card("{'tag':'note','elements':[]}")),
                arguments("200861", json("{'schema':'2.0','i18n_elements':{}}")),
                arguments("needs schema 2.0", card().replace("2.0", "2")),
                arguments("update_multi must be true", card().replace("true", "false")),
                arguments("template must be one of", card().replace("orange", "gray")),
                arguments("needs title", json("{'schema':'2.0','header':{}}")),
                arguments("11310; ErrMsg: element exceeds the limit", card(copies(100, div("x")))),
                arguments("nest more than 5", card(nested(6, RULE))),
                arguments("needs header", card("{'tag':'collapsible_panel','elements':[]}")),
                arguments("directly under body", card(panel(FORM))),
                arguments("directly under body", card(nested(1, FORM))),
                arguments("needs a submit button", card(FORM.replace("submit", "reset"))),
                arguments("200530", card(FORM.replace("'name':'why',", ""))),
                arguments("duplicate name", card(FORM, SUBMIT)),
                arguments("max_length must be from 1 to 1000", card(FORM.replace(":9", ":1001"))),
                arguments("duplicate element_id", card(copies(2, "{'tag':'hr','element_id':'a'}"))),
                arguments("element_id must be", card("{'tag':'hr','element_id':'perm-1'}")),
                arguments("element_id must be", card("{'tag':'hr','element_id':'" + "a".repeat(21) + "'}")),
                arguments("at most 100 characters", card(ALLOW.replace("允许", "长".repeat(101)))),
                arguments("must be one of [column]", card("{'tag':'column_set','columns':[" + RULE + "]}")),
                arguments("100290", card("{'tag':'person','user_id':'ou_bob'}")),
                arguments("100290", card("{'tag':'person_list','persons':[{'id':'ou_bob'}]}")),
                arguments("100290", card("{'tag':'markdown','content':'<at id=ou_bob></at>'}")),
                arguments("EMAIL_ADDRESS", card(div("git@example.com:repo"))),
                arguments("EMAIL_ADDRESS", card(div("alice\u200b＠example.com"))),
                arguments("PHONE_NUMBER", card(div("电话13800138000"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("badCards")
    void refusesOnSendAndOnPatch(String cause, String bad) {
        String id = BOT.send(card(div("good"))).messageId();

        assertThat(BOT.send(bad).message()).contains(cause);
        assertThat(BOT.patch(id, bad).message()).contains(cause);
        assertThat(FEISHU.chat(CHAT).card().text("en_us")).isEqualTo("good");
    }

    static Stream<String> cardsAtTheLimits() {
        return Stream.of(
                card(copies(99, div("x")), RULE),
                card(nested(5, RULE)),
                card(ALLOW.replace("允许", "长".repeat(100)), FORM),
                card(ALLOW.replace("'choice'", "'tag'"), "{'tag':'hr','element_id':'" + "a".repeat(20) + "'}"),
                card("{'tag':'person_list','drop_invalid_user_id':true,'persons':[{'id':'ou_bob'}]}"),
                card(div("<at id=ou_bob></at> a***@example.com 138****8000 1767225590000")));
    }

    @ParameterizedTest(name = "{index}")
    @MethodSource("cardsAtTheLimits")
    void accepts(String good) {
        assertThat(BOT.send(good).message()).isEqualTo("success");
    }

    @Test
    void sizeIsTheBytesOfTheRequest() {
        int room = 30 * 1024 - message(card(div(""))).toString().length() - "请求".length() * 2;
        String filling = "长".repeat(room / 3) + "x".repeat(room % 3);

        assertThat(BOT.send(card(div(filling))).code()).isZero();
        assertThat(BOT.send(card(div(filling + "x"))).code()).isEqualTo(230025);
    }

    @Test
    void patchKeepsTheSchemaAndNeedsUpdateMultiOnBothCards() {
        String version1 = json("{'config':{'update_multi':true},'elements':[]}");
        String unshared = json("{'schema':'2.0'}");

        assertThat(BOT.patch(BOT.send(card()).messageId(), version1).message()).contains("200830");
        assertThat(BOT.patch(BOT.send(version1).messageId(), card()).message()).contains("200800");
        assertThat(BOT.patch(BOT.send(card()).messageId(), unshared).message()).contains("update_multi");
        assertThat(BOT.patch(BOT.send(unshared).messageId(), card()).message()).contains("update_multi");
    }

    @Test
    void readsAsEachViewerSeesIt() {
        String markup = "<font color=red>&#60;b</font> <at id=ou_alice></at>";
        BOT.send(card(
                div("<b>literal</b>"),
                "{'tag':'markdown','content':'" + markup + "'}",
                RULE,
                nested(1, div("by") + "]},{'tag':'column','elements':[{'tag':'person','user_id':'on_alice'}"),
                panel(div("inside")),
                ALLOW,
                ALLOW.replace("'button'", "'button','disabled':true"),
                FORM));
        FeishuCard card = FEISHU.chat(CHAT).card();

        assertThat(card.text("en_us")).isEqualTo("<b>literal</b>\n<b @ou_alice\n---\nby @on_alice\nMore\ninside");
        assertThat(card.rows("en_us")).hasSize(5).contains(List.of("by", "@on_alice"));
        assertThat(card.markup()).containsExactly(markup);
        assertThat(card.color()).isEqualTo("orange");
        assertThat(card.preview("zh_cn")).isEqualTo("请求");
        assertThat(card.title("ja_jp")).isEqualTo("Ask");
        assertThat(card.buttons("zh_cn")).containsExactly("允许", "Send");
        assertThat(card.inputs()).containsExactly("why");
        assertThat(card.shows("请求")).isTrue();
        assertThat(card.shows("font")).isFalse();
    }

    @Test
    void panelsSayWhetherTheyAreFoldedAndHoldCode() {
        String open = panel(markdown("````diff\\n```\\n**a**\\n````\\nafter"))
                .replace("'header'", "'expanded':true,'header'");
        BOT.send(card(open, panel(div("```"))));
        FeishuCard card = FEISHU.chat(CHAT).card();

        assertThat(card.panels("en_us"))
                .containsExactly(
                        new FeishuCard.Panel("More", "```\n**a**\nafter", false, true),
                        new FeishuCard.Panel("More", "```", true, false));
        assertThat(card.markup()).containsExactly("after");
    }

    @Test
    void aFenceDoesNotDisarmATag() {
        assertThat(BOT.send(card(markdown("```\\n<at id=ou_bob></at>\\n```"))).message())
                .contains("100290");
        BOT.send(card(markdown("~~~\\nList<String> a")));

        assertThat(FEISHU.chat(CHAT).card().text("en_us")).isEqualTo("List a");
        assertThat(FEISHU.chat(CHAT).card().markup()).containsExactly("List<String> a");
    }

    private static String markdown(String content) {
        return "{'tag':'markdown','content':'" + content + "'}";
    }

    private static String panel(String element) {
        return "{'tag':'collapsible_panel','header':{'title':{'tag':'plain_text','content':'More'}},'elements':["
                + element + "]}";
    }

    private static String copies(int count, String element) {
        return String.join(",", Collections.nCopies(count, element));
    }

    private static String nested(int depth, String element) {
        return "{'tag':'column_set','columns':[{'tag':'column','elements':[".repeat(depth)
                + element
                + "]}]}".repeat(depth);
    }
}
