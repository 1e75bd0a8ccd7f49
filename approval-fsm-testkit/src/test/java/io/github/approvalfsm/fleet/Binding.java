package io.github.approvalfsm.fleet;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/** Translates between the engine and the simulated platform. */
class Binding implements Messenger {
    private static final WriteKind[] POSTS = {WriteKind.SEND, WriteKind.REPLY};

    /** What the Feishu binding declares. */
    private static final WriteLimits FEISHU = WriteLimits.none()
            .with(LimitScope.APP, 50, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 1_000, Duration.ofMinutes(1), POSTS)
            .with(LimitScope.CHAT, 5, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 50, Duration.ofSeconds(1), WriteKind.UPDATE)
            .with(LimitScope.APP, 1_000, Duration.ofMinutes(1), WriteKind.UPDATE)
            .with(LimitScope.CARD, 5, Duration.ofSeconds(1), WriteKind.UPDATE);

    /** What the Slack binding declares. */
    private static final WriteLimits SLACK = WriteLimits.none()
            .with(LimitScope.CHAT, 1, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 300, Duration.ofMinutes(1), POSTS)
            .with(LimitScope.APP, 50, Duration.ofMinutes(1), WriteKind.UPDATE)
            .withoutClickRepaints();

    /** Once its process has died, no call reaches the platform. */
    boolean isDead;

    private final Platform platform;
    private final Conditions.Kind kind;

    Binding(Platform platform, Conditions.Kind kind) {
        this.platform = platform;
        this.kind = kind;
    }

    static String topic(String chat, String name) {
        return chat + "/" + name;
    }

    @Override
    public Optional<String> chatOf(String address) {
        return address.contains("/") ? Optional.of(address.substring(0, address.indexOf('/'))) : Optional.empty();
    }

    @Override
    public WriteLimits limits() {
        return switch (kind) {
            case DECLARED -> FEISHU;
            case HALF_SHARE -> FEISHU.share(0.5);
            case SLACK -> SLACK;
            case UNDECLARED, RETRYING -> WriteLimits.none();
        };
    }

    @Override
    public Set<Extra> extras() {
        return Set.of(Extra.REMINDERS, Extra.REPLIES, Extra.TASK_CARDS);
    }

    @Override
    public CompletionStage<String> send(String address, String idempotencyKey, CardView view) {
        return call(
                Call.Api.SEND,
                answer -> platform.send(chatOf(address).orElse(address), idempotencyKey, faceOf(view), answer));
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        return call(Call.Api.PATCH, answer -> platform.patch(cardId, faceOf(view), answer))
                .thenAccept(id -> {});
    }

    @Override
    public CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
        return call(Call.Api.REPLY, answer -> platform.reply(platform.card(cardId).chat, answer))
                .thenAccept(id -> {});
    }

    /** The simulated host names a message by its chat. */
    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        return call(Call.Api.REPLY, answer -> platform.reply(messageId, answer)).thenAccept(id -> {});
    }

    private static Card.Face faceOf(CardView view) {
        return new Card.Face(view.requestId(), view.ticket().orElse(null));
    }

    CompletableFuture<String> call(Call.Api api, Consumer<Consumer<Platform.Answer>> call) {
        CompletableFuture<String> result = new CompletableFuture<>();
        if (isDead) {
            return result;
        }
        call.accept(answer -> {
            if (answer.status() == Call.Status.ACCEPTED) {
                result.complete(answer.cardId());
            } else {
                result.completeExceptionally(failureOf(api, answer));
            }
        });
        return result;
    }

    private MessengerException failureOf(Call.Api api, Platform.Answer answer) {
        return switch (answer.status()) {
            case APP_LIMIT -> rateLimited(api, answer, LimitScope.APP);
            case CHAT_LIMIT -> rateLimited(api, answer, LimitScope.CHAT);
            case CARD_LIMIT -> rateLimited(api, answer, LimitScope.CARD);
            case FORBIDDEN -> new MessengerException(MessengerException.Kind.PERMANENT, "the bot is not in the chat");
            case GONE -> new MessengerException(MessengerException.Kind.CARD_GONE, "the card was deleted");
            default -> new MessengerException(MessengerException.Kind.TRANSIENT, "server error");
        };
    }

    private MessengerException rateLimited(Call.Api api, Platform.Answer answer, LimitScope scope) {
        Duration wait = Duration.ofSeconds(answer.secondsToWait());
        // Slack's 429 does not say whether it is for a channel. The binding leaves that open for posts.
        boolean knowsScope = kind == Conditions.Kind.SLACK ? api == Call.Api.PATCH : kind != Conditions.Kind.UNDECLARED;
        return knowsScope
                ? MessengerException.rateLimited("too many calls", wait, scope)
                : MessengerException.rateLimited("too many calls", wait);
    }
}
