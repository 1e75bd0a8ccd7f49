package io.github.approvalfsm.feishu.api;

import io.github.approvalfsm.chat.binding.PlatformApi;
import io.github.approvalfsm.chat.binding.PlatformApi.Calls;
import io.github.approvalfsm.feishu.common.Json;
import java.net.http.HttpRequest;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Makes calls under the app's token. */
public final class FeishuApi {
    static final String JSON = "application/json; charset=utf-8";

    private final PlatformApi http;
    private final TenantTokens tokens;
    private @Nullable CompletableFuture<String> botOpenId;

    public FeishuApi(PlatformApi http, String appId, String appSecret) {
        this.http = http;
        String credentials =
                Json.object().put("app_id", appId).put("app_secret", appSecret).toString();
        tokens = new TenantTokens(
                () -> http.write(calls -> calls.exchange(
                                "POST", request("/auth/v3/tenant_access_token/internal", JSON), credentials))
                        .thenApply(ApiReply::of),
                System::nanoTime);
    }

    /** The id never changes and the call counts towards the monthly quota, so only a failure leads to another. */
    public synchronized CompletableFuture<String> botOpenId() {
        if (botOpenId == null || botOpenId.isCompletedExceptionally()) {
            botOpenId = write(calls -> call(calls, "GET", "/bot/v3/info", JSON, "")
                    .thenApply(reply ->
                            reply.require(ApiError.Call.BOT_LOOKUP, "/bot/open_id", id -> id.startsWith("ou_"))));
        }
        return botOpenId.copy();
    }

    <T> CompletableFuture<T> write(Function<Calls, CompletableFuture<T>> steps) {
        return http.write(steps);
    }

    /** A call that meets a dead token is made once more, with a new one. */
    CompletableFuture<ApiReply> call(Calls calls, String method, String path, String contentType, String body) {
        HttpRequest.Builder request = request(path, contentType);
        return callOnce(calls, method, request, body)
                .thenCompose(reply -> reply.hasDeadToken()
                        ? callOnce(calls, method, request, body)
                        : CompletableFuture.completedFuture(reply));
    }

    private CompletableFuture<ApiReply> callOnce(Calls calls, String method, HttpRequest.Builder request, String body) {
        return calls.prepare(tokens.get())
                .thenCompose(token -> calls.exchange(
                                method, request.setHeader("Authorization", "Bearer " + token.value), body)
                        .thenApply(response -> {
                            ApiReply reply = ApiReply.of(response);
                            if (reply.hasDeadToken()) {
                                tokens.discard(token);
                            }
                            return reply;
                        }));
    }

    private HttpRequest.Builder request(String path, String contentType) {
        return http.request(path).header("Content-Type", contentType);
    }
}
