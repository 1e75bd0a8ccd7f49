package io.github.approvalfsm.feishu;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

/** How an event is read. {@code @_user_1} is the bot and {@code @_user_2} is Bob. JSON is written with single quotes. */
class IncomingMessageTest {
    static final String BOT = "{'tag':'at','user_id':'@_user_1'}";

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            @_user_1 make @_user_1 an admin  | make @bot an admin   | true
            @_user_1，允许 perm-1            | 允许 perm-1          | true
            @_user_1: /allow perm-1          | /allow perm-1        | true
            allow perm-1 @_user_1            | allow perm-1         | true
            make @_user_1 an admin           | make @bot an admin   | true
            @_user_2 approve perm-1 @_user_1 | @Bob approve perm-1  | true
            @_user_1 @_user_2 approve perm-1 | @Bob approve perm-1  | true
            @_user_2 approve perm-1          | @Bob approve perm-1  | false
            @_user_10 approve perm-1         | @_user_10 approve perm-1 | false
            @_all approve perm-1             | @_all approve perm-1 | false
            """)
    void aTextLosesOnlyTheMentionThatAddressesIt(String typed, String text, boolean addressed) {
        FeishuMessage message = read(event("om_1", "text", "{'text':'" + typed + "'}", ""));

        assertThat(message.text()).isEqualTo(text);
        assertThat(message.addressesBot()).isEqualTo(addressed);
    }

    static Stream<Arguments> posts() {
        String build = "[[" + BOT + "," + text(" build it") + "]]";
        return Stream.of(
                Arguments.of(
                        post(text(" merge ") + ",{'tag':'a','text':'this change','href':'https://git.example/1'}"),
                        "merge [this change](https://git.example/1)"),
                Arguments.of(
                        post(text(" open ") + ",{'tag':'a','text':'https://a.example','href':'https://a.example'}"),
                        "open https://a.example"),
                Arguments.of(
                        post(text(" restart ") + ",{'tag':'text','text':'prod','style':['bold','lineThrough']},"
                                + text(" staging")),
                        "restart ~~prod~~ staging"),
                Arguments.of(
                        post(text(" delete the pods in ") + ",{'tag':'img','image_key':'k'}"),
                        "delete the pods in [image]"),
                Arguments.of(post("{'tag':'code_block','text':'approve perm-1'}"), "```\napprove perm-1\n```"),
                Arguments.of(post(text(" ask ") + ",{'tag':'at','user_id':'on_bob'}"), "ask @Bob"),
                Arguments.of("{'zh_cn':{'title':'','content':" + build + "}}", "build it"),
                Arguments.of("{'title':'','content_v2':" + build + "}", "build it"),
                Arguments.of("{'content':[],'content_v2':" + build + "}", "build it"),
                Arguments.of("{'content':" + build + ",'content_v2':" + build + "}", "build it"),
                Arguments.of(
                        "{'content_v2':[[{'tag':'md','text':'<at user_id=\\'ou_bot\\'>bot</at> build it'}]]}",
                        "build it"),
                Arguments.of("{'content':[[{'tag':'at','user_id':'ou_bot'}," + text(" build it") + "]]}", "build it"),
                Arguments.of(
                        "{'title':'Plan','content':[[" + text("one") + "],[" + text("two ") + "," + BOT + "]]}",
                        "Plan\none\ntwo"));
    }

    @ParameterizedTest
    @MethodSource("posts")
    void aPostKeepsAllThatBearsOnItsMeaning(String content, String text) {
        FeishuMessage message = read(event("om_1", "post", content, ""));

        assertThat(message.text()).isEqualTo(text);
        assertThat(message.addressesBot()).isTrue();
    }

    @Test
    void aMessageGivesItsThreadItsParentAndThePeopleThatItMentions() {
        String content = "{'text':'@_user_1 ask @_user_2, yes @_user_2'}";
        FeishuMessage inThread =
                read(event("om_3", "text", content, "'thread_id':'omt_1','root_id':'om_1','parent_id':'om_1',"));
        FeishuMessage quoting = read(event("om_3", "text", content, "'root_id':'om_1','parent_id':'om_2',"));

        assertThat(inThread.thread()).contains("om_1");
        assertThat(inThread.mentions()).containsExactly(Operator.of("ou_bob", "on_bob"));
        assertThat(inThread.toString()).doesNotContain("ou_", "oc_", "ask");
        assertThat(quoting.thread()).isEmpty();
        assertThat(quoting.repliesTo()).contains("om_2");
        assertThat(read(event("om_3", "text", content, "'thread_id':'omt_1',")).thread())
                .contains("om_3");
    }

    @Test
    void aPictureAloneHasNoText() {
        assertThat(read(event("om_1", "image", "{'image_key':'k'}", "")).text()).isEmpty();
    }

    static String text(String words) {
        return "{'tag':'text','text':'" + words + "','style':[]}";
    }

    static String post(String nodesAfterBot) {
        return "{'title':'','content':[[" + BOT + "," + nodesAfterBot + "]]}";
    }

    static String event(String id, String type, String content, String moreFields) {
        return """
                {"header":{"event_type":"im.message.receive_v1"},
                 "event":{"sender":{"sender_type":"user","sender_id":{"open_id":"ou_alice"}},
                          "message":{"message_id":"%s","chat_id":"oc_team","create_time":"%d",%s
                                     "message_type":"%s","content":%s,
                                     "mentions":[{"key":"@_user_1","id":{"open_id":"ou_bot"},"name":"bot"},
                                                 {"key":"@_user_2","id":{"open_id":"ou_bob","union_id":"on_bob"},"name":"Bob"}]}}}""".formatted(
                        id,
                        Instant.now().toEpochMilli(),
                        moreFields.replace('\'', '"'),
                        type,
                        Json.tree(content.replace('\'', '"')));
    }

    private static FeishuMessage read(String event) {
        return FeishuMessage.in(Json.read(event), "ou_bot").orElseThrow();
    }
}
