package io.github.approvalfsm.testkit.feishu;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.testkit.Transcript.Under;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One message in a chat, and the rules for changing it. */
public final class ChatMessage {
    private static final Duration PATCH_PERIOD = Duration.ofDays(14);

    public final String id = PlatformJson.newId("om_");
    public final ChatScreen chat;
    final Instant createdAt;
    public final @Nullable ChatMessage parent;
    public final @Nullable String threadId;
    private final TenantSettings settings;

    private @Nullable String card;
    private boolean recalled;
    private int clicksInProgress;
    private Instant lockedUntil = Instant.MIN;

    ChatMessage(TenantSettings settings, ChatScreen chat, @Nullable ChatMessage parent, boolean inThread) {
        this.settings = settings;
        this.chat = chat;
        this.parent = parent;
        createdAt = settings.clock().instant();
        if (parent != null && parent.threadId != null) {
            threadId = parent.threadId;
        } else {
            threadId = inThread ? PlatformJson.newId("omt_") : null;
        }
    }

    /** Adds where the message stands. In a thread the platform names the first message as the parent too. */
    ObjectNode describe(ObjectNode json) {
        json.put("message_id", id)
                .put("chat_id", chat.id())
                .put("create_time", Long.toString(createdAt.toEpochMilli()));
        if (parent != null) {
            json.put("parent_id", threadId == null ? parent.id : rootId()).put("root_id", rootId());
        }
        return threadId == null ? json : json.put("thread_id", threadId);
    }

    public Optional<Under> place() {
        return Optional.ofNullable(parent)
                .map(replied -> threadId == null ? new Under(replied.id, false) : new Under(rootId(), true));
    }

    private String rootId() {
        if (parent == null) {
            return id;
        }
        boolean startsThread = threadId != null && parent.threadId == null;
        return startsThread ? parent.id : parent.rootId();
    }

    synchronized void show(JsonNode json) {
        card = json.toString();
        chat.showCard(this, card, settings.clock().instant());
    }

    public synchronized void patch(JsonNode json) {
        requireNotRecalled();
        Instant now = settings.clock().instant();
        if (now.isAfter(createdAt.plus(PATCH_PERIOD))) {
            throw new ApiException(230031, "Message can only be updated within fourteen days.");
        }
        if (clicksInProgress > 0 || now.isBefore(lockedUntil)) {
            throw ApiException.card(11310, "card action is lock");
        }
        CardRules.checkReplacement(currentCard(), json);
        show(json);
    }

    synchronized JsonNode currentCard() {
        if (card == null) {
            throw ApiException.badParameter("the message is not a card");
        }
        return PlatformJson.parse(card);
    }

    /** A card in a callback's answer is not held up by the lock, which is that callback's own. */
    synchronized void showAnswer(JsonNode json) {
        if (!recalled) {
            show(json);
        }
    }

    public synchronized void recall() {
        recalled = true;
        chat.remove(id);
    }

    synchronized void requireNotRecalled() {
        if (recalled) {
            throw new ApiException(230011, "The message is recalled.");
        }
    }

    synchronized void beginClick() {
        clicksInProgress++;
    }

    synchronized void endClick() {
        clicksInProgress--;
        lockedUntil = settings.clock().instant().plus(settings.clickLock());
    }
}
