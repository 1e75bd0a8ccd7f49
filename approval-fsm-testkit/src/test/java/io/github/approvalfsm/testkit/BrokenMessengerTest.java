package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each messenger here has one flaw, and the contract must find it. */
class BrokenMessengerTest extends FlawedMessengers {
    @Test
    void ignoresTheIdempotencyKey() {
        AtomicInteger sends = new AtomicInteger();
        assertCaught(MessengerContract::repeatedKeyPostsNothing, fake -> new Relay(fake) {
            @Override
            public CompletionStage<String> send(String chat, String key, CardView view) {
                return super.send(chat, "key" + sends.incrementAndGet(), view);
            }
        });
    }

    @Test
    void numbersCardsWithinEachChat() {
        Map<String, Integer> counts = new HashMap<>();
        assertCaught(MessengerContract::cardIdsAreUniqueAcrossChats, fake -> new Relay(fake) {
            @Override
            public CompletionStage<String> send(String chat, String key, CardView view) {
                return super.send(chat, key, view).thenApply(id -> "#" + counts.merge(chat, 1, Integer::sum));
            }
        });
    }

    @Test
    void leavesTheButtonsOn() {
        UnaryOperator<Messenger> flaw = updating((write, view) -> view.ticket().isPresent() ? write.get() : done());
        assertCaught(MessengerContract::otherFacesHaveNoButtons, flaw);
        assertCaught(MessengerContract::faceWithoutTextCanBeWritten, flaw);
    }

    @Test
    void dropsUpdates() {
        assertCaught(MessengerContract::updateReplacesTheWholeCard, updating((write, view) -> done()));
        assertCaught(MessengerContract::buttonsAreThoseOffered, updating((write, view) -> done()));
    }

    @Test
    void retriesByItself() {
        assertCaught(
                MessengerContract::failedUpdateSaysWhatToDo,
                updating((write, view) -> write.get().exceptionallyCompose(error -> write.get())));
    }

    @Test
    void losesTheKindOfAFailure() {
        assertCaught(MessengerContract::failedSendSaysWhatToDo, fake -> new Relay(fake) {
            @Override
            public CompletionStage<String> send(String chat, String key, CardView view) {
                return super.send(chat, key, view)
                        .exceptionallyCompose(error -> CompletableFuture.failedFuture(new IllegalStateException()));
            }
        });
    }

    @Test
    void changesTheTarget() {
        assertCaught(MessengerContract::sendShowsTheWholeRequest, target(text -> text.replaceAll("\\P{ASCII}", "?")));
        assertCaught(MessengerContract::markupStaysText, target(text -> text.replace("**", "")));
        assertCaught(MessengerContract::longTargetIsWholeOrRefused, target(text -> text.substring(0, 4000)));
    }

    @Test
    void interpretsAComment() {
        assertCaught(MessengerContract::markupStaysTextInComments, fake -> new Relay(fake) {
            @Override
            public CompletionStage<Void> update(String cardId, CardView view) {
                var old = (CardView.Finished) view.face();
                Excerpt bold = Excerpt.of(old.comment().marked().replace("**", ""));
                var face = new CardView.Finished(
                        old.kind(), old.cause(), old.decision(), old.by(), bold, Optional.empty());
                return super.update(cardId, new CardView(view.requestId(), view.text(), face, 0, "", ""));
            }
        });
    }

    @Test
    void cutsTheTicket() {
        assertCaught(MessengerContract::eachButtonCarriesTheTicketAndItsDecision, sending(view -> {
            String cut = view.ticket().orElseThrow().substring(0, 40);
            var face = new CardView.Pending(
                    cut,
                    List.of(Decision.ALLOW_ONCE, Decision.ALLOW_FOR_RUN, Decision.REJECT),
                    Optional.empty(),
                    List.of(),
                    1,
                    List.of(),
                    false);
            return new CardView(view.requestId(), view.text(), face, 0, "", "");
        }));
    }

    private static UnaryOperator<Messenger> target(UnaryOperator<String> change) {
        return sending(view -> {
            RequestText old = view.text().orElseThrow();
            RequestText text = RequestText.of(
                    old.tool(),
                    old.operation(),
                    List.of(RequestPart.of("", change.apply(old.target()))),
                    old.grantScope(),
                    old.reason(),
                    old.details());
            return new CardView(view.requestId(), Optional.of(text), view.face(), 0, "", "");
        });
    }
}
