package io.github.approvalfsm.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.gson.Gson;
import com.slack.api.SlackConfig;
import com.slack.api.model.block.LayoutBlock;
import com.slack.api.util.json.GsonFactory;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.feishu.message.RichReply;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.slack.SlackMessenger;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Masker;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.SlackCall;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;

/** A bot on each platform's stand-in. Every rich message that either posts is checked for nodes that are not literal. */
final class Chats implements AutoCloseable {
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final Gson SLACK_SDK = strictParser();

    final FakeSlack slack = FakeSlack.start();
    final FakeFeishu feishu = FakeFeishu.start();
    final Bot onSlack;
    final Bot onFeishu;

    Chats(Masker masker) {
        onSlack = new Bot(
                SlackMessenger.builder(slack.botToken())
                        .baseUrl(slack.baseUrl())
                        .build(),
                masker,
                "CTEAM",
                slack.chat("CTEAM")::texts,
                "CTEAM:" + slack.chat("CTEAM").addMessage(),
                part -> checkSlack(parse(slack.lastRequest(SlackCall.POST)).path("blocks")));
        onFeishu = new Bot(
                FeishuMessenger.builder(feishu.appId(), feishu.appSecret())
                        .baseUrl(feishu.baseUrl())
                        .build(),
                masker,
                "oc_team",
                feishu.chat("oc_team")::texts,
                feishu.chat("oc_team").addMessage(),
                part -> checkFeishu(parse(RichReply.of(part).json())));
    }

    List<Bot> both() {
        return List.of(onSlack, onFeishu);
    }

    private static void checkSlack(JsonNode blocks) {
        assertThat(SLACK_SDK.fromJson(blocks.toString(), LayoutBlock[].class)).hasSize(blocks.size());
        assertThat(blocks.findValuesAsText("type")).allMatch(type -> type.matches("rich_text.*|text|link|divider"));
        blocks.findParents("url").forEach(link -> assertThat(link.has("text")).isFalse());
    }

    private static void checkFeishu(JsonNode post) {
        assertThat(post.findValuesAsText("tag")).isSubsetOf("text", "code_block", "hr");
        assertThat(post.findValues("un_escape")).isEmpty();
    }

    private static Gson strictParser() {
        SlackConfig config = new SlackConfig();
        config.setFailOnUnknownProperties(true);
        return GsonFactory.createSnakeCase(config);
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (JsonProcessingException e) {
            throw new AssertionError(e);
        }
    }

    @Override
    public void close() {
        both().forEach(bot -> bot.approvals.close());
        slack.close();
        feishu.close();
    }

    /** Passes replies on to a binding, but not its rate limits, which would make each part wait. */
    static final class Bot implements Messenger {
        final String chat;
        private final Supplier<List<String>> texts;
        private final Messenger binding;
        private final Approvals approvals;
        private final ChatMessage message;
        private final Consumer<RichText> check;
        private volatile Throwable failedCheck;

        Bot(
                Messenger binding,
                Masker masker,
                String chat,
                Supplier<List<String>> texts,
                String messageId,
                Consumer<RichText> check) {
            this.binding = binding;
            this.chat = chat;
            this.texts = texts;
            this.check = check;
            message = ChatMessage.builder(messageId, chat, Operator.of("alice"), Instant.now())
                    .build();
            approvals = Approvals.builder(this).masker(masker).build();
        }

        /** Returns what a person reads in each message of the reply. */
        List<String> replyMarkdown(String markdown) {
            return read(engine -> engine.reply(message, Markdown.parse(markdown)));
        }

        List<String> replyText(String text) {
            return read(engine -> engine.reply(message, text));
        }

        private List<String> read(Function<Approvals, CompletableFuture<Boolean>> reply) {
            int before = texts.get().size();
            CompletableFuture<Boolean> posted = reply.apply(approvals);
            assertThat(posted).succeedsWithin(Duration.ofMinutes(1)).isEqualTo(true);
            assertThat(failedCheck).isNull();
            return texts.get().stream().skip(before).toList();
        }

        @Override
        public CompletionStage<Void> replyRich(String messageId, String key, RichText text) {
            return binding.replyRich(messageId, key, text).thenRun(() -> {
                try {
                    check.accept(text);
                } catch (AssertionError | RuntimeException failure) {
                    failedCheck = failure;
                }
            });
        }

        @Override
        public CompletionStage<Void> reply(String messageId, String key, String text) {
            return binding.reply(messageId, key, text);
        }

        @Override
        public boolean fitsOneReply(String text) {
            return binding.fitsOneReply(text);
        }

        @Override
        public boolean fitsOneRichReply(RichText text) {
            return binding.fitsOneRichReply(text);
        }

        @Override
        public Set<Extra> extras() {
            return Set.of(Extra.REPLIES);
        }

        @Override
        public CompletionStage<String> send(String chat, String key, CardView view) {
            throw new AssertionError("no run is open");
        }

        @Override
        public CompletionStage<Void> update(String cardId, CardView view) {
            throw new AssertionError("no run is open");
        }
    }
}
