package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.testkit.time.Timeline;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;
import java.util.function.Supplier;

/** One call of the fake messenger. Landing and answering are separate steps, so that a fault can skip either. */
public final class FakeWrite {
    private final Timeline timeline;
    private final Supplier<String> effect;
    private final CompletableFuture<String> reply = new CompletableFuture<>();

    /** {@code effect} changes the chat and gives the id to answer with, or throws the platform's refusal. */
    FakeWrite(Timeline timeline, Supplier<String> effect) {
        this.timeline = timeline;
        this.effect = effect;
    }

    public CompletionStage<String> reply() {
        return reply;
    }

    public void succeed() {
        land(reply::complete);
    }

    public void loseReply() {
        land(id -> fail(new MessengerException(MessengerException.Kind.TRANSIENT, "the reply was lost")));
    }

    public void landInSilence() {
        land(id -> {});
    }

    public void fail(Exception failure) {
        timeline.add(
                "messenger",
                "fails: " + (failure instanceof MessengerException e ? e.kind() + ", " + e.getMessage() : failure));
        reply.completeExceptionally(failure);
    }

    private void land(Consumer<String> answer) {
        String id;
        try {
            id = effect.get();
        } catch (MessengerException e) {
            fail(e);
            return;
        }
        answer.accept(id);
    }
}
