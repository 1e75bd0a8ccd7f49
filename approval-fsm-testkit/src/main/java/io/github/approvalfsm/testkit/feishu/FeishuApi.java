package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.platform.ApiReply;
import io.github.approvalfsm.testkit.platform.ApiRequest;
import io.github.approvalfsm.testkit.platform.ApiServer;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.net.URI;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Feishu's HTTP API: finds each call's kind, and passes it to its endpoint. */
public final class FeishuApi implements ApiServer.Api<FeishuCall> {
    static final String LOG_ID = "X-Tt-Logid";

    private static final int INTERNAL_ERROR = 2200;
    private static final Pattern MESSAGE_ID = Pattern.compile("(?<=^/open-apis/im/v1/messages/)[^/]+");
    private static final Pattern RECEIVE_ID_TYPE = Pattern.compile("(?:^|&)receive_id_type=([^&]*)");
    private static final Set<FeishuCall> TAKE_JSON =
            Set.of(FeishuCall.TOKEN, FeishuCall.SEND, FeishuCall.REPLY, FeishuCall.PATCH);

    private final TokenIssuer tokens;
    private final MessageEndpoints messages;

    public FeishuApi(TokenIssuer tokens, MessageEndpoints messages) {
        this.tokens = tokens;
        this.messages = messages;
    }

    @Override
    public Optional<FeishuCall> kindOf(ApiRequest request) {
        String route = MESSAGE_ID.matcher(request.uri().getRawPath()).replaceFirst(":id");
        return Optional.ofNullable(
                switch (request.method() + " " + route) {
                    case "POST /open-apis/auth/v3/tenant_access_token/internal" -> FeishuCall.TOKEN;
                    case "POST /open-apis/im/v1/messages" -> FeishuCall.SEND;
                    case "POST /open-apis/im/v1/messages/:id/reply" -> FeishuCall.REPLY;
                    case "PATCH /open-apis/im/v1/messages/:id" -> FeishuCall.PATCH;
                    case "DELETE /open-apis/im/v1/messages/:id" -> FeishuCall.RECALL;
                    case "POST /open-apis/im/v1/files" -> FeishuCall.UPLOAD;
                    case "GET /open-apis/bot/v3/info" -> FeishuCall.BOT_INFO;
                    default -> null;
                });
    }

    @Override
    public ApiReply internalError(String message) {
        return ApiException.error(500, INTERNAL_ERROR, message);
    }

    @Override
    public Map<String, String> replyHeaders() {
        return Map.of(LOG_ID, PlatformJson.newId(""));
    }

    @Override
    public JsonNode apply(FeishuCall call, ApiRequest request) {
        if (call != FeishuCall.TOKEN) {
            tokens.check(request.header("Authorization").orElse(null));
        }
        if (TAKE_JSON.contains(call) && !request.contentType().startsWith("application/json")) {
            throw ApiException.badParameter("Content-Type must be application/json");
        }
        JsonNode json = PlatformJson.parse(request.text());
        URI uri = request.uri();
        Matcher id = MESSAGE_ID.matcher(uri.getRawPath());
        String messageId = id.find() ? id.group() : "";
        return switch (call) {
            case TOKEN -> tokens.issue(json);
            case SEND -> messages.send(receiveIdType(uri), json, request.length());
            case REPLY -> messages.reply(messageId, json, request.length());
            case PATCH -> messages.patch(messageId, json, request.length());
            case RECALL -> messages.recall(messageId);
            case UPLOAD -> messages.upload(request);
            case BOT_INFO -> botInfo();
        };
    }

    private static JsonNode botInfo() {
        ObjectNode reply = PlatformJson.object().put("code", 0).put("msg", "ok");
        reply.putObject("bot").put("activate_status", 2).put("app_name", "bot").put("open_id", PersonIds.BOT);
        return reply;
    }

    private static String receiveIdType(URI uri) {
        Matcher type = RECEIVE_ID_TYPE.matcher(Objects.requireNonNullElse(uri.getRawQuery(), ""));
        return type.find() ? type.group(1) : "";
    }
}
