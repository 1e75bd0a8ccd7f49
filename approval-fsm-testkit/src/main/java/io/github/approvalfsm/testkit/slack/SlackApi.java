package io.github.approvalfsm.testkit.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.platform.ApiReply;
import io.github.approvalfsm.testkit.platform.ApiRequest;
import io.github.approvalfsm.testkit.platform.ApiServer;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.Refusal;
import io.github.approvalfsm.testkit.platform.SlidingWindows;
import java.net.URLDecoder;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Slack's Web API: finds each call's method, checks its token, scope and rate, and passes it on. */
public final class SlackApi implements ApiServer.Api<SlackCall> {
    static final String UPLOAD_PATH = "/upload/v1/";

    private static final Map<String, SlackCall> METHODS = Map.ofEntries(
            Map.entry("/api/auth.test", SlackCall.AUTH_TEST),
            Map.entry("/api/chat.postMessage", SlackCall.POST),
            Map.entry("/api/chat.update", SlackCall.UPDATE),
            Map.entry("/api/chat.delete", SlackCall.DELETE),
            Map.entry("/api/chat.postEphemeral", SlackCall.EPHEMERAL),
            Map.entry("/api/conversations.history", SlackCall.HISTORY),
            Map.entry("/api/conversations.replies", SlackCall.REPLIES),
            Map.entry("/api/conversations.info", SlackCall.CONVERSATION_INFO),
            Map.entry("/api/conversations.open", SlackCall.OPEN_CONVERSATION),
            Map.entry("/api/users.info", SlackCall.USER_INFO),
            Map.entry("/api/files.getUploadURLExternal", SlackCall.UPLOAD_URL),
            Map.entry("/api/files.completeUploadExternal", SlackCall.COMPLETE_UPLOAD),
            Map.entry("/api/files.info", SlackCall.FILE_INFO),
            Map.entry("/api/apps.connections.open", SlackCall.OPEN_SOCKET));

    /** These methods read a form or a query, and ignore a JSON body. */
    private static final Set<SlackCall> FORM_ONLY = Set.of(
            SlackCall.REPLIES,
            SlackCall.CONVERSATION_INFO,
            SlackCall.USER_INFO,
            SlackCall.UPLOAD_URL,
            SlackCall.FILE_INFO);

    private static final Set<String> STRUCTURED = Set.of("blocks", "metadata", "files");
    private static final Set<SlackCall> FIFTY_A_MINUTE =
            Set.of(SlackCall.UPDATE, SlackCall.DELETE, SlackCall.HISTORY, SlackCall.REPLIES);

    private final Map<SlackCall, String> lastRequests = new ConcurrentHashMap<>();
    private final Set<String> scopesUsed = ConcurrentHashMap.newKeySet();
    private final SlidingWindows windows = new SlidingWindows();
    private final WorkspaceSettings settings;
    private final Workspace workspace;
    private final MessageMethods messages;
    private final FileMethods files;
    private final Sockets sockets;

    public SlackApi(WorkspaceSettings settings, Workspace workspace, Sockets sockets) {
        this.settings = settings;
        this.workspace = workspace;
        this.sockets = sockets;
        messages = new MessageMethods(workspace);
        files = new FileMethods(workspace);
    }

    public Optional<String> lastRequest(SlackCall call) {
        return Optional.ofNullable(lastRequests.get(call));
    }

    public Set<String> scopesUsed() {
        return Set.copyOf(scopesUsed);
    }

    @Override
    public Optional<SlackCall> kindOf(ApiRequest request) {
        String path = request.uri().getPath();
        return path.startsWith(UPLOAD_PATH) ? Optional.of(SlackCall.UPLOAD) : Optional.ofNullable(METHODS.get(path));
    }

    @Override
    public ApiReply internalError(String message) {
        return SlackErrors.reply("fatal_error", message);
    }

    @Override
    public Map<String, String> replyHeaders() {
        Map<String, String> headers = new HashMap<>(Map.of("x-slack-req-id", PlatformJson.newId("")));
        if (settings.scopes() != null) {
            headers.put("x-oauth-scopes", String.join(",", settings.scopes()));
        }
        return headers;
    }

    @Override
    public JsonNode apply(SlackCall call, ApiRequest request) {
        JsonNode arguments = call == SlackCall.UPLOAD ? PlatformJson.object() : argumentsOf(call, request);
        lastRequests.put(call, arguments.toString());
        if (call != SlackCall.UPLOAD) {
            checkToken(call, request, arguments);
            scopeOf(call, arguments).ifPresent(this::requireScope);
            admit(call, arguments);
        }
        ObjectNode result = switch (call) {
            case AUTH_TEST -> identity();
            case POST -> messages.post(arguments);
            case UPDATE -> messages.update(arguments);
            case DELETE -> messages.delete(arguments);
            case EPHEMERAL -> messages.postEphemeral(arguments);
            case HISTORY -> messages.history(arguments);
            case REPLIES -> messages.replies(arguments);
            case CONVERSATION_INFO ->
                conversation(workspace.joined(arguments.path("channel").asText()));
            case OPEN_CONVERSATION ->
                conversation(workspace.addressed(arguments.path("users").asText()));
            case USER_INFO -> user(arguments.path("user").asText());
            case UPLOAD_URL -> files.uploadUrl(arguments, request.baseUrl());
            case UPLOAD -> files.upload(request);
            case COMPLETE_UPLOAD -> files.complete(arguments);
            case FILE_INFO -> files.info(arguments);
            case OPEN_SOCKET -> PlatformJson.object().put("url", sockets.address());
        };
        return result.put("ok", true);
    }

    private static JsonNode argumentsOf(SlackCall call, ApiRequest request) {
        boolean json = request.contentType().startsWith("application/json");
        if (json && !FORM_ONLY.contains(call) && request.length() > 0) {
            JsonNode body = PlatformJson.parse(request.text());
            if (!body.isObject()) {
                throw SlackErrors.refusal("invalid_json");
            }
            return body;
        }
        ObjectNode arguments = PlatformJson.object();
        String form = Objects.requireNonNullElse(request.uri().getRawQuery(), "") + "&" + (json ? "" : request.text());
        for (String pair : form.split("&", -1)) {
            String[] parts = pair.split("=", 2);
            if (parts.length == 2) {
                String value = URLDecoder.decode(parts[1], UTF_8);
                JsonNode structure =
                        STRUCTURED.contains(parts[0]) ? PlatformJson.parse(value) : MissingNode.getInstance();
                arguments.set(parts[0], structure.isMissingNode() ? arguments.textNode(value) : structure);
            }
        }
        return arguments;
    }

    private void checkToken(SlackCall call, ApiRequest request, JsonNode arguments) {
        String token = request.header("Authorization")
                .map(header -> header.replaceFirst("^Bearer ", ""))
                .orElse(arguments.path("token").asText());
        if (token.isEmpty()) {
            throw SlackErrors.refusal("not_authed");
        }
        if (!token.equals(settings.botToken()) && !token.equals(settings.appToken())) {
            throw SlackErrors.refusal("invalid_auth");
        }
        if (call != SlackCall.AUTH_TEST && token.equals(settings.appToken()) != (call == SlackCall.OPEN_SOCKET)) {
            throw SlackErrors.refusal("not_allowed_token_type");
        }
    }

    private static Optional<String> scopeOf(SlackCall call, JsonNode arguments) {
        String family = Workspace.scopeFamily(arguments.path("channel").asText());
        return switch (call) {
            case POST, UPDATE, DELETE, EPHEMERAL -> Optional.of("chat:write");
            case HISTORY, REPLIES -> Optional.of(family + ":history");
            case CONVERSATION_INFO -> Optional.of(family + ":read");
            case OPEN_CONVERSATION -> Optional.of("im:write");
            case USER_INFO -> Optional.of("users:read");
            case UPLOAD_URL, COMPLETE_UPLOAD -> Optional.of("files:write");
            case FILE_INFO -> Optional.of("files:read");
            case AUTH_TEST, UPLOAD, OPEN_SOCKET -> Optional.empty();
        };
    }

    private void requireScope(String scope) {
        scopesUsed.add(scope);
        if (!settings.grants(scope)) {
            throw SlackErrors.missingScope(scope);
        }
    }

    private void admit(SlackCall call, JsonNode arguments) {
        if (!settings.rateLimits()) {
            return;
        }
        Instant now = settings.clock().instant();
        // Slack allows a channel one message a second and "short bursts", whose size it does not give.
        long wait = call == SlackCall.POST
                ? windows.secondsToWait(arguments.path("channel").asText(), Duration.ofSeconds(3), 3, now)
                : windows.secondsToWait(
                        call.name(), Duration.ofMinutes(1), FIFTY_A_MINUTE.contains(call) ? 50 : 100, now);
        if (wait > 0) {
            throw new Refusal("ratelimited", SlackErrors.rateLimited(wait));
        }
    }

    private static ObjectNode identity() {
        return PlatformJson.object()
                .put("team", "Fake")
                .put("user", "bot")
                .put("team_id", WorkspaceSettings.TEAM)
                .put("user_id", WorkspaceSettings.BOT_USER)
                .put("bot_id", WorkspaceSettings.BOT_ID)
                .put("is_enterprise_install", false);
    }

    private ObjectNode conversation(String channel) {
        ObjectNode result = PlatformJson.object();
        result.putObject("channel")
                .put("id", channel)
                .put("is_im", channel.startsWith("D"))
                .put("is_ext_shared", settings.isShared(channel));
        return result;
    }

    private ObjectNode user(String id) {
        if (!Workspace.isPerson(id)) {
            throw SlackErrors.refusal("user_not_found");
        }
        ObjectNode result = PlatformJson.object();
        result.putObject("user")
                .put("id", id)
                .put("team_id", settings.teamOf(id))
                .put("is_bot", id.equals(WorkspaceSettings.BOT_USER))
                .put("is_restricted", settings.guests().contains(id))
                .put("is_ultra_restricted", false);
        return result;
    }
}
