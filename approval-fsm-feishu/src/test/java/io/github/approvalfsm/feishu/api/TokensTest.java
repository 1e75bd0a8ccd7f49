package io.github.approvalfsm.feishu.api;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.feishu.common.Json;
import java.io.IOException;
import java.net.http.HttpHeaders;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.api.Test;

class TokensTest {
    final AtomicLong now = new AtomicLong();
    final List<CompletableFuture<ApiReply>> fetches = new ArrayList<>();
    final TenantTokens tokens = new TenantTokens(
            () -> {
                fetches.add(new CompletableFuture<>());
                return fetches.get(fetches.size() - 1);
            },
            now::get);

    @Test
    void renewsEarlyWithoutMakingAnyoneWait() {
        tokens.get();
        answer("first", 1800);
        at(1499);
        assertThat(tokens.get().getNow(null).value).isEqualTo("first");
        assertThat(fetches).hasSize(1);

        at(1501);
        assertThat(tokens.get().getNow(null).value).isEqualTo("first");
        answer("second", 7200);
        assertThat(tokens.get().getNow(null).value).isEqualTo("second");
    }

    @Test
    void aFailedRenewalCostsNothingUntilTheTokenEnds() {
        tokens.get();
        answer("first", 1800);
        at(1700);
        tokens.get();
        fetches.get(1).completeExceptionally(new IOException());
        assertThat(tokens.get().getNow(null).value).isEqualTo("first");

        at(1800);
        assertThat(tokens.get()).isNotDone();
    }

    @Test
    void aLateFailureOfAnOldTokenKeepsTheNewOne() {
        CompletableFuture<TenantTokens.Token> old = tokens.get();
        answer("same", 7200);
        tokens.discard(old.join());
        tokens.get();
        answer("same", 7200);

        tokens.discard(old.join());

        assertThat(tokens.get()).isDone();
        assertThat(fetches).hasSize(2);
    }

    @Test
    void aTokenThatCouldSplitAHeaderIsRefused() {
        CompletableFuture<TenantTokens.Token> token = tokens.get();
        answer("t\r\nX-Other: 1", 7200);

        assertThat(token).isCompletedExceptionally();
    }

    private void at(long seconds) {
        now.set(TimeUnit.SECONDS.toNanos(seconds));
    }

    private void answer(String token, int expire) {
        JsonNode body =
                Json.object().put("code", 0).put("tenant_access_token", token).put("expire", expire);
        fetches.get(fetches.size() - 1).complete(new ApiReply(200, HttpHeaders.of(Map.of(), (k, v) -> true), body));
    }
}
