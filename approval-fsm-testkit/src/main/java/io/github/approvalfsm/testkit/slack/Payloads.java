package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Writes the payloads of clicks and events. */
public final class Payloads {
    private static final Pattern MENTION_OR_LINK = Pattern.compile("<@([UW][A-Z0-9]+)>|https?://\\S+");

    private final WorkspaceSettings settings;
    private final Workspace workspace;

    public Payloads(WorkspaceSettings settings, Workspace workspace) {
        this.settings = settings;
        this.workspace = workspace;
    }

    public JsonNode click(Message card, String userId, String label, Map<String, String> typed, List<String> ticked) {
        Controls controls = new Controls(card.content());
        ObjectNode payload = PlatformJson.object()
                .put("type", "block_actions")
                .put("api_app_id", WorkspaceSettings.APP)
                .put("trigger_id", PlatformJson.newId(""))
                .put("is_enterprise_install", false);
        payload.putObject("user").put("id", userId).put("team_id", settings.teamOf(userId));
        payload.putObject("team").put("id", WorkspaceSettings.TEAM);
        payload.putObject("channel").put("id", card.channel());
        ObjectNode container = payload.putObject("container")
                .put("type", "message")
                .put("channel_id", card.channel())
                .put("message_ts", card.ts())
                .put("is_ephemeral", false);
        card.threadTs().ifPresent(root -> container.put("thread_ts", root));
        payload.set("message", card.json(true));
        payload.putObject("state").set("values", controls.state(typed, ticked));
        payload.putArray("actions").add(controls.press(label).put("action_ts", workspace.newTs()));
        return payload;
    }

    /** The events that the app's scopes bring for one message: none, one, or for a mention in a channel two. */
    public List<JsonNode> events(Message message, boolean fromBot) {
        String channel = message.channel();
        String family = Workspace.scopeFamily(channel);
        List<JsonNode> events = new ArrayList<>();
        if (settings.grants(family + ":history")) {
            ObjectNode event = event(message, fromBot).put("channel_type", family.replaceFirst("s$", ""));
            message.threadTs()
                    .flatMap(root -> workspace.find(message.channel(), root))
                    .ifPresent(root -> event.put("parent_user_id", root.user()));
            events.add(envelope(message, event));
        }
        if (settings.grants("app_mentions:read")
                && !channel.startsWith("D")
                && message.mentions().contains(WorkspaceSettings.BOT_USER)) {
            events.add(envelope(message, event(message, fromBot).put("type", "app_mention")));
        }
        return events;
    }

    /** What Slack's client makes of typed text: mentions stay, links get brackets, and the rest is escaped. */
    public static String encode(String typed) {
        StringBuilder encoded = new StringBuilder();
        int from = 0;
        for (MatchResult found : MENTION_OR_LINK.matcher(typed).results().toList()) {
            encoded.append(escape(typed.substring(from, found.start())))
                    .append(found.group(1) == null ? "<" + escape(found.group()) + ">" : found.group());
            from = found.end();
        }
        return encoded + escape(typed.substring(from));
    }

    private static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;");
    }

    private ObjectNode event(Message message, boolean fromBot) {
        String team = settings.teamOf(message.user());
        ObjectNode event = message.json(false)
                .put("channel", message.channel())
                .put("event_ts", message.ts())
                .put("team", team);
        if (settings.isShared(message.channel())) {
            event.put("user_team", team).put("source_team", team);
        }
        return fromBot && !event.has("bot_id") ? event.put("bot_id", "B" + message.user()) : event;
    }

    private JsonNode envelope(Message message, JsonNode event) {
        ObjectNode envelope = PlatformJson.object()
                .put("type", "event_callback")
                .put("team_id", WorkspaceSettings.TEAM)
                .put("api_app_id", WorkspaceSettings.APP)
                .put("event_id", PlatformJson.newId("Ev"))
                .put("event_time", settings.clock().instant().getEpochSecond())
                .put("is_ext_shared_channel", settings.isShared(message.channel()));
        envelope.putArray("authorizations")
                .addObject()
                .putNull("enterprise_id")
                .put("team_id", WorkspaceSettings.TEAM)
                .put("user_id", WorkspaceSettings.BOT_USER)
                .put("is_bot", true)
                .put("is_enterprise_install", false);
        return envelope.set("event", event);
    }
}
