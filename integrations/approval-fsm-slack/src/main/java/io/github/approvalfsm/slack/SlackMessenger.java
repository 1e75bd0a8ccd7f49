package io.github.approvalfsm.slack;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.ApiSettings;
import io.github.approvalfsm.chat.binding.KeylessPosts;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.spi.WriteLimits;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import java.time.ZoneId;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.function.Function;
import java.util.function.LongSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Writes approval cards, reminders, replies and files as a Slack app in one workspace. Make one for each app and share it.
 *
 * <p>A run's chat is an id: {@code C}, {@code G} or {@code D...} a conversation, {@code U} or {@code W...} a person, or
 * a message's id, which keeps the cards in that message's thread. The id of a message or a card is its channel and its
 * {@code ts}, such as {@code C0123:1700000000.000100}. That of a person's reply in a thread ends in a colon and its
 * {@code thread_ts}.
 *
 * <p>Slack has no idempotency keys, so a post whose response is lost may appear twice, and at worst
 * {@value KeylessPosts#MOST_POSTS} times. Only one such twin of a card decides. Any other loses its buttons when
 * it is clicked, or when its event reaches the {@link SlackInbox}.
 *
 * <p>Any thread may call it, and no method blocks. Its few daemon threads end when idle, so there is nothing to close.
 */
public final class SlackMessenger implements Messenger {
    /** Slack's host, and the default. */
    public static final URI SLACK = URI.create("https://slack.com");

    /** Such as {@code S0614TZR7}, {@code @sre} or {@code <!subteam^S0614TZR7>}. The digit sets an id apart from a name. */
    private static final Pattern NO_PERSON = Pattern.compile("[SCGD](?=.*\\d)[A-Z0-9]{2,}|[@#<].*");

    private final WebApi api;
    private final Conversations conversations;
    private final People people;
    private final CardContent cards;
    private final WriteLimits limits;
    private final Wording wording;
    private @Nullable CompletableFuture<Installation> installation;

    private SlackMessenger(Builder builder) {
        wording = builder.wording;
        limits = builder.limits;
        api = new WebApi(builder.http.build(SlackMessenger.class), builder.botToken);
        conversations = new Conversations(api, new KeylessPosts(builder.nanoTime), wording);
        people = new People(api, this::installation, builder.nanoTime);
        CardRenderer standard = CardRenderer.standard(wording, builder.zone);
        CardRenderer forApprovals = Objects.requireNonNullElse(builder.renderer, standard);
        // A host's renderer would draw a question or a task as an approval.
        cards = new CardContent(
                view -> (view.question().isPresent() || view.face() instanceof CardView.Task ? standard : forApprovals)
                        .render(view),
                wording);
    }

    /**
     * Starts a messenger with the Bot User OAuth Token, {@code xoxb-...}.
     *
     * @throws IllegalArgumentException if it is blank, cannot be a token, or is the app-level token
     */
    public static Builder builder(String botToken) {
        return new Builder(botToken);
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        Objects.requireNonNull(view, "view is null");
        return at(chat, to -> conversations.postCard(to, idempotencyKey, () -> cards.toSend(view, idempotencyKey)));
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        Objects.requireNonNull(view, "view is null");
        return Address.parse(Objects.requireNonNull(cardId, "cardId is null"))
                .filter(Address::isMessage)
                .map(card -> conversations.update(card, () -> cards.toUpdate(view)))
                .orElseGet(() -> CompletableFuture.failedFuture(new MessengerException(
                        MessengerException.Kind.CARD_GONE, "cardId is not a Slack message's id, channel:ts")));
    }

    @Override
    public CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
        ObjectNode message = Messages.reminder(reminder, wording);
        return at(cardId, card -> conversations.postMessage(card, idempotencyKey, message))
                .thenAccept(id -> {});
    }

    /** Posts at once. A bot should call {@link SlackInbox#reply}, which keeps to the write budget, divides and retries. */
    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        return postReply(messageId, idempotencyKey, Messages.plain(Objects.requireNonNull(text, "text is null")));
    }

    @Override
    public CompletionStage<Void> replyRich(String messageId, String idempotencyKey, RichText text) {
        return postReply(messageId, idempotencyKey, RichReply.message(text));
    }

    /** Returns whether it has at most 4,000 characters once it is escaped. Slack would divide more, in mid-word. */
    @Override
    public boolean fitsOneReply(String text) {
        return Messages.fits(text);
    }

    /** Returns whether it has at most 8,000 characters and 50 blocks. */
    @Override
    public boolean fitsOneRichReply(RichText text) {
        return RichReply.fits(text);
    }

    private CompletionStage<Void> postReply(String messageId, String idempotencyKey, ObjectNode message) {
        if (Messages.wouldBeCut(message)) {
            return CompletableFuture.failedFuture(MessengerException.tooLarge("Slack would cut this reply short."));
        }
        return at(messageId, to -> conversations.postMessage(to, idempotencyKey, message))
                .thenAccept(id -> {});
    }

    /** Needs the scope {@code files:write}, and {@code im:write} to reach a person. Slack may show it after its card. */
    @Override
    public CompletionStage<Void> sendFile(String chat, String idempotencyKey, RequestFile file) {
        Objects.requireNonNull(file, "file is null");
        return at(chat, to -> conversations.postFile(to, idempotencyKey, file)).thenAccept(id -> {});
    }

    /** Knows the threads of the last 10,000 cards. Any other message is in the thread that its id names, or starts its own. */
    @Override
    public Optional<MessagePlace> placeOf(String cardIdOrAddress) {
        return Address.parse(cardIdOrAddress).flatMap(conversations::placeOf);
    }

    @Override
    public Set<Extra> extras() {
        return Set.of(Extra.REMINDERS, Extra.REPLIES, Extra.FILES, Extra.TASK_CARDS);
    }

    /** Returns Slack's documented limits, or the {@linkplain Builder#share share} of them that was set. */
    @Override
    public WriteLimits limits() {
        return limits;
    }

    @Override
    public boolean showsQuestions() {
        return true;
    }

    /**
     * Gives the bot's own user id, or fails with a {@link MessengerException}. The first success is kept, and it needs
     * no scope.
     */
    public CompletionStage<String> botUserId() {
        return installation().thenApply(Installation::botUserId);
    }

    /**
     * Asks Slack whether a person is a full member of the bot's organisation, and so neither a guest nor a stranger, or
     * fails with a {@link MessengerException}. It needs the scope {@code users:read}. Clicks and messages are checked in
     * this way by themselves; a host needs it only for its own, such as slash commands.
     */
    public CompletionStage<Boolean> isMember(String userId) {
        return people.isMember(Objects.requireNonNull(userId, "userId is null"));
    }

    @Override
    public void checkChat(String chat) {
        Address.of(chat);
    }

    /** Refuses a user group, a conversation, a handle or a mention. Other ids may name people who decide outside Slack. */
    @Override
    public void checkApprover(String id) {
        if (NO_PERSON.matcher(id).matches()) {
            throw new IllegalArgumentException("approver " + id + " can match nobody on Slack. Give a member id, U...;"
                    + " for a user group or a channel, put its members' ids in a Team and use Approvers.from(team)");
        }
    }

    /** Returns true for a user's id. A click carries no e-mail address, and a name may change. */
    @Override
    public boolean isOnEveryClick(String userId) {
        return Address.isPerson(userId);
    }

    @Override
    public String adviceWhenNoClickArrives() {
        return "If people see a warning sign when they click: in the Slack app's settings, under Interactivity &"
                + " Shortcuts, switch Interactivity on, and either set the Request URL or use Socket Mode. While Socket"
                + " Mode is on, nothing arrives by HTTP.";
    }

    synchronized CompletableFuture<Installation> installation() {
        if (installation == null || installation.isCompletedExceptionally()) {
            installation = api.write(api::whoAmI).thenApply(Installation::of);
        }
        return installation;
    }

    People people() {
        return people;
    }

    Conversations conversations() {
        return conversations;
    }

    String urlPrefix() {
        return api.urlPrefix();
    }

    Wording wording() {
        return wording;
    }

    private static CompletionStage<String> at(String chat, Function<Address, CompletionStage<String>> write) {
        return Address.parse(Objects.requireNonNull(chat, "chat is null"))
                .map(write)
                .orElseGet(() -> CompletableFuture.failedFuture(
                        new MessengerException(MessengerException.Kind.PERMANENT, Address.SHAPE)));
    }

    /** Collects a messenger's settings. Not thread-safe. Each method refuses a bad value at once, by name. */
    public static final class Builder {
        private final ApiSettings http = new ApiSettings("Slack", SLACK, "/api");
        private final String botToken;
        private WriteLimits limits = WebApi.LIMITS;
        private Wording wording = Wording.in(Locale.ENGLISH);
        private ZoneId zone = ZoneId.systemDefault();
        private LongSupplier nanoTime = System::nanoTime;
        private @Nullable CardRenderer renderer;

        private Builder(String botToken) {
            this.botToken = WebApi.checkToken(botToken, "botToken");
            if (this.botToken.startsWith("xapp-")) {
                throw new IllegalArgumentException(
                        "botToken is an app-level token; give the Bot User OAuth Token, xoxb-...");
            }
        }

        /**
         * Sets the host, with any path that precedes {@code /api}; {@link #SLACK} by default.
         *
         * @throws IllegalArgumentException unless it is https, or http on loopback; the token is sent to it
         */
        public Builder baseUrl(URI baseUrl) {
            http.baseUrl(baseUrl);
            return this;
        }

        /**
         * Sets how long all calls of one write may take, from 1 ms to 1 hour. The default is 9 s. Keep it under the
         * engine's write timeout. A post that takes longer may leave a twin.
         */
        public Builder timeout(Duration timeout) {
            http.timeout(timeout);
            return this;
        }

        /**
         * Takes only a share of Slack's limits for the app and for a channel, and leaves the rest to replicas or to the
         * bot's other traffic. The default is 1, all of them.
         *
         * @throws IllegalArgumentException unless it is from 0.01 to 1
         */
        public Builder share(double share) {
            limits = WebApi.LIMITS.share(share);
            return this;
        }

        /**
         * Sets the words of cards, reminders, private messages and the inbox's replies. The default is English alone,
         * since Slack shows every viewer both languages of a wording that has two.
         */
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
         *     since such a client drops the header that carries the token (JDK-8326949)
         */
        public Builder httpClient(HttpClient httpClient) {
            http.httpClient(httpClient);
            return this;
        }

        /** Sets the clock of the pauses between posts whose results are unknown, and of the memory of people. */
        Builder nanoTime(LongSupplier nanoTime) {
            this.nanoTime = nanoTime;
            return this;
        }

        /** Returns the messenger. No call is made before the first card. */
        public SlackMessenger build() {
            return new SlackMessenger(this);
        }
    }
}
