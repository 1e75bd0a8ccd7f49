package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ArrayNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The methods that write and read messages. */
final class MessageMethods {
    private static final int TEXT_PER_MESSAGE = 4000;
    private static final int TEXT_PER_CALL = 40_000;
    private static final Pattern LINK = Pattern.compile("https?://[^\\s<>|\"\\\\]+");
    private static final Pattern PIECE = Pattern.compile("(?s).{1," + TEXT_PER_MESSAGE + "}");

    private final Workspace workspace;

    MessageMethods(Workspace workspace) {
        this.workspace = workspace;
    }

    ObjectNode post(JsonNode arguments) {
        String channel = workspace.addressed(arguments.path("channel").asText());
        Blocks blocks = blocksOf(arguments);
        String text = arguments.path("text").asText();
        text = text.substring(0, Math.min(text.length(), TEXT_PER_CALL));
        List<String> pieces = blocks.json().isEmpty()
                ? PIECE.matcher(text).results().map(MatchResult::group).toList()
                : List.of(text);
        synchronized (workspace) {
            List<Message> posted = pieces.stream()
                    .map(piece -> workspace.put(draft(channel, arguments, piece, blocks)))
                    .toList();
            posted.forEach(message -> announce(message, arguments));
            return written(posted.get(posted.size() - 1));
        }
    }

    ObjectNode update(JsonNode arguments) {
        Blocks blocks = blocksOf(arguments);
        String text = arguments.path("text").asText();
        if (text.length() > TEXT_PER_MESSAGE) {
            throw SlackErrors.refusal("msg_too_long");
        }
        synchronized (workspace) {
            Message old = own(arguments, "cant_update_message");
            if (old.content().has("rich_text") && !blocks.json().isEmpty() && !blocks.has("rich_text")) {
                throw SlackErrors.refusal("block_mismatch");
            }
            // An update has no flag that turns markup off in the top-level text.
            Message updated = workspace.put(new Message(
                    old.channel(),
                    old.ts(),
                    old.threadTs(),
                    old.user(),
                    text,
                    true,
                    blocks.json().toString(),
                    arguments.has("metadata") ? metadataOf(arguments) : old.metadata(),
                    old.card() || blocks.makeACard()));
            workspace.screen(old.channel()).show(updated);
            return written(updated).put("text", text);
        }
    }

    ObjectNode delete(JsonNode arguments) {
        synchronized (workspace) {
            Message message = own(arguments, "cant_delete_message");
            workspace.delete(message);
            return PlatformJson.object().put("channel", message.channel()).put("ts", message.ts());
        }
    }

    ObjectNode postEphemeral(JsonNode arguments) {
        String channel = workspace.addressed(arguments.path("channel").asText());
        String user = arguments.path("user").asText();
        if (!Workspace.isPerson(user)) {
            throw SlackErrors.refusal("user_not_in_channel");
        }
        Message message = draft(channel, arguments, arguments.path("text").asText(), blocksOf(arguments));
        workspace.screen(channel).showEphemeral(user, message);
        return PlatformJson.object().put("message_ts", message.ts());
    }

    ObjectNode history(JsonNode arguments) {
        List<Message> newestFirst = new ArrayList<>(
                workspace.all(workspace.joined(arguments.path("channel").asText())));
        Collections.reverse(newestFirst);
        return page(newestFirst.stream().filter(message -> message.threadTs().isEmpty()), arguments);
    }

    ObjectNode replies(JsonNode arguments) {
        String channel = workspace.joined(arguments.path("channel").asText());
        String root = workspace
                .rootOf(channel, arguments.path("ts").asText())
                .orElseThrow(() -> SlackErrors.refusal("thread_not_found"));
        return page(
                workspace.all(channel).stream()
                        .filter(message ->
                                message.threadTs().orElse(message.ts()).equals(root)),
                arguments);
    }

    private static ObjectNode page(Stream<Message> messages, JsonNode arguments) {
        BigDecimal oldest = new BigDecimal(arguments.path("oldest").asText("0"));
        int least = isSet(arguments, "inclusive", false) ? 0 : 1;
        int limit = arguments.path("limit").asInt(100);
        List<Message> found = messages.filter(message -> new BigDecimal(message.ts()).compareTo(oldest) >= least)
                .toList();
        ObjectNode result = PlatformJson.object().put("has_more", found.size() > limit);
        ArrayNode list = result.putArray("messages");
        boolean withMetadata = isSet(arguments, "include_all_metadata", false);
        found.stream().limit(limit).forEach(message -> list.add(message.json(withMetadata)));
        return result;
    }

    private Message draft(String channel, JsonNode arguments, String text, Blocks blocks) {
        return new Message(
                channel,
                workspace.newTs(),
                workspace.rootOf(channel, arguments.path("thread_ts").asText()),
                WorkspaceSettings.BOT_USER,
                text,
                isSet(arguments, "mrkdwn", true),
                blocks.json().toString(),
                metadataOf(arguments),
                blocks.makeACard());
    }

    private void announce(Message message, JsonNode arguments) {
        ChannelScreen screen = workspace.screen(message.channel());
        screen.notifyPeople(message.mentions());
        if (isSet(arguments, "unfurl_links", true) || isSet(arguments, "unfurl_media", true)) {
            String all = message.text() + " " + message.blocks();
            screen.fetch(LINK.matcher(all)
                    .results()
                    .map(MatchResult::group)
                    .distinct()
                    .toList());
        }
        screen.show(message);
    }

    private Message own(JsonNode arguments, String errorIfAnothers) {
        Message message = workspace
                .find(
                        workspace.joined(arguments.path("channel").asText()),
                        arguments.path("ts").asText())
                .orElseThrow(() -> SlackErrors.refusal("message_not_found"));
        if (!message.user().equals(WorkspaceSettings.BOT_USER)) {
            throw SlackErrors.refusal(errorIfAnothers);
        }
        return message;
    }

    private static Blocks blocksOf(JsonNode arguments) {
        JsonNode blocks = arguments.has("blocks")
                ? arguments.get("blocks")
                : PlatformJson.object().arrayNode();
        if (arguments.has("markdown_text")) {
            if (arguments.has("blocks") || arguments.has("text")) {
                throw SlackErrors.refusal("markdown_text_conflict");
            }
            ((ArrayNode) blocks).addObject().put("type", "markdown").set("text", arguments.get("markdown_text"));
        }
        BlockSchema.check(blocks);
        if (blocks.isEmpty() && arguments.path("text").asText().isEmpty()) {
            throw SlackErrors.refusal("no_text");
        }
        return new Blocks(blocks);
    }

    private static String metadataOf(JsonNode arguments) {
        JsonNode metadata = arguments.path("metadata");
        if (metadata.isMissingNode()) {
            return "";
        }
        if (!metadata.path("event_type").isTextual()
                || !metadata.path("event_payload").isObject()) {
            throw SlackErrors.refusal("invalid_metadata_schema");
        }
        return metadata.toString();
    }

    /** A form writes a flag as 1 or 0. */
    private static boolean isSet(JsonNode arguments, String flag, boolean byDefault) {
        return arguments.has(flag)
                ? Set.of("true", "1").contains(arguments.get(flag).asText())
                : byDefault;
    }

    private static ObjectNode written(Message message) {
        return PlatformJson.object()
                .put("channel", message.channel())
                .put("ts", message.ts())
                .set("message", message.json(true));
    }
}
