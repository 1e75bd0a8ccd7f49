package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.time.Instant;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Reads a card's components as a viewer with one language does. */
public final class CardReader {
    static final List<String> LANGUAGES = List.of(
            "zh_cn", "en_us", "ja_jp", "zh_hk", "zh_tw", "id_id", "vi_vn", "th_th", "pt_br", "es_es", "ko_kr", "de_de",
            "fr_fr", "it_it", "ru_ru", "ms_my");

    private static final Pattern PERSON = Pattern.compile("<(?:at|person)\\s[^<>]*?\\bid=['\"]?([^'\"\\s<>]*)[^<>]*>");
    private static final Pattern TIME =
            Pattern.compile("<local_datetime\\s[^<>]*?millisecond=['\"]?(\\d{1,15})[^<>]*>");
    private static final Pattern HTML_TAG = Pattern.compile("</?[A-Za-z][^<>]*>");
    private static final Pattern ENTITY = Pattern.compile("&#(\\d{1,6});");

    private final String language;

    public CardReader(String language) {
        this.language = language;
    }

    /** The ids in a person or person_list component. */
    static Stream<String> people(JsonNode component) {
        return switch (CardTree.tag(component)) {
            case "person" -> Stream.of(component.path("user_id").asText());
            case "person_list" ->
                PlatformJson.values(component.path("persons"))
                        .map(person -> person.path("id").asText());
            default -> Stream.empty();
        };
    }

    static Stream<String> peopleInMarkup(String markup) {
        return PERSON.matcher(markup).results().map(found -> found.group(1)).filter(id -> !id.equals("all"));
    }

    public String content(JsonNode text) {
        String content = localized(text, "i18n_content", language);
        if (CardTree.tag(text).equals("markdown")) {
            // The platform does not say that a fence disarms tags, so here it does not.
            content = Fences.split(content).stream().map(Fences.Section::text).collect(Collectors.joining("\n"));
        }
        // A viewer sees no-break spaces as spaces, and three of them before a tab as part of that tab.
        content = content.replace("\u00A0\u00A0\u00A0\t", "\t").replace('\u00A0', ' ');
        return CardTree.isMarkup(text) ? interpret(content) : content;
    }

    /** What the platform would interpret in a text node. That leaves out fenced code with no tag or entity. */
    public static Stream<String> markupIn(JsonNode text) {
        if (!CardTree.tag(text).equals("markdown")) {
            return CardTree.isMarkup(text) ? CardTree.contents(text) : Stream.empty();
        }
        return CardTree.contents(text)
                .flatMap(content -> Fences.split(content).stream())
                .filter(section ->
                        !section.isCode() || !interpret(section.text()).equals(section.text()))
                .map(Fences.Section::text);
    }

    /** Whether a component holds fenced code. */
    public static boolean hasCode(JsonNode component) {
        return CardTree.tagged(component, "markdown").stream()
                .flatMap(CardTree::contents)
                .flatMap(content -> Fences.split(content).stream())
                .anyMatch(Fences.Section::isCode);
    }

    public String read(JsonNode component) {
        return switch (CardTree.tag(component)) {
            case "div" -> join("\n", CardTree.tagged(component).stream().map(this::content));
            case "markdown" -> content(component);
            case "hr" -> "---";
            case "person", "person_list" -> join(" ", people(component).map(id -> "@" + id));
            case "column_set" -> inside(component, " ");
            case "collapsible_panel" ->
                join("\n", Stream.of(content(component.at("/header/title")), inside(component, "\n")));
            default -> inside(component, component.path("direction").asText().equals("horizontal") ? " " : "\n");
        };
    }

    public List<String> cells(JsonNode component) {
        return component.has("columns")
                ? PlatformJson.values(component.path("columns")).map(this::read).toList()
                : List.of(read(component));
    }

    public String inside(JsonNode container, String separator) {
        return join(separator, PlatformJson.values(CardTree.children(container)).map(this::read));
    }

    private static String join(String separator, Stream<String> parts) {
        return parts.filter(part -> !part.isEmpty()).collect(Collectors.joining(separator));
    }

    private static String interpret(String markup) {
        String text = PERSON.matcher(markup).replaceAll("@$1");
        text = TIME.matcher(text)
                .replaceAll(time ->
                        Instant.ofEpochMilli(Long.parseLong(time.group(1))).toString());
        text = HTML_TAG.matcher(text.replace("<br>", "\n")).replaceAll("");
        return ENTITY.matcher(text)
                .replaceAll(entity -> Matcher.quoteReplacement(Character.toString(Integer.parseInt(entity.group(1)))));
    }

    /** A node's {@code content} as a viewer with this language sees it. */
    static String localized(JsonNode node, String translationsField, String language) {
        if (!LANGUAGES.contains(language)) {
            throw new IllegalArgumentException("language must be one of " + LANGUAGES + ", not " + language);
        }
        return node.path(translationsField)
                .path(language)
                .asText(node.path("content").asText());
    }
}
