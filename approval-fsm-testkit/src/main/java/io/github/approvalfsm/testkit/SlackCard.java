package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.fake.CardText;
import io.github.approvalfsm.testkit.slack.Backstage;
import io.github.approvalfsm.testkit.slack.Controls;
import io.github.approvalfsm.testkit.slack.Message;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * A card as a person saw it at one moment: a message that has, or once had, a header, a button or an input. It never
 * changes, so a click on an old one is a late click.
 *
 * <p>A button is named by its whole label, or by one language of a label such as {@code 允许 / Allow}. A click blocks
 * until the bot has answered, and throws {@link AssertionError} if no person could make it.
 */
public final class SlackCard {
    private final SlackChat chat;
    private final Message message;
    private final Backstage backstage;

    SlackCard(SlackChat chat, Message message, Backstage backstage) {
        this.chat = chat;
        this.message = message;
        this.backstage = backstage;
    }

    public String channel() {
        return message.channel();
    }

    /** The message's id within its channel. */
    public String ts() {
        return message.ts();
    }

    /** The root of the thread that this card is in. */
    public Optional<String> threadTs() {
        return message.threadTs();
    }

    /** The blocks that the bot sent. */
    public String json() {
        return message.blocks();
    }

    /** What the header block says. */
    public String title() {
        return message.content().title();
    }

    /** The top-level text, which notifications show. */
    public String preview() {
        return message.text();
    }

    /**
     * The body without its header and controls, a line for each block or field. A person reads {@code @id} and a divider
     * {@code ---}. In {@code mrkdwn}, mentions and entities take effect, and other markup stays as written.
     */
    public String text() {
        return message.words();
    }

    /** The code that a person types to decide the request, such as {@code k3x-9p2}; empty if the card shows none. */
    public String requestCode() {
        return CardText.codeIn(text());
    }

    /** The contents of the preformatted blocks, in reading order. */
    public List<String> code() {
        return message.content().code();
    }

    /** Whether the header or the body holds this text. */
    public boolean shows(String text) {
        return (title() + "\n" + text()).contains(text);
    }

    /** All content that Slack would interpret as markup, the top-level text included. Users' text should never be in it. */
    public List<String> markup() {
        return message.markup();
    }

    /** The labels of the buttons, in reading order. */
    public List<String> buttons() {
        return new Controls(message.content()).buttons();
    }

    public boolean hasButtons() {
        return !buttons().isEmpty();
    }

    /** The action ids of the text inputs, for {@link #submit}. */
    public List<String> inputs() {
        return new Controls(message.content()).inputs();
    }

    /** The labels of the tick boxes and radio buttons, in reading order. */
    public List<String> options() {
        return new Controls(message.content()).options();
    }

    /** Clicks a button as this person. */
    public SlackAnswer click(String userId, String label) {
        return submit(userId, label, Map.of());
    }

    /** Types into inputs, by action id, and clicks a button as this person. Any button reports all inputs. */
    public SlackAnswer submit(String userId, String label, Map<String, String> typed) {
        return submit(userId, label, typed, List.of());
    }

    /** As {@link #submit(String, String, Map)}, with exactly the options of these labels ticked. */
    public SlackAnswer submit(String userId, String label, Map<String, String> typed, List<String> ticked) {
        return SlackAnswer.of(
                backstage.deliveries().click(backstage.payloads().click(message, userId, label, typed, ticked)));
    }

    /** Types in the card's thread, or starts a thread on the card, since Slack has no other kind of reply. */
    public SlackAnswer reply(String userId, String text) {
        return chat.replyInThread(ts(), userId, text);
    }

    /** Deletes the message, as an administrator can. The bot is not told. */
    public void delete() {
        backstage.workspace().delete(message);
    }

    /** The card on one line. */
    @Override
    public String toString() {
        return "%s %s | %s %s".formatted(ts(), title(), text(), buttons()).replace("\n", " | ");
    }
}
