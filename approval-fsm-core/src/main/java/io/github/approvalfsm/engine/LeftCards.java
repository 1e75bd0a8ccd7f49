package io.github.approvalfsm.engine;

import io.github.approvalfsm.machine.Effect;
import io.github.approvalfsm.machine.card.LeftCardViews;
import io.github.approvalfsm.machine.requests.Comment;
import io.github.approvalfsm.machine.requests.PreparedRequest;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.AuditEvent;
import io.github.approvalfsm.spi.LeftCard;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;

/** Ends the cards that a dead process has left. No run writes them any more, so one write is enough. */
record LeftCards(Services services, Replies replies) {
    CompletableFuture<LeftCard.Result> end(LeftCard left) {
        Optional<RequestText> text = new PreparedRequest(left.request(), services.masker()).text();
        Comment title = Comment.of(left.origin().title(), services.masker());
        return replies.update(left.card(), LeftCardViews.whole(left, text, title), LeftCardViews.plain(left))
                .thenApply(landed -> landed ? audit(left) : LeftCard.Result.FAILED);
    }

    private LeftCard.Result audit(LeftCard left) {
        AuditEvent event = new AuditEvent.CardCleared(
                left.run(), services.threads().scheduler().now(), left.request().id(), left.card());
        services.feeds().forEach(feed -> feed.enqueue(left.run(), List.of(new Effect.Audit(event, true)), true));
        services.feeds().forEach(AuditFeed::flush);
        return LeftCard.Result.ENDED;
    }
}
