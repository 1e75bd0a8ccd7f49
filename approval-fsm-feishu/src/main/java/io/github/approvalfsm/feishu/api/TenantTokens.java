package io.github.approvalfsm.feishu.api;

import java.time.Duration;
import java.util.concurrent.CompletableFuture;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The tenant access token: fetched once however many callers wait, and renewed in the background before it ends. */
final class TenantTokens {
    private static final long RENEW_EARLY = Duration.ofMinutes(5).toNanos();

    /** The token goes into a header, and the JDK would quote an illegal one in its exception. */
    private static final Pattern PRINTABLE = Pattern.compile("[!-~]{1,4096}");

    private final Supplier<CompletableFuture<ApiReply>> request;
    private final LongSupplier nanoTime;

    private @Nullable Token current;
    private @Nullable CompletableFuture<Token> fetch;

    TenantTokens(Supplier<CompletableFuture<ApiReply>> request, LongSupplier nanoTime) {
        this.request = request;
        this.nanoTime = nanoTime;
    }

    synchronized CompletableFuture<Token> get() {
        long now = nanoTime.getAsLong();
        Token token = current;
        if (token != null && now - token.renewAt < 0) {
            return CompletableFuture.completedFuture(token);
        }
        if (fetch == null || fetch.isDone()) {
            fetch = request.get().thenApply(reply -> keep(reply, now));
        }
        return token != null && now - token.endsAt < 0 ? CompletableFuture.completedFuture(token) : fetch;
    }

    /** Compares by identity, so that many calls which fail with one token cause one fetch. */
    synchronized void discard(Token dead) {
        if (current == dead) {
            current = null;
        }
    }

    private synchronized Token keep(ApiReply reply, long askedAt) {
        long life = Duration.ofSeconds(reply.body().path("expire").asInt()).toNanos();
        String value = reply.require(
                ApiError.Call.TOKEN_REQUEST,
                "/tenant_access_token",
                token -> life > 0 && PRINTABLE.matcher(token).matches());
        Token token = new Token(value, askedAt + life - Math.min(RENEW_EARLY, life / 2), askedAt + life);
        current = token;
        return token;
    }

    static final class Token {
        final String value;
        private final long renewAt;
        private final long endsAt;

        private Token(String value, long renewAt, long endsAt) {
            this.value = value;
            this.renewAt = renewAt;
            this.endsAt = endsAt;
        }
    }
}
