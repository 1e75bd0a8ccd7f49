package io.github.approvalfsm.feishu;

import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.ApiSettings;
import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.feishu.api.Destination;
import io.github.approvalfsm.feishu.api.FeishuApi;
import io.github.approvalfsm.feishu.api.MessageApi;
import io.github.approvalfsm.feishu.api.MessageContent;
import io.github.approvalfsm.feishu.card.CardContent;
import io.github.approvalfsm.feishu.message.OutgoingText;
import io.github.approvalfsm.feishu.message.RichReply;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes approval cards, reminders, replies and files as a self-built Feishu or Lark app. Make one for each app and share it.
 *
 * <p>A run's chat is an id: {@code oc_} a chat, {@code ou_} or {@code on_} a person, {@code om_} a reply to that
 * message, which keeps a topic's cards in the topic.
 *
 * <p>Any thread may call it, and no method blocks. Stages complete on its few daemon threads, which end when idle, so
 * there is nothing to close.
 */
public final class FeishuMessenger implements Messenger {
    /** The host of Feishu tenants, and the default. */
    public static final URI FEISHU = URI.create("https://open.feishu.cn");

    /** The host of Lark tenants. */
    public static final URI LARK = URI.create("https://open.larksuite.com");

    private static final Pattern KEY = Pattern.compile("[A-Za-z0-9_-]{1,50}");

    /**
     * Feishu counts each API apart. A card, a file and a reply may each go through the one that sends or the one that
     * replies, depending on the address, so they share a count here.
     */
    private static final WriteKind[] POSTS = {WriteKind.SEND, WriteKind.REPLY, WriteKind.FILE};

    private static final WriteLimits DOCUMENTED_LIMITS = WriteLimits.none()
            .with(LimitScope.APP, 50, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 1000, Duration.ofMinutes(1), POSTS)
            .with(LimitScope.CHAT, 5, Duration.ofSeconds(1), POSTS)
            .with(LimitScope.APP, 50, Duration.ofSeconds(1), WriteKind.UPDATE)
            .with(LimitScope.APP, 1000, Duration.ofMinutes(1), WriteKind.UPDATE)
            .with(LimitScope.CARD, 5, Duration.ofSeconds(1), WriteKind.UPDATE);

    private final MessageApi api;
    private final FeishuApi feishu;
    private final WriteLimits limits;
    private final CardRenderer renderer;
    private final Wording wording;

    private FeishuMessenger(Builder builder) {
        feishu = new FeishuApi(builder.http.build(FeishuMessenger.class), builder.appId, builder.appSecret);
        api = new MessageApi(feishu, new ThrottledLog(FeishuMessenger.class));
        limits = builder.limits;
        wording = builder.wording;
        CardRenderer standard = CardRenderer.standard(wording, builder.zone);
        CardRenderer forApprovals = Objects.requireNonNullElse(builder.renderer, standard);
        // A host's renderer would draw a question or a task as an approval.
        renderer =
                view -> (view.question().isPresent() || view.face() instanceof CardView.Task ? standard : forApprovals)
                        .render(view);
    }

    /**
     * Starts a messenger with the credentials from the developer console.
     *
     * @throws IllegalArgumentException if either is blank
     */
    public static Builder builder(String appId, String appSecret) {
        return new Builder(appId, appSecret);
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        Objects.requireNonNull(view, "view is null");
        return post(
                chat,
                idempotencyKey,
                to -> api.send(to, idempotencyKey, () -> CardContent.toSend(renderer, wording, view)));
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        Objects.requireNonNull(view, "view is null");
        return Destination.isMessageId(Objects.requireNonNull(cardId, "cardId is null"))
                ? api.update(cardId, () -> CardContent.toUpdate(renderer, wording, view))
                : failed(MessengerException.Kind.CARD_GONE, "cardId is not a Feishu message id, om_...");
    }

    @Override
    public CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
        MessageContent content = OutgoingText.reminder(reminder, wording);
        return post(cardId, idempotencyKey, to -> api.remind(to, idempotencyKey, content))
                .thenAccept(id -> {});
    }

    /** Posts at once. A bot should call {@link FeishuInbox#reply}, which keeps to the write budget, divides and retries. */
    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        Objects.requireNonNull(text, "text is null");
        return post(messageId, idempotencyKey, to -> api.send(to, idempotencyKey, () -> OutgoingText.reply(text)))
                .thenAccept(id -> {});
    }

    @Override
    public CompletionStage<Void> replyRich(String messageId, String idempotencyKey, RichText text) {
        Objects.requireNonNull(text, "text is null");
        return post(messageId, idempotencyKey, to -> api.send(to, idempotencyKey, () -> RichReply.of(text)))
                .thenAccept(id -> {});
    }

    /** Returns whether its post is within the platform's 30 KB. */
    @Override
    public boolean fitsOneReply(String text) {
        return OutgoingText.fitsAPost(text);
    }

    @Override
    public boolean fitsOneRichReply(RichText text) {
        return MessageContent.bytesOf(RichReply.of(text).json()) <= MessageContent.MOST_BYTES;
    }

    /** Uploads the file, which needs the scope {@code im:resource}, and posts it. A retry reuses the upload. */
    @Override
    public CompletionStage<Void> sendFile(String chat, String idempotencyKey, RequestFile file) {
        Objects.requireNonNull(file, "file is null");
        return post(chat, idempotencyKey, to -> api.sendFile(to, idempotencyKey, file))
                .thenAccept(id -> {});
    }

    /** Knows the last 10,000 cards that it sent and messages that its inbox was given. */
    @Override
    public Optional<MessagePlace> placeOf(String cardIdOrAddress) {
        return api.placeOf(cardIdOrAddress);
    }

    @Override
    public Set<Extra> extras() {
        return Set.of(Extra.REMINDERS, Extra.REPLIES, Extra.FILES, Extra.TASK_CARDS);
    }

    @Override
    public boolean showsQuestions() {
        return true;
    }

    /** Returns Feishu's documented limits, or the {@linkplain Builder#share share} of them that was set. */
    @Override
    public WriteLimits limits() {
        return limits;
    }

    /**
     * Gives the bot's own open id, or fails with a {@link MessengerException}. The first success is kept, and it needs
     * no scope.
     */
    public CompletionStage<String> botOpenId() {
        return feishu.botOpenId();
    }

    @Override
    public void checkChat(String chat) {
        Destination.check(chat);
    }

    /** Refuses the id of a group or a department. */
    @Override
    public void checkApprover(String id) {
        if (id.startsWith("oc_") || id.startsWith("od-")) {
            throw new IllegalArgumentException(
                    "approver " + id + " can match nobody on Feishu. Give an open id, ou_...;"
                            + " for a group or a department, put its members in a Team and use Approvers.from(team)");
        }
    }

    /** Returns true for an open id or a union id. A click carries a user id only with a scope, and never an e-mail address. */
    @Override
    public boolean isOnEveryClick(String userId) {
        return userId.startsWith("ou_") || userId.startsWith("on_");
    }

    /** Returns 14 days, after which Feishu takes neither a click on a card nor an update of it. */
    @Override
    public Optional<Duration> cardLifetime() {
        return Optional.of(Duration.ofDays(14));
    }

    @Override
    public String adviceWhenNoClickArrives() {
        return "If people see error 200340 when they click: in Feishu's developer console, under Events & Callbacks >"
                + " Callback Configuration (not Event Configuration), set the address or long connection, add"
                + " card.action.trigger, and publish a new version of the app.";
    }

    void remember(String messageId, MessagePlace place) {
        api.remember(messageId, place);
    }

    Wording wording() {
        return wording;
    }

    private static CompletionStage<String> post(
            String chat, String idempotencyKey, Function<Destination, CompletionStage<String>> write) {
        if (!KEY.matcher(Objects.requireNonNull(idempotencyKey, "idempotencyKey is null"))
                .matches()) {
            return failed(MessengerException.Kind.PERMANENT, "idempotencyKey must be 1 to 50 of [A-Za-z0-9_-]");
        }
        Destination destination;
        try {
            destination = new Destination(chat);
        } catch (IllegalArgumentException e) {
            return failed(MessengerException.Kind.PERMANENT, String.valueOf(e.getMessage()));
        }
        return write.apply(destination);
    }

    private static <T> CompletionStage<T> failed(MessengerException.Kind kind, String message) {
        return CompletableFuture.failedFuture(new MessengerException(kind, message));
    }

    /** Collects a messenger's settings. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final ApiSettings http = new ApiSettings("Feishu", FEISHU, "/open-apis");
        private final String appId;
        private final String appSecret;
        private WriteLimits limits = DOCUMENTED_LIMITS;
        private Wording wording = Wording.standard();
        private ZoneId zone = ZoneId.systemDefault();
        private @Nullable CardRenderer renderer;

        private Builder(String appId, String appSecret) {
            this.appId = Inputs.setting(appId, "appId");
            this.appSecret = Inputs.setting(appSecret, "appSecret");
        }

        /**
         * Sets the host, with any path that precedes {@code /open-apis}: {@link #FEISHU} by default, or {@link #LARK}.
         *
         * @throws IllegalArgumentException unless it is https, or http on loopback; the app secret is sent to it
         */
        public Builder baseUrl(URI baseUrl) {
            http.baseUrl(baseUrl);
            return this;
        }

        /**
         * Sets how long one write may take in all, its token and second tries included, from 1 ms to 1 hour. The
         * default is 9 s. Keep it under the engine's write timeout.
         */
        public Builder timeout(Duration timeout) {
            http.timeout(timeout);
            return this;
        }

        /**
         * Takes only a share of Feishu's limits for the app and for a chat, and leaves the rest to replicas or to the
         * bot's other traffic. The default is 1, all of them.
         *
         * @throws IllegalArgumentException unless it is from 0.01 to 1
         */
        public Builder share(double share) {
            limits = DOCUMENTED_LIMITS.share(share);
            return this;
        }

        /** Sets the words of cards, reminders and the inbox's answers; {@link Wording#standard()} by default. */
        public Builder wording(Wording wording) {
            this.wording = Objects.requireNonNull(wording, "wording is null");
            return this;
        }

        /** Sets the time zone of the deadline on the card, which names its offset; the system's by default. */
        public Builder zone(ZoneId zone) {
            this.zone = Objects.requireNonNull(zone, "zone is null");
            return this;
        }

        /** Replaces the built-in look of an approval's card. A question and a task card keep the built-in look. */
        public Builder renderer(CardRenderer renderer) {
            this.renderer = Objects.requireNonNull(renderer, "renderer is null");
            return this;
        }

        /**
         * Sets the client, for a proxy or trust store of its own. By default the JVM's settings apply.
         *
         * @throws IllegalArgumentException if it has an {@link java.net.Authenticator} and the JDK is older than 24,
         *     since such a client drops the header that carries Feishu's token (JDK-8326949)
         */
        public Builder httpClient(HttpClient httpClient) {
            http.httpClient(httpClient);
            return this;
        }

        /** Returns the messenger. No call is made before the first card. */
        public FeishuMessenger build() {
            return new FeishuMessenger(this);
        }
    }
}
