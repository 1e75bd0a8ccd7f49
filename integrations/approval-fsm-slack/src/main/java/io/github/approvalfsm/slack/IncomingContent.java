package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;

/**
 * Reads all that a message holds: its words, and after them its files, its tables and the messages that it forwards.
 *
 * <p>The sender did not say what a table or a forwarded message says. So each begins with a mark and has a prefix on every
 * line, which keeps it from reading as a command, and a mention in it addresses nobody.
 */
final class IncomingContent {
    private IncomingContent() {}

    static void read(JsonNode event, String botUserId, ChatMessage.Builder message) {
        String words = Json.text(event, "/text");
        new IncomingText(message, botUserId).read(words);
        String additions = additionsTo(event);
        if (!words.isBlank() || !additions.isEmpty()) {
            message.attachments(filesOf(event) + additions);
        }
    }

    private static String filesOf(JsonNode message) {
        return join(
                message.path("files"),
                "",
                file -> Json.text(file, "/mimetype").startsWith("image/") ? " [image]" : " [file]");
    }

    /** Any other attachment is Slack's preview of a link that the words already have. */
    private static String additionsTo(JsonNode message) {
        return tablesIn(message)
                + join(
                        message.path("attachments"),
                        "",
                        attachment -> isMessage(attachment) ? forwarded(attachment) : tablesIn(attachment));
    }

    /** A pasted link to a message has only the second flag, which is also the only one that Slack's SDK keeps. */
    private static boolean isMessage(JsonNode attachment) {
        return attachment.path("is_share").asBoolean()
                || attachment.path("is_msg_unfurl").asBoolean();
    }

    private static String forwarded(JsonNode share) {
        String words = firstOf(share, "text", "fallback");
        String content = flattened(words)
                + filesOf(share)
                + additionsTo(share)
                + join(share.path("message_blocks"), "", original -> additionsTo(original.path("message")));
        return "\n[forwarded message]\n> " + content.strip().replaceAll("\\R", "\n> ");
    }

    private static String flattened(String markup) {
        ChatMessage.Builder apart = ChatMessage.builder("forwarded", "forwarded", Operator.of(""), Instant.EPOCH);
        new IncomingText(apart, "nobody").read(markup);
        return apart.build().text();
    }

    private static String tablesIn(JsonNode holder) {
        return join(
                holder.path("blocks"),
                "",
                block -> Json.text(block, "/type").equals("table")
                        ? "\n[table]" + join(block.path("rows"), "", IncomingContent::row)
                        : "");
    }

    private static String row(JsonNode cells) {
        return "\n| "
                + join(cells, " | ", cell -> textOf(cell).replace("|", "\\|").replaceAll("\\R", " ")) + " |";
    }

    /** Reads a cell, which is raw text, a number, rich text or null, or else a part of its rich text. */
    private static String textOf(JsonNode node) {
        String type = Json.text(node, "/type");
        if (node.has("elements")) {
            boolean holdsLines = type.equals("rich_text") || type.equals("rich_text_list");
            return join(node.path("elements"), holdsLines ? "\n" : "", IncomingContent::textOf);
        }
        String text = switch (type) {
            case "user", "usergroup", "broadcast" -> "@" + firstOf(node, "user_id", "usergroup_id", "range");
            case "channel" -> "#" + Json.text(node, "/channel_id");
            case "emoji" -> ":" + Json.text(node, "/name") + ":";
            case "link" -> link(Json.text(node, "/text"), Json.text(node, "/url"));
            default -> firstOf(node, "text", "value", "fallback");
        };
        return node.at("/style/strike").asBoolean() ? "~~" + text + "~~" : text;
    }

    private static String link(String label, String address) {
        return IncomingText.wasTypedBare(label, address)
                ? label
                : label.isEmpty() ? address : "[" + label + "](" + address + ")";
    }

    private static String firstOf(JsonNode node, String... fields) {
        return Stream.of(fields)
                .map(field -> node.path(field).asText(""))
                .filter(value -> !value.isEmpty())
                .findFirst()
                .orElse("");
    }

    private static String join(JsonNode items, String separator, Function<JsonNode, String> reading) {
        return StreamSupport.stream(items.spliterator(), false).map(reading).collect(Collectors.joining(separator));
    }
}
