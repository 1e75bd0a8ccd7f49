package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.testkit.Notification;
import io.github.approvalfsm.testkit.Transcript;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Timeline;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.function.Function;

/** What the chats show, and the way from their buttons to the bot. */
public final class ChatPlatform {
    private final TestContext context;
    private final Function<Click, ClickResult> clicks;
    private final PlatformRules rules;
    private final Typing typing;
    private final Transcripts transcripts = new Transcripts();
    private final Map<String, String> cardIdsByKey = new HashMap<>();
    private final Map<String, CardState> visible = new LinkedHashMap<>();
    private final List<CardState> history = new ArrayList<>();
    private final Set<String> spentTickets = ConcurrentHashMap.newKeySet();
    private final Set<String> extraKeys = new HashSet<>();
    private final List<Notification> notifications = new ArrayList<>();
    private final Map<String, List<String>> repliesByMessage = new HashMap<>();
    private final Map<String, List<RequestFile>> filesByChat = new HashMap<>();
    private final Map<String, Integer> filesBeforeCard = new HashMap<>();

    public ChatPlatform(TestContext context, Function<Click, ClickResult> clicks, Consumer<ChatMessage> inbox) {
        this.context = context;
        this.clicks = clicks;
        rules = new PlatformRules(context);
        typing = new Typing(context, inbox, transcripts);
    }

    public Typing typing() {
        return typing;
    }

    public Transcripts transcripts() {
        return transcripts;
    }

    public PlatformRules rules() {
        return rules;
    }

    /** A repeated key gives the first card's id and leaves its content, which is the least that a platform does. */
    public String post(String address, String key, CardView view) {
        String chat = typing.chatOf(address);
        // A content rule is the test's own code, so it runs outside the lock.
        rules.checkContent(view);
        synchronized (this) {
            rules.checkRate(WriteKind.SEND, chat, null);
            String cardId = cardIdsByKey.get(key);
            if (cardId != null) {
                context.timeline.add(cardId, "was sent before, and stays as it is");
                return cardId;
            }
            cardId = "card-" + (cardIdsByKey.size() + 1);
            cardIdsByKey.put(key, cardId);
            typing.cardPosted(cardId, address);
            filesBeforeCard.put(cardId, filesIn(chat).size());
            show(chat, cardId, view, "appears in \"" + chat + "\": ");
            if (view.face() instanceof CardView.Pending pending) {
                announce(Notification.Kind.CARD, chat, cardId, view.requestId(), pending.approvers());
            }
            return cardId;
        }
    }

    public String replace(String cardId, CardView view) {
        rules.checkContent(view);
        synchronized (this) {
            String chat = chatOf(cardId);
            rules.checkRate(WriteKind.UPDATE, chat, cardId);
            show(chat, cardId, view, "shows ");
            return cardId;
        }
    }

    public synchronized void remind(String cardId, String key, Reminder reminder) {
        String chat = chatOf(cardId);
        rules.checkRate(WriteKind.REPLY, chat, null);
        if (extraKeys.add(key)) {
            announce(Notification.Kind.REMINDER, chat, cardId, reminder.requestId(), reminder.mentions());
            transcripts.reminded(chat, typing.under(cardId), reminder);
        }
    }

    public synchronized void reply(String messageId, String key, String text) {
        rules.checkRate(WriteKind.REPLY, null, null);
        if (extraKeys.add(key)) {
            repliesByMessage.computeIfAbsent(messageId, id -> new ArrayList<>()).add(text);
            transcripts.posted(typing.chatOf(messageId), Transcript.Kind.TEXT, typing.under(messageId), text);
            context.timeline.add("reply", "appears under " + messageId);
        }
    }

    public synchronized void postFile(String address, String key, RequestFile file) {
        String chat = typing.chatOf(address);
        rules.checkRate(WriteKind.FILE, chat, null);
        if (extraKeys.add(key)) {
            filesByChat.computeIfAbsent(chat, name -> new ArrayList<>()).add(file);
            transcripts.posted(chat, Transcript.Kind.FILE, typing.under(address), file.name());
            context.timeline.add("file", file.name() + " appears in \"" + chat + "\"");
        }
    }

    public synchronized List<Notification> notifications() {
        return List.copyOf(notifications);
    }

    public synchronized List<String> repliesTo(String messageId) {
        return List.copyOf(repliesByMessage.getOrDefault(messageId, List.of()));
    }

    public synchronized List<RequestFile> filesIn(String chat) {
        return List.copyOf(filesByChat.getOrDefault(chat, List.of()));
    }

    /** Runs may share a request's id, and so a file's name. A person would open the nearest file above the card. */
    public synchronized Optional<RequestFile> fileAbove(CardState card, RequestText.Attachment named) {
        return filesIn(card.chat()).stream()
                .limit(filesBeforeCard.getOrDefault(card.cardId(), 0))
                .filter(file -> file.name().equals(named.name()) && file.bytes() == named.bytes())
                .reduce((older, newer) -> newer);
    }

    public synchronized Optional<CardState> card(String cardId) {
        return Optional.ofNullable(visible.get(cardId));
    }

    public synchronized void recall(String cardId) {
        Optional.ofNullable(visible.remove(cardId)).ifPresent(transcripts::recalled);
        context.timeline.add(cardId, "is recalled");
    }

    public synchronized List<CardState> cardsIn(String chat) {
        return visible.values().stream()
                .filter(card -> card.chat().equals(chat))
                .toList();
    }

    public synchronized List<CardState> historyOf(String chat) {
        return history.stream().filter(card -> card.chat().equals(chat)).toList();
    }

    public ClickResult click(CardState card, Click click) {
        context.timeline.add(
                "person",
                click.operator().id() + " clicks " + click.action() + " for \""
                        + card.view().requestId() + "\" on " + card.cardId());
        ClickResult result = clicks.apply(click);
        if (!result.isAccepted()) {
            context.timeline.add("person", "is told " + result);
        } else if (!result.progress().equals(Optional.of(ClickResult.Progress.VOTE_COUNTED))) {
            click.ticket().ifPresent(spentTickets::add);
        }
        context.bots.comeToRest();
        return result;
    }

    /** The audit trail says this too, but a moment later if a bot's thread is the one to deliver it. */
    public boolean wasDecidedByClick(String ticket) {
        return spentTickets.contains(ticket);
    }

    public AssertionError failure(String message) {
        return context.failure(message);
    }

    private String chatOf(String cardId) {
        return card(cardId)
                .orElseThrow(() -> new MessengerException(MessengerException.Kind.CARD_GONE, "the card is gone"))
                .chat();
    }

    private void announce(Notification.Kind kind, String chat, String cardId, String requestId, List<String> mentions) {
        notifications.add(new Notification(kind, chat, requestId, mentions, context.clock.now()));
        context.timeline.add(
                cardId,
                (kind == Notification.Kind.CARD ? "notifies " : "reminds ")
                        + (mentions.isEmpty() ? "the chat" : String.join(", ", mentions)));
    }

    private void show(String chat, String cardId, CardView view, String how) {
        CardState card = new CardState(chat, cardId, view, context.clock.now());
        visible.put(cardId, card);
        history.add(card);
        transcripts.shown(card, typing.whereIs(cardId));
        context.timeline.add(cardId, how + Timeline.describe(view));
    }
}
