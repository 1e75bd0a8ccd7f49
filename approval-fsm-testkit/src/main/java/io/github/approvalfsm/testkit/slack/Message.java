package io.github.approvalfsm.testkit.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * One version of a message.
 *
 * @param text the top-level text
 * @param blocks the blocks as JSON, which takes a fraction of a tree's memory
 * @param metadata the metadata as JSON, or nothing
 * @param card whether this or an earlier version had a header, buttons or an input
 */
public record Message(
        String channel,
        String ts,
        Optional<String> threadTs,
        String user,
        String text,
        boolean mrkdwn,
        String blocks,
        String metadata,
        boolean card) {
    public Blocks content() {
        return new Blocks(PlatformJson.parse(blocks));
    }

    /** The words that the chat shows. Blocks take the place of the top-level text. */
    public String words() {
        return blocks.equals("[]") ? Blocks.decoded(text) : content().text();
    }

    /** Everything that Slack would interpret as markup. */
    public List<String> markup() {
        return Stream.concat(
                        Stream.of(text).filter(any -> mrkdwn && !text.isEmpty()),
                        content().markup())
                .toList();
    }

    /** The people whom it mentions, and {@code all} for a mention of the whole channel. */
    public List<String> mentions() {
        return Stream.concat(Blocks.mentionsIn(mrkdwn ? text : ""), content().mentions())
                .distinct()
                .toList();
    }

    ObjectNode json(boolean withMetadata) {
        ObjectNode json = PlatformJson.object()
                .put("type", "message")
                .put("ts", ts)
                .put("user", user)
                .put("text", text);
        threadTs.ifPresent(root -> json.put("thread_ts", root));
        if (user.equals(WorkspaceSettings.BOT_USER)) {
            json.put("bot_id", WorkspaceSettings.BOT_ID).put("app_id", WorkspaceSettings.APP);
        }
        if (!blocks.equals("[]")) {
            json.set("blocks", PlatformJson.parse(blocks));
        }
        if (withMetadata && !metadata.isEmpty()) {
            json.set("metadata", PlatformJson.parse(metadata));
        }
        return json;
    }
}
