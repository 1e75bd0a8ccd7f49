package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.fake.CardText;
import io.github.approvalfsm.testkit.feishu.CardButton;
import io.github.approvalfsm.testkit.feishu.CardReader;
import io.github.approvalfsm.testkit.feishu.CardTree;
import io.github.approvalfsm.testkit.feishu.ChatMessage;
import io.github.approvalfsm.testkit.feishu.EventSender;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * A card as a person saw it at one moment. It never changes, so a click on an old one is a late click.
 *
 * <p>A language is named as on the platform: {@code zh_cn}, {@code en_us} and so on. A button is named by its whole label
 * in any language. A click blocks until the bot has answered, and throws {@link AssertionError} if no person could make it.
 */
public final class FeishuCard {
    private final FeishuChat chat;
    private final ChatMessage message;
    private final EventSender events;
    // Text takes a fraction of a tree's memory, and a chat keeps every face that it ever showed.
    private final String json;
    private final Instant shownAt;

    /**
     * A collapsible panel.
     *
     * @param title what its header says
     * @param text all that is inside, read as {@link FeishuCard#text} reads it
     * @param folded whether a person must tap it to see that
     * @param code whether it holds fenced code
     */
    public record Panel(String title, String text, boolean folded, boolean code) {}

    FeishuCard(FeishuChat chat, ChatMessage message, EventSender events, String json, Instant shownAt) {
        this.chat = chat;
        this.message = message;
        this.events = events;
        this.json = json;
        this.shownAt = shownAt;
    }

    public String messageId() {
        return message.id;
    }

    /** The message that this card replies to. */
    public Optional<String> parentId() {
        return Optional.ofNullable(message.parent).map(parent -> parent.id);
    }

    /** The thread that this card is in. */
    public Optional<String> threadId() {
        return Optional.ofNullable(message.threadId);
    }

    /** The card JSON that the bot sent. */
    public String json() {
        return json;
    }

    /** The header's template, such as {@code orange}. */
    public String color() {
        return tree().at("/header/template").asText("default");
    }

    public String title(String language) {
        return new CardReader(language).content(tree().at("/header/title"));
    }

    private String subtitle(String language) {
        return new CardReader(language).content(tree().at("/header/subtitle"));
    }

    /** What the chat list shows: the summary, or else the title. */
    public String preview(String language) {
        String summary = new CardReader(language).content(tree().at("/config/summary"));
        return summary.isEmpty() ? title(language) : summary;
    }

    /**
     * The body without its controls: a line for each component, with columns side by side and panels open. A person reads
     * {@code @id} and a rule {@code ---}. In markup, tags and numeric entities take effect, even in code, and code loses
     * its fences; other Markdown stays as written.
     */
    public String text(String language) {
        return new CardReader(language).read(body());
    }

    /** The code that a person types to decide the request, such as {@code k3x-9p2}; empty if the card shows none. */
    public String requestCode() {
        return CardText.codeIn(text("en_us"));
    }

    /** The same text with its layout: a row for each of the body's components that has text, and a cell for each column. */
    public List<List<String>> rows(String language) {
        return PlatformJson.values(CardTree.children(body()))
                .map(new CardReader(language)::cells)
                .filter(cells -> !String.join("", cells).isEmpty())
                .toList();
    }

    /** The collapsible panels, in reading order. */
    public List<Panel> panels(String language) {
        CardReader reader = new CardReader(language);
        return CardTree.tagged(body(), "collapsible_panel").stream()
                .map(panel -> new Panel(
                        reader.content(panel.at("/header/title")),
                        reader.inside(panel, "\n"),
                        !panel.path("expanded").booleanValue(),
                        CardReader.hasCode(panel)))
                .toList();
    }

    /** Whether the header or the body holds this text, in Chinese or in English. */
    public boolean shows(String text) {
        return List.of("zh_cn", "en_us").stream()
                .anyMatch(language -> String.join("\n", title(language), subtitle(language), text(language))
                        .contains(text));
    }

    /**
     * All content, in every language, that the platform would interpret as markup. Users' text should never be in it.
     * Fenced code counts only if it holds a tag or an entity.
     */
    public List<String> markup() {
        return CardTree.tagged(tree()).stream().flatMap(CardReader::markupIn).toList();
    }

    /** The labels of the buttons that are not disabled, in reading order. */
    public List<String> buttons(String language) {
        CardReader reader = new CardReader(language);
        return CardButton.allIn(tree()).stream()
                .map(button -> reader.content(button.json().path("text")))
                .toList();
    }

    public boolean hasButtons() {
        return !CardButton.allIn(tree()).isEmpty();
    }

    /** The names of the text inputs, for {@link #submit}. */
    public List<String> inputs() {
        return CardTree.tagged(tree(), "input").stream()
                .map(input -> input.path("name").asText())
                .toList();
    }

    /** Clicks a button as this person. */
    public FeishuAnswer click(String personId, String label) {
        return submit(personId, label, Map.of());
    }

    /** Types into a form's inputs, by name, and clicks its submit button as this person. */
    public FeishuAnswer submit(String personId, String label, Map<String, String> typed) {
        return submit(personId, label, typed, List.of());
    }

    /** The same after ticking the options that have these labels, in any language. */
    public FeishuAnswer submit(String personId, String label, Map<String, String> typed, List<String> ticked) {
        return new FeishuAnswer(events.click(message, personId, button(label).press(typed, ticked)));
    }

    /** The labels of the options that a form lets a person tick. */
    public List<String> options(String language) {
        return CardTree.tagged(tree(), "multi_select_static").stream()
                .flatMap(list -> PlatformJson.values(list.path("options")))
                .map(option -> new CardReader(language).content(option.path("text")))
                .toList();
    }

    /** Sends a click in the old flat format, as an app that subscribes to both versions also gets it. */
    public FeishuAnswer clickLegacy(String personId, String label) {
        return new FeishuAnswer(
                events.legacyClick(message, personId, button(label).press(Map.of())));
    }

    /** Types a reply to the card, as {@link FeishuChat#reply} does. */
    public FeishuAnswer reply(String personId, String text) {
        return chat.reply(message.id, personId, text);
    }

    /** Recalls the message, as a group's owner can. The bot is not told. */
    public void recall() {
        message.recall();
    }

    /** The card in English, on one line. */
    @Override
    public String toString() {
        return "%s %s (%s) %s | %s %s"
                .formatted(
                        shownAt,
                        message.id,
                        color(),
                        title("en_us"),
                        text("en_us").replace("\n", " | "),
                        buttons("en_us"));
    }

    Transcript.Entry read(Transcript.Kind kind) {
        String words = Stream.of(title("en_us"), subtitle("en_us"), text("en_us"))
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n"));
        return new Transcript.Entry(message.id, kind, Transcript.BOT, message.place(), words, buttons("en_us"));
    }

    private CardButton button(String label) {
        List<CardButton> matches = CardButton.allIn(tree()).stream()
                .filter(button -> button.hasLabel(label))
                .toList();
        if (matches.size() != 1) {
            throw new AssertionError(
                    "Expected one button labelled \"" + label + "\" but found " + matches.size() + " on " + this);
        }
        return matches.get(0);
    }

    private JsonNode body() {
        JsonNode card = tree();
        return CardTree.isVersion2(card) ? card.path("body") : card;
    }

    private JsonNode tree() {
        return PlatformJson.parse(json);
    }
}
