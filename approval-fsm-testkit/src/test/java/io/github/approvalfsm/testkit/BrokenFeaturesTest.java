package io.github.approvalfsm.testkit;

import io.github.approvalfsm.chat.binding.CardViews;
import io.github.approvalfsm.model.Execution;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.contract.ContractViews;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;

/** Each messenger here has one flaw in a newer part of a card or in an extra, and the contract must find it. */
class BrokenFeaturesTest extends FlawedMessengers {
    @Test
    void cutsAnArgument() {
        assertCaught(MessengerContract::argumentsAreShownWhole, sending(view -> {
            RequestText cut = view.text().orElseThrow().rewritten(BrokenFeaturesTest::start, prose -> prose);
            return ContractViews.view(cut, view.face());
        }));
    }

    @Test
    void mentionsNobody() {
        assertCaught(MessengerContract::newCardNotifiesItsApprovers, mentioning(view -> List.of()));
    }

    @Test
    void letsAnIdBecomeMarkup() {
        assertCaught(
                MessengerContract::oddApproverIdIsHarmless,
                mentioning(view -> ((CardView.Pending) view.face())
                        .approvers().stream()
                                .map(id -> id.replaceAll(">.*", ""))
                                .toList()));
    }

    @Test
    void notifiesTheRequester() {
        assertCaught(MessengerContract::originStaysText, mentioning(view -> List.of(view.requester())));
    }

    @Test
    void dropsTheOrigin() {
        assertCaught(MessengerContract::originStaysText, sending(view -> ContractViews.from(view, "", "")));
    }

    @Test
    void drawsAFailureAsASuccess() {
        assertCaught(MessengerContract::resultsReadDifferently, redrawing(view -> {
            var face = (CardView.Finished) view.face();
            var green = face.report().map(report -> new CardView.Report(Execution.Status.SUCCEEDED, report.note()));
            return ContractViews.view("ls", ContractViews.reported(face, green));
        }));
    }

    @Test
    void ignoresTheKeysOfExtras() {
        AtomicInteger keys = new AtomicInteger();
        UnaryOperator<Messenger> flaw = fake -> new Relay(fake) {
            @Override
            public CompletionStage<Void> remind(String cardId, String key, Reminder reminder) {
                return super.remind(cardId, "k" + keys.incrementAndGet(), reminder);
            }

            @Override
            public CompletionStage<Void> reply(String messageId, String key, String text) {
                return super.reply(messageId, "k" + keys.incrementAndGet(), text);
            }

            @Override
            public CompletionStage<Void> sendFile(String chat, String key, RequestFile file) {
                return super.sendFile(chat, "k" + keys.incrementAndGet(), file);
            }
        };
        assertCaught(MessengerContract::reminderNotifiesOnce, flaw);
        assertCaught(MessengerContract::replyIsPostedOnceAsText, flaw);
        assertCaught(MessengerContract::richReplyIsPostedOnceAsText, flaw);
        assertCaught(MessengerContract::fileIsPostedOnceAndWhole, flaw);
    }

    @Test
    void cutsAReplyThatItSaidWouldFit() {
        assertCaught(MessengerContract::replyThatFitsIsOneMessage, fake -> new Relay(fake) {
            @Override
            public CompletionStage<Void> reply(String messageId, String key, String text) {
                return super.reply(messageId, key, start(text));
            }
        });
    }

    @Test
    void cutsAFile() {
        assertCaught(MessengerContract::fileIsPostedOnceAndWhole, fake -> new Relay(fake) {
            @Override
            public CompletionStage<Void> sendFile(String chat, String key, RequestFile file) {
                return super.sendFile(chat, key, new RequestFile(file.name(), start(file.content())));
            }
        });
    }

    @Test
    void takesAFilterForASizeLimit() {
        assertCaught(MessengerContract::onlySizeEarnsAFile, fake -> new Relay(fake) {
            @Override
            public CompletionStage<String> send(String chat, String key, CardView view) {
                return super.send(chat, key, view)
                        .exceptionallyCompose(error -> CompletableFuture.failedFuture(MessengerException.tooLarge("")));
            }
        });
    }

    private static String start(String text) {
        return text.substring(0, Math.min(text.length(), 2_000));
    }

    private static UnaryOperator<Messenger> mentioning(Function<CardView, List<String>> whom) {
        return sending(view -> CardViews.withApprovers(view, whom.apply(view)));
    }

    private static UnaryOperator<Messenger> redrawing(UnaryOperator<CardView> change) {
        return fake -> new Relay(fake) {
            @Override
            public CompletionStage<Void> update(String cardId, CardView view) {
                return super.update(cardId, change.apply(view));
            }
        };
    }
}
