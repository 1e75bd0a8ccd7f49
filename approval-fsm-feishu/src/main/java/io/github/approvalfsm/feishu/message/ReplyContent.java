package io.github.approvalfsm.feishu.message;

import com.fasterxml.jackson.databind.node.TextNode;
import io.github.approvalfsm.feishu.api.ApiReply;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.card.ContactMask;
import io.github.approvalfsm.feishu.common.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;

/**
 * Plain text that mentions nobody. It goes as rich text, which keeps every character. Only a text message may be over
 * 30 KB, and that kind interprets tags and links, so there the characters that start one become their full-width forms.
 */
public record ReplyContent(String text, boolean isLong) implements MessageContent {
    /** The platform's 30 KB for a request, less room for the other members of its body. */
    private static final int MOST_RICH_BYTES = 30_000 - 400;

    private static final Pattern TAG = Pattern.compile("<(?=\\s*+/?\\s*+[A-Za-z])");

    public static ReplyContent of(String text) {
        ReplyContent rich = new ReplyContent(text, false);
        return Json.bytes(new TextNode(rich.json())).length <= MOST_RICH_BYTES ? rich : new ReplyContent(text, true);
    }

    @Override
    public String type() {
        return isLong ? "text" : RichText.TYPE;
    }

    @Override
    public String json() {
        if (isLong) {
            String inert = TAG.matcher(text).replaceAll("＜").replace("](", "]（").replace("@_all", "＠_all");
            return Json.object().put("text", inert).toString();
        }
        return Json.object().set("zh_cn", RichText.of(List.of(), text)).toString();
    }

    @Override
    public Optional<MessageContent> after(ApiReply reply) {
        if (reply.isTooLarge() && !isLong) {
            return Optional.of(new ReplyContent(text, true));
        }
        String masked = reply.failedAudit() ? ContactMask.apply(text) : text;
        return masked.equals(text) ? Optional.empty() : Optional.of(of(masked));
    }
}
