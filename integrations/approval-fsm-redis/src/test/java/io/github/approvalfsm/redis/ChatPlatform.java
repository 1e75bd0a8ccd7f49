package io.github.approvalfsm.redis;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.slack.SlackCallbacks;
import io.github.approvalfsm.slack.SlackInbox;
import io.github.approvalfsm.slack.SlackMessenger;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuChat;
import io.github.approvalfsm.testkit.SlackAnswer;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackChat;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** A fake platform with its real binding, in words that suit both. Its clock is 5 s behind the bot's. */
interface ChatPlatform extends AutoCloseable {
    Clock BEHIND = Clock.offset(Clock.systemUTC(), Duration.ofSeconds(-5));
    Duration PATIENCE = Duration.ofSeconds(30);

    record Card(String id, String code) {}

    /** Returns the platform's id for a person. */
    String person(String name);

    String group();

    Messenger newMessenger();

    /** Returns what makes this bot the one that gets the messages from then on. */
    Runnable connect(
            Approvals approvals, Messenger messenger, Consumer<ChatMessage> handler, Optional<Replicas> replicas);

    /** Types in a group or in a person's direct chat, under a message unless that is null. Returns the message's id. */
    String type(String chat, String under, String person, String text);

    List<String> texts(String chat);

    /** Waits for a card with buttons that shows these words. */
    Card awaitCard(String chat, String words);

    /** Presses a button, by its English label, on the newest card that has it. */
    void press(String chat, String person, String label);

    @Override
    void close();

    final class Feishu implements ChatPlatform {
        private final FakeFeishu fake =
                FakeFeishu.builder().clock(BEHIND).patience(PATIENCE).start();
        private final boolean usesThreads;

        /** People answer in threads, or else in chains of replies. */
        Feishu(boolean usesThreads) {
            this.usesThreads = usesThreads;
        }

        @Override
        public String person(String name) {
            return "ou_" + name;
        }

        @Override
        public String group() {
            return "oc_team";
        }

        @Override
        public Messenger newMessenger() {
            return FeishuMessenger.builder(fake.appId(), fake.appSecret())
                    .baseUrl(fake.baseUrl())
                    .build();
        }

        @Override
        public Runnable connect(
                Approvals approvals, Messenger messenger, Consumer<ChatMessage> handler, Optional<Replicas> replicas) {
            FeishuInbox alone = FeishuInbox.of(approvals, (FeishuMessenger) messenger, handler::accept);
            FeishuInbox inbox = replicas.map(alone::amongReplicas).orElse(alone);
            FeishuCallbacks callbacks = FeishuCallbacks.builder(approvals::click)
                    .verificationToken(fake.verificationToken())
                    .build();
            return () -> fake.sendCallbacksTo((headers, body) -> {
                FeishuCallbacks.Response response = callbacks.handle(headers, body);
                response.unhandled().ifPresent(inbox);
                return FeishuAnswer.of(response.status(), response.body());
            });
        }

        @Override
        public String type(String chat, String under, String person, String text) {
            FeishuChat there = fake.chat(chat);
            String typed = text.replace("@bot", "@_user_1");
            if (under == null) {
                there.say(person, typed);
            } else if (usesThreads) {
                there.replyInThread(under, person, typed);
            } else {
                there.reply(under, person, typed);
            }
            return there.lastSaidId();
        }

        @Override
        public List<String> texts(String chat) {
            return fake.chat(chat).texts();
        }

        @Override
        public Card awaitCard(String chat, String words) {
            FeishuCard card = fake.chat(chat).awaitCard(it -> it.hasButtons() && it.shows(words));
            return new Card(card.messageId(), card.requestCode());
        }

        @Override
        public void press(String chat, String person, String label) {
            fake.chat(chat).awaitCard(it -> it.buttons("en_us").contains(label)).click(person, label);
        }

        @Override
        public void close() {
            fake.close();
        }
    }

    final class Slack implements ChatPlatform {
        private final FakeSlack fake =
                FakeSlack.builder().clock(BEHIND).patience(PATIENCE).start();

        @Override
        public String person(String name) {
            return "U" + name.toUpperCase(Locale.ROOT);
        }

        @Override
        public String group() {
            return "CTEAM";
        }

        @Override
        public Messenger newMessenger() {
            return SlackMessenger.builder(fake.botToken())
                    .baseUrl(fake.baseUrl())
                    .build();
        }

        @Override
        public Runnable connect(
                Approvals approvals, Messenger messenger, Consumer<ChatMessage> handler, Optional<Replicas> replicas) {
            SlackInbox alone = SlackInbox.of(approvals, (SlackMessenger) messenger, handler::accept);
            SlackInbox inbox = replicas.map(alone::amongReplicas).orElse(alone);
            SlackCallbacks callbacks = SlackCallbacks.builder((SlackMessenger) messenger, approvals::click)
                    .signingSecret(fake.signingSecret())
                    .build();
            return () -> fake.sendCallbacksTo((headers, body) -> {
                SlackCallbacks.Response response = callbacks.handle(headers, body);
                response.unhandled().ifPresent(inbox);
                return SlackAnswer.of(response.status(), response.body());
            });
        }

        @Override
        public String type(String chat, String under, String person, String text) {
            SlackChat there = fake.chat(chat);
            String typed = text.replace("@bot", "<@" + FakeSlack.BOT + ">");
            if (under == null) {
                there.say(person, typed);
            } else {
                there.replyInThread(under, person, typed);
            }
            return there.lastSaidId();
        }

        @Override
        public List<String> texts(String chat) {
            return fake.chat(chat).texts();
        }

        @Override
        public Card awaitCard(String chat, String words) {
            SlackCard card = fake.chat(chat).awaitCard(it -> it.hasButtons() && it.shows(words));
            return new Card(card.ts(), card.requestCode());
        }

        @Override
        public void press(String chat, String person, String label) {
            fake.chat(chat)
                    .awaitCard(it -> it.buttons().stream().anyMatch(both -> both.endsWith(label)))
                    .click(person, label);
        }

        @Override
        public void close() {
            fake.close();
        }
    }
}
