package io.github.approvalfsm.slack;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.testkit.FakeSlack;
import io.github.approvalfsm.testkit.MessengerContract;
import io.github.approvalfsm.testkit.SlackCall;
import io.github.approvalfsm.testkit.SlackCard;
import io.github.approvalfsm.testkit.SlackFault;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.AutoClose;

class SlackContractTest extends MessengerContract {
    private static final Map<Decision, String> LABELS = Map.of(
            Decision.ALLOW_ONCE, "Allow", Decision.ALLOW_FOR_RUN, "Allow for this run", Decision.REJECT, "Reject");

    @AutoClose
    final FakeSlack slack = FakeSlack.start();

    final SlackMessenger binding = Support.messengerOf(slack).build();
    SlackFault nextFault;

    @AfterEach
    void theOfficialSdkParsesEveryCard() {
        slack.chat(chat("one")).history().forEach(card -> Support.parsedBySdk(card.json()));
    }

    /** The stand-in scripts faults by kind of call, which is known only when the write starts. */
    @Override
    protected Messenger messenger() {
        return (Messenger) java.lang.reflect.Proxy.newProxyInstance(
                Messenger.class.getClassLoader(), new Class<?>[] {Messenger.class}, (proxy, method, arguments) -> {
                    if (nextFault != null && method.getReturnType() == CompletionStage.class) {
                        slack.failNext(
                                method.getName().equals("update") ? SlackCall.UPDATE : SlackCall.POST, nextFault);
                        nextFault = null;
                    }
                    return method.invoke(binding, arguments);
                });
    }

    @Override
    protected void failNextWrite(Kind kind) {
        nextFault = SlackFault.error(
                switch (kind) {
                    case TRANSIENT -> "internal_error";
                    case CARD_GONE -> "message_not_found";
                    case CONTENT_REFUSED -> "invalid_blocks";
                    case PERMANENT -> "not_in_channel";
                });
    }

    @Override
    protected List<Shown> cardsIn(String chat) {
        return shown(chat, slack.chat(chat).cards());
    }

    @Override
    protected List<Shown> taskCardsIn(String chat) {
        assertThat(cardsIn(chat)).isEmpty();
        slack.chat(chat).taskCards().forEach(card -> Support.parsedBySdk(card.json()));
        return shown(chat, slack.chat(chat).taskCards());
    }

    private static List<Shown> shown(String chat, List<SlackCard> cards) {
        return cards.stream()
                .map(card -> new Shown(
                        chat + ":" + card.ts(),
                        card.title() + "\n" + card.text(),
                        LABELS.keySet().stream()
                                .filter(it -> card.buttons().contains(LABELS.get(it)))
                                .toList()))
                .toList();
    }

    @Override
    protected Click press(String chat, String cardId, Decision decision, String user) {
        return respond(chat, cardId, new Gesture(LABELS.get(decision), List.of(), ""), user);
    }

    @Override
    protected Click respond(String chat, String cardId, Gesture gesture, String user) {
        AtomicReference<Click> made = new AtomicReference<>();
        SlackCallbacks.Builder callbacks = SlackCallbacks.builder(binding, click -> {
            made.set(click);
            return ClickResult.accepted(ClickResult.Progress.DECIDED);
        });
        Support.connect(slack, callbacks, unhandled -> {});
        Map<String, String> typed = gesture.words().isEmpty() ? Map.of() : Map.of("words", gesture.words());
        Stream.concat(slack.chat(chat).cards().stream(), slack.chat(chat).taskCards().stream())
                .filter(card -> cardId.endsWith(":" + card.ts()))
                .forEach(card -> card.submit(user, gesture.button(), typed, gesture.ticked()));
        return made.get();
    }

    @Override
    protected Set<Feature> features() {
        return Set.of(Feature.values());
    }

    @Override
    protected List<String> notifiedIn(String chat) {
        return slack.chat(chat).notified();
    }

    @Override
    protected List<String> textsIn(String chat) {
        return slack.chat(chat).texts();
    }

    @Override
    protected List<RequestFile> filesIn(String chat) {
        return slack.chat(chat).files().stream()
                .map(file -> new RequestFile(file.name(), file.content()))
                .toList();
    }

    @Override
    protected String postAsPerson(String chat) {
        return chat + ":" + slack.chat(chat).addMessage();
    }

    @Override
    protected String chat(String name) {
        return "C" + name.toUpperCase(Locale.ROOT);
    }

    @Override
    protected String user(String name) {
        return "U" + name.toUpperCase(Locale.ROOT);
    }
}
