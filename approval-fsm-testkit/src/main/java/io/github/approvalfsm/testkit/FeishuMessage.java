package io.github.approvalfsm.testkit;

import com.fasterxml.jackson.databind.JsonNode;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** One message in a chat, and the rules for changing it. */
final class FeishuMessage {
    private static final Duration PATCH_PERIOD = Duration.ofDays(14);

    final String id = FeishuJson.newId("om_");
    final FeishuChat chat;
    final Instant createdAt;
    final @Nullable FeishuMessage parent;
    final @Nullable String threadId;
    private final FeishuSettings settings;

    private @Nullable FeishuCard card;
    private boolean recalled;
    private int clicksInProgress;
    private Instant lockedUntil = Instant.MIN;

    FeishuMessage(FeishuSettings settings, FeishuChat chat, @Nullable FeishuMessage parent, boolean inThread) {
        this.settings = settings;
        this.chat = chat;
        this.parent = parent;
        createdAt = settings.clock().instant();
        if (parent != null && parent.threadId != null) {
            threadId = parent.threadId;
        } else {
            threadId = inThread ? FeishuJson.newId("omt_") : null;
        }
    }

    String rootId() {
        return parent == null ? id : parent.rootId();
    }

    synchronized void show(JsonNode json) {
        card = new FeishuCard(this, json.toString(), settings.clock().instant());
        chat.show(card);
    }

    synchronized void patch(JsonNode json) {
        requireNotRecalled();
        Instant now = settings.clock().instant();
        if (now.isAfter(createdAt.plus(PATCH_PERIOD))) {
            throw new FeishuRefusal(230031, "Message can only be updated within fourteen days.");
        }
        if (clicksInProgress > 0 || now.isBefore(lockedUntil)) {
            throw FeishuRefusal.card(11310, "card action is lock");
        }
        FeishuCardRules.checkReplacement(currentCard(), json);
        show(json);
    }

    synchronized JsonNode currentCard() {
        if (card == null) {
            throw FeishuRefusal.badParameter("the message is not a card");
        }
        return FeishuJson.parse(card.json());
    }

    /** A card in a callback's answer is not held up by the lock, which is that callback's own. */
    synchronized void showAnswer(JsonNode json) {
        if (!recalled) {
            show(json);
        }
    }

    synchronized void recall() {
        recalled = true;
        chat.remove(id);
    }

    synchronized void requireNotRecalled() {
        if (recalled) {
            throw new FeishuRefusal(230011, "The message is recalled.");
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
