package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.JsonNode;
import io.github.approvalfsm.chat.binding.Failures;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.MessengerException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/**
 * Asks Slack who is a full member of the bot's organisation. Neither a click nor a message says whether its author is a
 * guest, so only {@code users.info} is believed. Thread-safe.
 */
final class People {
    /** Slack allows about 100 look-ups a minute. This is also how long a member who is made a guest may go unnoticed. */
    static final Duration MEMORY = Duration.ofMinutes(10);

    /** Half of Slack's allowance. The other half is kept for people who turn to the bot. */
    static final int SPARE_PER_MINUTE = 50;

    /** The inbox drops a message that is older than this. */
    private static final Duration LONGEST_WAIT = Duration.ofMinutes(30);

    enum Standing {
        MEMBER,
        /** A guest, or a person of another organisation. */
        OUTSIDER,
        /** Slack could not say, so the person is treated as an outsider this time. */
        UNKNOWN;

        Operator of(String userId) {
            Operator person = Operator.of(Inputs.isId(userId) ? userId : "");
            return this == MEMBER ? person : person.asOutsider();
        }
    }

    private record LookUp(CompletableFuture<Standing> standing, long startedAt) {}

    private final ThrottledLog log = new ThrottledLog(SlackMessenger.class);
    private final RecentMap<String, LookUp> lookUps = new RecentMap<>();
    private final WebApi api;
    private final Supplier<CompletableFuture<Installation>> installation;
    private final LongSupplier nanoTime;
    private volatile long rateLimitedUntil;
    private long minuteStartedAt;
    private int lookUpsThisMinute;

    People(WebApi api, Supplier<CompletableFuture<Installation>> installation, LongSupplier nanoTime) {
        this.api = api;
        this.installation = installation;
        this.nanoTime = nanoTime;
        rateLimitedUntil = nanoTime.getAsLong();
        minuteStartedAt = rateLimitedUntil;
    }

    /** Gives a future of the caller's own, which never fails. Callers who ask about one person share a look-up. */
    synchronized CompletableFuture<Standing> standingOf(String userId) {
        if (!Address.isPerson(userId)) {
            return CompletableFuture.completedFuture(Standing.OUTSIDER);
        }
        long now = nanoTime.getAsLong();
        LookUp lookUp = remembered(userId, now).orElse(null);
        if (lookUp == null) {
            if (now - rateLimitedUntil < 0) {
                return CompletableFuture.completedFuture(unknown("Slack's rate limit for users.info is reached."));
            }
            lookUp = new LookUp(
                    isMember(userId)
                            .thenApply(is -> is ? Standing.MEMBER : Standing.OUTSIDER)
                            .exceptionally(this::failed),
                    now);
            lookUps.put(userId, lookUp);
            lookUpsThisMinute = lookUpsInMinuteOf(now) + 1;
        }
        return lookUp.standing().copy();
    }

    /** Completes once asking about this person takes no look-up that someone who turns to the bot may need. */
    CompletableFuture<Void> whenSpare(String userId) {
        CompletableFuture<Void> spare = new CompletableFuture<>();
        completeWhenSpare(spare, userId, nanoTime.getAsLong() + LONGEST_WAIT.toNanos());
        return spare;
    }

    private void completeWhenSpare(CompletableFuture<Void> spare, String userId, long deadline) {
        long now = nanoTime.getAsLong();
        if (isSpare(userId, now) || now - deadline >= 0) {
            spare.complete(null);
        } else {
            CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS)
                    .execute(() -> completeWhenSpare(spare, userId, deadline));
        }
    }

    private synchronized boolean isSpare(String userId, long now) {
        return !Address.isPerson(userId)
                || remembered(userId, now).isPresent()
                || (now - rateLimitedUntil >= 0 && lookUpsInMinuteOf(now) < SPARE_PER_MINUTE);
    }

    private Optional<LookUp> remembered(String userId, long now) {
        return lookUps.get(userId)
                .filter(earlier -> now - earlier.startedAt() < MEMORY.toNanos())
                .filter(earlier -> earlier.standing().getNow(Standing.MEMBER) != Standing.UNKNOWN);
    }

    private int lookUpsInMinuteOf(long now) {
        if (now - minuteStartedAt >= TimeUnit.MINUTES.toNanos(1)) {
            minuteStartedAt = now;
            lookUpsThisMinute = 0;
        }
        return lookUpsThisMinute;
    }

    /** Logs why a person could not be looked up. */
    Standing unknown(String because) {
        log.warn("A person was treated as an outsider, since Slack could not say whether they are a guest. " + because);
        return Standing.UNKNOWN;
    }

    /** Asks Slack anew. */
    CompletableFuture<Boolean> isMember(String userId) {
        return api.write(calls -> api.form(calls, "users.info", Map.of("user", userId)))
                .thenCombine(installation.get(), (result, ours) -> isMember(result.path("user"), ours));
    }

    private static boolean isMember(JsonNode user, Installation ours) {
        boolean isGuest = user.path("is_restricted").asBoolean()
                || user.path("is_ultra_restricted").asBoolean();
        boolean isOurs = ours.includes(Json.text(user, "/team_id"))
                || ours.includes(Json.text(user, "/enterprise_user/enterprise_id"));
        return isOurs && !isGuest;
    }

    private Standing failed(Throwable failure) {
        if (Failures.unwrapped(failure) instanceof MessengerException refusal) {
            refusal.retryAfter().ifPresent(wait -> rateLimitedUntil = nanoTime.getAsLong() + wait.toNanos());
            return unknown(refusal.messageForLog());
        }
        return unknown("The look-up failed with " + failure.getClass().getName() + ".");
    }
}
