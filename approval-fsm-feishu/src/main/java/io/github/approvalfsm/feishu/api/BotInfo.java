package io.github.approvalfsm.feishu.api;

import io.github.approvalfsm.feishu.common.Json;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The bot's own open id. It never changes and the call counts towards the monthly quota, so it is fetched once. */
public final class BotInfo {
    private static final String PATH = "/open-apis/bot/v3/info";

    private final AuthorisedCalls calls;
    private @Nullable CompletableFuture<String> fetch;

    public BotInfo(AuthorisedCalls calls) {
        this.calls = calls;
    }

    /** Callers share a fetch that is under way. After a failure the next caller starts another. */
    public synchronized CompletableFuture<String> openId() {
        if (fetch == null || fetch.isCompletedExceptionally()) {
            fetch = calls.asOneWrite(deadline ->
                    calls.call("GET", PATH, RequestBody.NONE, deadline).thenApply(BotInfo::read));
        }
        return fetch.copy();
    }

    private static String read(ApiReply reply) {
        String openId = Json.text(reply.body(), "/bot/open_id");
        if (!reply.isSuccess() || !openId.startsWith("ou_")) {
            throw ApiError.of(ApiError.Call.BOT_INFO, reply);
        }
        return openId;
    }
}
