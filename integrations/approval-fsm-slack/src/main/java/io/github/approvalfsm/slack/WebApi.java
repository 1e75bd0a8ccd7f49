package io.github.approvalfsm.slack;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.MissingNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.binding.ApiSettings;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.chat.binding.PlatformApi;
import io.github.approvalfsm.chat.binding.PlatformApi.Calls;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpRequest;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Collectors;

/** Calls the methods of Slack's Web API under the bot's token. A response that is not {@code ok} fails its future. */
final class WebApi {
    static final String POST = "chat.postMessage";
    static final String UPDATE = "chat.update";

    /**
     * Slack documents about one message a second in a channel, "several hundred" a minute in a workspace, and 50 updates
     * a minute. A click never undoes a write.
     */
    static final WriteLimits LIMITS = WriteLimits.none()
            .with(LimitScope.CHAT, 1, Duration.ofSeconds(1), WriteKind.SEND, WriteKind.REPLY, WriteKind.FILE)
            .with(LimitScope.APP, 300, Duration.ofMinutes(1), WriteKind.SEND, WriteKind.REPLY)
            .with(LimitScope.APP, 50, Duration.ofMinutes(1), WriteKind.UPDATE)
            .with(LimitScope.APP, 50, Duration.ofMinutes(1), WriteKind.FILE)
            .withoutClickRepaints();

    private final PlatformApi http;
    private final String token;

    WebApi(PlatformApi http, String token) {
        this.http = http;
        this.token = token;
    }

    /** Returns a token that can go into a header. The HTTP client's own complaint would quote it. */
    static String checkToken(String token, String name) {
        String stripped = Inputs.setting(token, name);
        if (!stripped.matches("[!-~]+")) {
            throw new IllegalArgumentException(name + " holds a space or another character that no token has");
        }
        return stripped;
    }

    /** Returns what precedes a method's name in its URL. */
    String urlPrefix() {
        return http.request("/").build().uri().toString();
    }

    <T> CompletableFuture<T> write(Function<Calls, CompletableFuture<T>> steps) {
        return http.write(steps);
    }

    CompletableFuture<JsonNode> json(Calls calls, String method, ObjectNode arguments) {
        return call(calls, method, "application/json; charset=utf-8", arguments.toString());
    }

    /** Not every method takes JSON, but all take a form. Empty arguments are left out. */
    CompletableFuture<JsonNode> form(Calls calls, String method, Map<String, String> arguments) {
        String body = arguments.entrySet().stream()
                .filter(argument -> !argument.getValue().isEmpty())
                .map(argument -> argument.getKey() + "=" + URLEncoder.encode(argument.getValue(), UTF_8))
                .collect(Collectors.joining("&"));
        return call(calls, method, "application/x-www-form-urlencoded", body);
    }

    /** Asks who the bot is, which needs no scope and changes nothing. */
    CompletableFuture<JsonNode> whoAmI(Calls calls) {
        return calls.prepare(form(calls, "auth.test", Map.of()));
    }

    /** Uploads a file that nobody sees yet, and gives its id. The upload's address is never sent the token. */
    CompletableFuture<String> upload(Calls calls, RequestFile file) {
        Map<String, String> size = Map.of("filename", file.name(), "length", String.valueOf(file.bytes()));
        return calls.prepare(form(calls, "files.getUploadURLExternal", size).thenCompose(slot -> {
            URI address = URI.create(Json.text(slot, "/upload_url"));
            if (!ApiSettings.isSafe(address)) {
                throw new MessengerException(
                        MessengerException.Kind.PERMANENT,
                        "Slack's address for an upload is not https. Check baseUrl.");
            }
            HttpRequest.Builder request =
                    HttpRequest.newBuilder(address).header("Content-Type", "application/octet-stream");
            return calls.exchange("POST", request, file.content()).thenApply(response -> {
                if (response.status() != 200) {
                    throw ApiError.of("upload", response, MissingNode.getInstance());
                }
                return Json.text(slot, "/file_id");
            });
        }));
    }

    private CompletableFuture<JsonNode> call(Calls calls, String method, String contentType, String body) {
        HttpRequest.Builder request = http.request("/" + method)
                .header("Authorization", "Bearer " + token)
                .header("Content-Type", contentType);
        return calls.exchange("POST", request, body).thenApply(response -> {
            JsonNode json = Json.read(response.body());
            if (response.status() != 200 || !json.path("ok").booleanValue()) {
                throw ApiError.of(method, response, json);
            }
            return json;
        });
    }
}
