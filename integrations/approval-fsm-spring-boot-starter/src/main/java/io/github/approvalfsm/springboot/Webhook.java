package io.github.approvalfsm.springboot;

import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;

/** The callback address, apart from the web framework. */
final class Webhook {
    static final String ROUTE_BEAN = "approvalFsmWebhookRoute";

    /** One byte more than the limit tells a body that is too large from one that just fits. */
    static final int BYTES_TO_READ = FeishuCallbacks.MAX_BODY_BYTES + 1;

    private static final Pattern PATH = Pattern.compile("/[\\w./~-]*+");
    private static final FeishuCallbacks.Response TRY_AGAIN = new FeishuCallbacks.Response(503, "{}", Optional.empty());

    private final String path;
    private final FeishuCallbacks callbacks;
    private final BotEvents events;

    Webhook(ApprovalProperties.Feishu feishu, Routing routing, Wording wording, BotEvents events) {
        this.events = events;
        path = Settings.required("feishu.callback-path", feishu.callbackPath());
        if (!PATH.matcher(path).matches()) {
            throw new BadSettingException("feishu.callback-path", "must be a path such as /feishu/callback");
        }
        FeishuCallbacks.Builder builder = FeishuCallbacks.builder(routing::click)
                .verificationToken(Settings.required("feishu.verification-token", feishu.verificationToken()))
                .wording(wording);
        if (feishu.encryptKey() != null) {
            builder.encryptKey(Settings.required("feishu.encrypt-key", feishu.encryptKey()));
        }
        callbacks = builder.build();
    }

    String path() {
        return path;
    }

    /** It may block for 2 s while a click goes to another replica. */
    FeishuCallbacks.Response handle(Map<String, String> headers, byte[] body) {
        FeishuCallbacks.Response response = callbacks.handle(headers, body);
        return response.unhandled().map(events::offer).orElse(true) ? response : TRY_AGAIN;
    }
}
