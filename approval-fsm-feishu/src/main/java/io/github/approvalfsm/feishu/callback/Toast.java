package io.github.approvalfsm.feishu.callback;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Languages;
import java.util.Map;

/** Feedback on a click, as the platform's toast. */
public record Toast(String type, String content, Map<String, String> i18n) {
    public static Toast of(Feedback feedback) {
        String type = switch (feedback.kind()) {
            case SUCCESS -> "success";
            case INFO -> "info";
            case WARNING -> "warning";
        };
        return new Toast(type, feedback.text().fallback(), Languages.byName(feedback.text()));
    }

    /** The response holds no card: one there could overwrite a newer write, and the engine repaints anyway. */
    public String responseBody() {
        ObjectNode body = Json.object();
        body.putObject("toast").put("type", type).put("content", content).set("i18n", Json.tree(i18n));
        return body.toString();
    }
}
