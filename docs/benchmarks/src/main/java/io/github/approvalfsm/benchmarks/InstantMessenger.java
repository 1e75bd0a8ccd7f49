package io.github.approvalfsm.benchmarks;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Timing;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import org.jspecify.annotations.Nullable;

/** Answers every write at once, and keeps only the last. It is read by the one thread that drives the engine. */
final class InstantMessenger implements Messenger {
    private long writes;
    private String lastCardId = "";
    private @Nullable CardView lastView;

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        lastCardId = Sample.cardId(++writes);
        lastView = view;
        return CompletableFuture.completedFuture(lastCardId);
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        writes++;
        lastCardId = cardId;
        lastView = view;
        return CompletableFuture.completedFuture(null);
    }

    @Override
    public Set<Extra> extras() {
        return Set.of(Extra.REPLIES);
    }

    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        writes++;
        return CompletableFuture.completedFuture(null);
    }

    long writes() {
        return writes;
    }

    CardView lastView() {
        return Objects.requireNonNull(lastView);
    }

    /** Returns a click that allows the request on the card that was written last. */
    Click allow() {
        String ticket = lastView().ticket().orElseThrow();
        return Click.of(ticket, lastCardId, Sample.OPERATOR, Decision.ALLOW_ONCE);
    }

    /** Starts an engine that does all its work on the calling thread. */
    Approvals.Builder directEngine() {
        return Approvals.builder(this).executor(Runnable::run).scheduler(SystemTime.INSTANCE);
    }

    /** The same without pauses, so that on the real clock one approval can follow another at once. */
    Approvals.Builder unpausedEngine() {
        return withoutPauses(directEngine());
    }

    static Approvals.Builder withoutPauses(Approvals.Builder builder) {
        List.of(Timing.WRITE_SPACING, Timing.CLICK_PAUSE, Timing.CLICK_REPAINT, Timing.DOUBLE_TAP, Timing.LINGER)
                .forEach(pause -> builder.timing(pause, Duration.ZERO));
        return builder;
    }
}
