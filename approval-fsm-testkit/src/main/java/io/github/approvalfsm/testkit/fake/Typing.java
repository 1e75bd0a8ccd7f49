package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.testkit.Transcript.Under;
import io.github.approvalfsm.testkit.time.TestContext;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Where each message and card of the fake platform is, and the way from what people type to the bot's inbox. */
public final class Typing {
    private final TestContext context;
    private final Consumer<ChatMessage> inbox;
    private final Transcripts transcripts;
    private final Map<String, MessagePlace> places = new ConcurrentHashMap<>();

    /** What each card or message outside a thread replies to. */
    private final Map<String, String> parents = new ConcurrentHashMap<>();

    private final Set<String> passedOn = ConcurrentHashMap.newKeySet();
    private final AtomicInteger said = new AtomicInteger();

    Typing(TestContext context, Consumer<ChatMessage> inbox, Transcripts transcripts) {
        this.transcripts = transcripts;
        this.context = context;
        this.inbox = inbox;
    }

    public Optional<MessagePlace> placeOf(String id) {
        return Optional.ofNullable(places.get(id));
    }

    /** An address that is no message's id is a chat. */
    String chatOf(String address) {
        return placeOf(address).map(MessagePlace::chat).orElse(address);
    }

    /** Where something that is posted to this address will stand. */
    Optional<Under> under(String address) {
        return placeOf(address)
                .map(place ->
                        new Under(place.thread().orElse(address), place.thread().isPresent()));
    }

    Optional<Under> whereIs(String id) {
        return placeOf(id)
                .flatMap(MessagePlace::thread)
                .filter(root -> !root.equals(id))
                .map(root -> new Under(root, true))
                .or(() -> Optional.ofNullable(parents.get(id)).map(parent -> new Under(parent, false)));
    }

    void cardPosted(String cardId, String address) {
        Optional<String> thread = placeOf(address).flatMap(MessagePlace::thread);
        if (thread.isEmpty() && places.containsKey(address)) {
            parents.put(cardId, address);
        }
        places.put(cardId, new MessagePlace(chatOf(address), thread));
    }

    public ChatMessage inChat(String chat, String user, String text) {
        return type(nextId(), chat, null, null, user, text);
    }

    public ChatMessage inNewThread(String chat, String user, String text) {
        String id = nextId();
        return type(id, chat, id, null, user, text);
    }

    public ChatMessage replyTo(String parent, String user, String text) {
        return placeOf(parent).flatMap(MessagePlace::thread).isPresent()
                ? inThreadOf(parent, user, text)
                : type(nextId(), chatOf(parent), null, parent, user, text);
    }

    /** As on real platforms, a message in a thread names the thread's first message as its parent. */
    public ChatMessage inThreadOf(String parent, String user, String text) {
        String root = placeOf(parent).flatMap(MessagePlace::thread).orElse(parent);
        return type(nextId(), chatOf(parent), root, root, user, text);
    }

    public ChatMessage deliver(ChatMessage message) {
        places.put(message.id(), new MessagePlace(message.chatId(), message.thread()));
        transcripts.said(message, whereIs(message.id()));
        context.timeline.add("person", message.sender().id() + " types " + message.id() + ": " + message.text());
        inbox.accept(message);
        context.bots.comeToRest();
        return message;
    }

    public void passedOn(ChatMessage message) {
        passedOn.add(message.id());
    }

    public boolean reachedBot(String messageId) {
        return passedOn.contains(messageId);
    }

    private ChatMessage type(
            String id, String chat, @Nullable String thread, @Nullable String parent, String user, String text) {
        ChatMessage.Builder message = ChatMessage.builder(id, chat, Operator.of(user), context.clock.now())
                .addressingBot()
                .text(Objects.requireNonNull(text, "text is null"));
        if (chat.equals(user)) {
            message.inDirectChat();
        }
        if (parent != null && thread == null) {
            message.inChain(firstOfChain(parent));
            parents.put(id, parent);
        }
        Optional.ofNullable(thread).ifPresent(message::inThread);
        Optional.ofNullable(parent).ifPresent(message::replyingTo);
        return deliver(message.build());
    }

    private String firstOfChain(String id) {
        String parent = parents.get(id);
        return parent == null ? id : firstOfChain(parent);
    }

    private String nextId() {
        return "typed-" + said.incrementAndGet();
    }
}
