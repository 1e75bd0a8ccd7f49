package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.slack.Backstage;
import io.github.approvalfsm.testkit.slack.ChannelScreen;
import io.github.approvalfsm.testkit.slack.Message;
import io.github.approvalfsm.testkit.slack.Payloads;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.Executor;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What one channel of a {@link FakeSlack} shows, and what people can do in it. A wait that runs out of
 * {@linkplain FakeSlack.Builder#patience patience} throws {@link AssertionError} with the channel's history and the calls
 * that were refused.
 */
public final class SlackChat extends PlatformChat<SlackCard> {
    final ChannelScreen screen = new Screen();

    private final Backstage backstage;
    private final Map<String, List<String>> ephemerals = new HashMap<>();
    private final List<String> fetchedLinks = new ArrayList<>();
    private volatile @Nullable Said lastSaid;

    private record Said(String ts, List<JsonNode> events, AtomicInteger deliveries) {}

    SlackChat(String id, Backstage backstage, Duration patience, Executor watcherThread) {
        super(id, patience, watcherThread);
        this.backstage = backstage;
    }

    /** The messages that the bot showed to this person alone, oldest first. */
    public synchronized List<String> ephemerals(String userId) {
        return List.copyOf(ephemerals.getOrDefault(userId, List.of()));
    }

    /** Waits until the bot has shown this person a private message, and gives the newest. */
    public String awaitEphemeral(String userId) {
        return awaitEphemeral(userId, text -> true);
    }

    /** Waits until the bot has shown this person a private message that matches, and gives the newest such. */
    public String awaitEphemeral(String userId, Predicate<String> condition) {
        return await("private message", () -> newest(ephemerals(userId), condition));
    }

    /** The addresses that Slack might have visited for a preview: all in a new message that did not turn both kinds off. */
    public synchronized List<String> fetchedLinks() {
        return List.copyOf(fetchedLinks);
    }

    /**
     * Types this text as a person, and waits for the bot's answer. Write a mention as {@code <@UBOT>}; links and the
     * characters {@code & < >} are encoded as Slack's client does it. A mention of the bot in a channel is delivered
     * twice, as {@code message} and as {@code app_mention}. The result is the first answer other than 200, if there is one.
     *
     * @throws AssertionError if the app's scopes bring it no event for the message
     */
    public SlackAnswer say(String userId, String text) {
        return type("", userId, text, false);
    }

    /** As {@link #say}, but in the thread of this message, which becomes a root if it is in none. */
    public SlackAnswer replyInThread(String ts, String userId, String text) {
        if (backstage.workspace().find(id(), ts).isEmpty()) {
            throw failure("There is no message " + ts + " in " + id());
        }
        return type(ts, userId, text, false);
    }

    /** As {@link #say}, but the author is a bot. With {@link FakeSlack#BOT} it is the echo of the bot's own message. */
    public SlackAnswer sayAsBot(String userId, String text) {
        return type("", userId, text, true);
    }

    /**
     * Delivers the last message that was said here once more, marked as a retry.
     *
     * @throws AssertionError if nothing was said
     */
    public SlackAnswer deliverAgain() {
        return deliver(lastSaid());
    }

    /**
     * The {@code ts} of the last message that was said here.
     *
     * @throws AssertionError if nothing was said
     */
    public String lastSaidId() {
        return lastSaid().ts();
    }

    /** Adds somebody's message for the bot to reply to, and gives its {@code ts}. No event is sent. */
    public String addMessage() {
        return add("", "USOMEBODY", "Hello").ts();
    }

    private Message add(String parentTs, String userId, String text) {
        // Under the workspace's lock, the transcript's order is that of the timestamps.
        synchronized (backstage.workspace()) {
            Message message = backstage.workspace().add(id(), parentTs, userId, Payloads.encode(text));
            log.putSaid(message.ts(), userId, under(message.threadTs()), text);
            return message;
        }
    }

    private SlackAnswer type(String parentTs, String userId, String text, boolean asBot) {
        Message message = add(parentTs, userId, text);
        Said said = new Said(message.ts(), backstage.payloads().events(message, asBot), new AtomicInteger());
        lastSaid = said;
        return deliver(said);
    }

    private SlackAnswer deliver(Said said) {
        int retry = said.deliveries().getAndIncrement();
        return said.events().stream()
                .map(event -> SlackAnswer.of(backstage.deliveries().event(event, retry)))
                .reduce((first, second) -> first.status() == 200 ? second : first)
                .orElseThrow(() -> failure("The app lacks the scope that would bring it this message in " + id()));
    }

    private Said lastSaid() {
        return Optional.ofNullable(lastSaid).orElseThrow(() -> failure("Nothing was said in " + id()));
    }

    @Override
    String describeCalls() {
        return backstage.script().describe();
    }

    @Override
    Transcript.Entry read(SlackCard card, Transcript.Kind kind) {
        String words = (card.title() + "\n" + card.text()).strip();
        return new Transcript.Entry(card.ts(), kind, Transcript.BOT, under(card.threadTs()), words, card.buttons());
    }

    private static Optional<Transcript.Under> under(Optional<String> threadTs) {
        return threadTs.map(root -> new Transcript.Under(root, true));
    }

    /** The platform's way in, kept apart so that a test cannot draw on the chat itself. */
    private final class Screen implements ChannelScreen {
        @Override
        public void show(Message message) {
            if (message.card()) {
                putCard(message.ts(), new SlackCard(SlackChat.this, message, backstage), message.blocks());
            } else {
                putText(
                        message.ts(),
                        under(message.threadTs()),
                        new PostedText(message.threadTs(), message.words(), message.mentions()));
            }
        }

        @Override
        public void showEphemeral(String userId, Message message) {
            String text = message.words();
            log.putFromBot(message.ts(), Transcript.Kind.PRIVATE, under(message.threadTs()), "@" + userId + " " + text);
            change(() -> ephemerals
                    .computeIfAbsent(userId, unused -> new ArrayList<>())
                    .add(text));
        }

        @Override
        public void showFile(Message message, String name, String content) {
            putFile(message.ts(), under(message.threadTs()), new PostedFile(message.threadTs(), name, content));
        }

        @Override
        public void notifyPeople(List<String> ids) {
            addNotified(ids);
        }

        @Override
        public void fetch(List<String> links) {
            change(() -> fetchedLinks.addAll(links));
        }

        @Override
        public void remove(String ts) {
            removeMessage(ts);
        }
    }
}
