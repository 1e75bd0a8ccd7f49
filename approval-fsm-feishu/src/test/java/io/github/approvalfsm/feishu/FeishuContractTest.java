package io.github.approvalfsm.feishu;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.testkit.FakeFeishu;
import io.github.approvalfsm.testkit.FeishuAnswer;
import io.github.approvalfsm.testkit.FeishuCall;
import io.github.approvalfsm.testkit.FeishuCard;
import io.github.approvalfsm.testkit.FeishuFault;
import io.github.approvalfsm.testkit.MessengerContract;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.AutoClose;

class FeishuContractTest extends MessengerContract {
    private static final Map<Decision, String> LABELS = Map.of(
            Decision.ALLOW_ONCE, "Allow", Decision.ALLOW_FOR_RUN, "Allow for this run", Decision.REJECT, "Reject");

    @AutoClose
    final FakeFeishu feishu = FakeFeishu.start();

    final FeishuMessenger binding = Views.messengerOf(feishu).build();
    FeishuFault nextFault;

    /** The stand-in scripts faults by kind of call, which is known only when the write starts. */
    @Override
    protected Messenger messenger() {
        return new Messenger() {
            @Override
            public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
                arm(FeishuCall.SEND);
                return binding.send(chat, idempotencyKey, view);
            }

            @Override
            public CompletionStage<Void> update(String cardId, CardView view) {
                arm(FeishuCall.PATCH);
                return binding.update(cardId, view);
            }

            @Override
            public CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
                arm(FeishuCall.REPLY);
                return binding.remind(cardId, idempotencyKey, reminder);
            }

            @Override
            public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
                arm(FeishuCall.REPLY);
                return binding.reply(messageId, idempotencyKey, text);
            }

            @Override
            public CompletionStage<Void> sendFile(String chat, String idempotencyKey, RequestFile file) {
                arm(FeishuCall.SEND);
                return binding.sendFile(chat, idempotencyKey, file);
            }

            @Override
            public Set<Extra> extras() {
                return binding.extras();
            }

            @Override
            public boolean showsQuestions() {
                return binding.showsQuestions();
            }

            @Override
            public void checkChat(String chat) {
                binding.checkChat(chat);
            }
        };
    }

    private void arm(FeishuCall call) {
        if (nextFault != null) {
            feishu.failNext(call, nextFault);
            nextFault = null;
        }
    }

    @Override
    protected void failNextWrite(Kind kind) {
        int code = switch (kind) {
            case TRANSIENT -> 230020;
            case CARD_GONE -> 230011;
            case CONTENT_REFUSED -> 230022;
            case PERMANENT -> 230002;
        };
        nextFault = FeishuFault.error(code, "refused");
    }

    @Override
    protected List<Shown> cardsIn(String chat) {
        return shown(feishu.chat(chat).cards());
    }

    @Override
    protected List<Shown> taskCardsIn(String chat) {
        assertThat(cardsIn(chat)).isEmpty();
        return shown(feishu.chat(chat).taskCards());
    }

    private static List<Shown> shown(List<FeishuCard> cards) {
        return cards.stream()
                .map(card -> new Shown(
                        card.messageId(),
                        card.title("en_us") + "\n" + card.text("en_us"),
                        LABELS.keySet().stream()
                                .filter(it -> card.buttons("en_us").contains(LABELS.get(it)))
                                .toList()))
                .toList();
    }

    @Override
    protected Click press(String chat, String cardId, Decision decision, String user) {
        return clickOn(chat, cardId, card -> card.click(user, LABELS.get(decision)));
    }

    @Override
    protected Click respond(String chat, String cardId, Gesture gesture, String user) {
        Map<String, String> typed = gesture.words().isEmpty() ? Map.of() : Map.of("reason", gesture.words());
        return clickOn(chat, cardId, card -> card.submit(user, gesture.button(), typed, gesture.ticked()));
    }

    private Click clickOn(String chat, String cardId, Consumer<FeishuCard> press) {
        AtomicReference<Click> made = new AtomicReference<>();
        FeishuCallbacks callbacks = FeishuCallbacks.builder(click -> {
                    made.set(click);
                    return ClickResult.accepted(ClickResult.Progress.DECIDED);
                })
                .verificationToken(feishu.verificationToken())
                .build();
        feishu.sendCallbacksTo((headers, body) ->
                FeishuAnswer.of(200, callbacks.handle(headers, body).body()));
        Stream.concat(feishu.chat(chat).cards().stream(), feishu.chat(chat).taskCards().stream())
                .filter(card -> card.messageId().equals(cardId))
                .forEach(press);
        return made.get();
    }

    @Override
    protected Set<Feature> features() {
        return Set.of(Feature.values());
    }

    @Override
    protected List<String> notifiedIn(String chat) {
        return feishu.chat(chat).notified();
    }

    @Override
    protected List<String> textsIn(String chat) {
        return feishu.chat(chat).texts();
    }

    @Override
    protected List<RequestFile> filesIn(String chat) {
        return feishu.chat(chat).files().stream()
                .map(file -> new RequestFile(file.name(), file.content()))
                .toList();
    }

    @Override
    protected String postAsPerson(String chat) {
        return feishu.chat(chat).addMessage();
    }

    @Override
    protected String chat(String name) {
        return "oc_" + name;
    }

    @Override
    protected String user(String name) {
        return "ou_" + name;
    }
}
