package io.github.approvalfsm.slack;

import static io.github.approvalfsm.slack.Support.failureOf;
import static io.github.approvalfsm.slack.Support.pending;
import static io.github.approvalfsm.slack.Support.resultOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.ApiSettings;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Writes through an emulator of Slack that others wrote, and reads back what it holds. {@code .ci/slack-emulator} runs it. */
@Tag("emulator")
class EmulatorTest {
    static final String TOKEN = "xoxb-made-up";
    static final String CHANNEL = "C000000001";

    final URI emulator = URI.create("http://127.0.0.1:" + Objects.requireNonNull(Integer.getInteger("emulator.port")));
    final SlackMessenger messenger =
            SlackMessenger.builder(TOKEN).baseUrl(emulator).build();
    final WebApi reader = readerOf(emulator);

    private static WebApi readerOf(URI emulator) {
        return new WebApi(new ApiSettings("The emulator", emulator, "/api").build(EmulatorTest.class), TOKEN);
    }

    /** Returns a message and its replies, oldest first. */
    private JsonNode thread(String id) {
        Address root = Address.of(id);
        Map<String, String> arguments = Map.of("channel", root.channel(), "ts", root.ts());
        return resultOf(reader.write(calls -> reader.form(calls, "conversations.replies", arguments)))
                .path("messages");
    }

    @Test
    void aCardIsSentAndUpdated() {
        String id = resultOf(messenger.send(CHANNEL, "key", pending("git push origin 主分支", "UALICE")));
        assertThat(thread(id).at("/0/blocks").toString()).contains("git push origin 主分支", "<@UALICE>", Support.TICKET);
        assertThat(thread(id).at("/0/unfurl_links").toString()).isEqualTo("false");

        resultOf(messenger.update(id, Support.allowed("git push origin 主分支")));

        assertThat(thread(id).at("/0/text").asText()).isEqualTo("Allowed · bash");
        assertThat(thread(id).at("/0/blocks").toString())
                .contains("git push origin 主分支")
                .doesNotContain(Support.TICKET);
    }

    @Test
    void aReminderAReplyAndAFileGoIntoTheThread() {
        String id = resultOf(messenger.send(CHANNEL, "card", pending("ls")));

        resultOf(messenger.remind(id, "reminder", new Reminder("perm-1", List.of("UBOB"), Optional.empty())));
        resultOf(messenger.reply(id, "reply", "a < b"));
        resultOf(messenger.sendFile(id, "file", new RequestFile("request.txt", "第一行\n")));

        JsonNode thread = thread(id);
        assertThat(thread.at("/1/blocks").toString()).contains("<@UBOB>", "perm-1");
        assertThat(thread.at("/2/text").asText()).isEqualTo("a &lt; b");
        assertThat(thread.at("/3/files/0/name").asText()).isEqualTo("request.txt");
        assertThat(thread.at("/3/files/0/size").asInt()).isEqualTo(10);
    }

    @Test
    void aCardAndAFileForAPersonLandInTheDirectChat() {
        String person = Json.text(
                resultOf(reader.write(
                        calls -> reader.form(calls, "users.lookupByEmail", Map.of("email", "alice@example.com")))),
                "/user/id");

        resultOf(messenger.sendFile(person, "file", new RequestFile("request.txt", "text")));
        String id = resultOf(messenger.send(person, "card", pending("ls")));
        resultOf(messenger.update(id, Support.allowed("ls")));

        assertThat(id).startsWith("D");
        assertThat(messenger.chatOf(person)).contains(Address.of(id).channel());
    }

    @Test
    void itsErrorsAreUnderstood() {
        assertThat(failureOf(messenger.update(CHANNEL + ":1.000001", pending("ls")))
                        .kind())
                .isEqualTo(MessengerException.Kind.CARD_GONE);
        assertThat(failureOf(messenger.send("CNOWHERE", "key", pending("ls"))))
                .hasMessageContaining("channel_not_found");
    }
}
