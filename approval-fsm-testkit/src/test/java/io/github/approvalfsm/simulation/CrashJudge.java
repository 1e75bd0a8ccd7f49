package io.github.approvalfsm.simulation;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.Messenger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;

/**
 * P5 after a crash: if the engines died at a moment of rest, their trail would name exactly the known cards of what still waits, and a
 * later engine would draw each as ended, with its text. That engine writes to this judge, so the story goes on.
 */
final class CrashJudge implements Messenger {
    private final World world;
    private final Map<String, CardView> drawn = new HashMap<>();

    CrashJudge(World world) {
        this.world = world;
    }

    void judgeAtRest() {
        for (Node node : world.nodes) {
            List<LeftCard> left = LeftCard.in(node.trail.stream());
            List<String> found =
                    left.stream().map(each -> each.card().id()).sorted().toList();
            List<String> expected = world.runs.stream()
                    .filter(run -> run.node == node)
                    .flatMap(run -> run.cards.stream())
                    .filter(card -> card.knownAt != VirtualTime.NEVER && card.ask.outcome() == null)
                    .map(card -> card.id)
                    .sorted()
                    .toList();
            if (!found.equals(expected)) {
                world.breach("P5", null, world.now(), "the trail leaves " + found + " open, not " + expected);
            } else if (!left.isEmpty()) {
                judgeRestart(node, world.dice.oneOf(left));
            }
        }
    }

    private void judgeRestart(Node node, LeftCard left) {
        Card card = world.chats.card(left.card().id());
        if (node.approvals.endLeftCard(left).getNow(null) != LeftCard.Result.LIVE) {
            world.breach("P5", card.run, world.now(), card + " is not refused by its own engine");
        }
        try (Approvals later = Approvals.builder(this)
                .scheduler(node)
                .executor(Runnable::run)
                .masker(Content::mask)
                .build()) {
            boolean ended = later.endLeftCard(left).getNow(null) == LeftCard.Result.ENDED;
            if (!ended || !showsRestart(drawn.get(card.id), card.ask)) {
                world.breach("P5", card.run, world.now(), card + " would be drawn as " + drawn.get(card.id));
            }
        }
        world.reached.add("LEFT_CARD_ENDED");
    }

    private static boolean showsRestart(CardView view, Ask ask) {
        List<String> parts = new ArrayList<>(List.of(ask.request.target()));
        parts.addAll(ask.request.arguments().values());
        return view.face() instanceof CardView.Finished finished
                && finished.cause() == Cause.SHUTDOWN
                && finished.kind() == (ask.decisive == null ? Outcome.Kind.CANCELLED : Outcome.Kind.UNCONFIRMED)
                && view.question().isPresent() == ask.isQuestion()
                && view.origin().equals(ask.run.origin.title())
                && view.text().stream()
                        .flatMap(text -> text.parts().stream())
                        .map(RequestPart::text)
                        .toList()
                        .equals(parts);
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        throw new IllegalStateException("a later engine has nothing to send");
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        drawn.put(cardId, Questions.asViewOfRequest(view));
        return CompletableFuture.completedFuture(null);
    }
}
