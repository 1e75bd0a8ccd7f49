package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RichText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.MessagePlace;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.Reminder;
import io.github.approvalfsm.spi.WriteLimits;
import io.github.approvalfsm.testkit.fake.CardText;
import io.github.approvalfsm.testkit.fake.ChatPlatform;
import io.github.approvalfsm.testkit.fake.FakeWrite;
import io.github.approvalfsm.testkit.fake.FakeWrites;
import io.github.approvalfsm.testkit.fake.PlatformRules;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Timeline;
import io.github.approvalfsm.testkit.time.Waits;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Consumer;

/**
 * A chat platform in memory. It records what was called; {@link FakeChat} has what is shown. Any thread may use it.
 *
 * <p>A card write meets, in order: the before hooks, a barrier, a fault, the platform's rules, the chat, and the after
 * hooks. Then it is answered. Faults for the next write, be it a send or an update, queue up, one a write; one that no
 * write meets fails the test. "Pending" is an update with buttons, and "resolved" is one without.
 *
 * <p>Reminders, replies and files meet only an outage, the rate limits, and the faults and barriers that name their
 * {@link Messenger.Extra}. So do the writes of task cards, which also meet the rules on content.
 */
public final class FakeMessenger implements Messenger {
    private final TestContext context;
    private final ChatPlatform platform;
    private final PlatformRules rules;
    private final FakeWrites writes;
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private volatile Set<Extra> extras = Set.of(Extra.values());
    private volatile WriteLimits declared = WriteLimits.none();
    private volatile boolean askedByEngine;

    /** One card write by the engine, whatever became of it. */
    public sealed interface Call {
        /** Returns the picture to write. */
        CardView view();

        /** Returns when, in virtual time, the call was made. */
        Instant at();
    }

    /** A call of {@link Messenger#send}. */
    public record Send(String chat, String idempotencyKey, CardView view, Instant at) implements Call {
        @Override
        public String toString() {
            return "Send[" + Timeline.describe(view) + "]";
        }
    }

    /** A call of {@link Messenger#update}. */
    public record Update(String cardId, CardView view, Instant at) implements Call {
        @Override
        public String toString() {
            return "Update[" + Timeline.describe(view) + "]";
        }
    }

    FakeMessenger(TestContext context, Waits waits, ChatPlatform platform) {
        this.context = context;
        this.platform = platform;
        rules = platform.rules();
        writes = new FakeWrites(context, waits);
    }

    /** Makes this a messenger with only these extras; it has all by default. Call it before the engine is built. */
    public void limitExtrasTo(Extra... kept) {
        checkNoEngine("limitExtrasTo");
        extras = Set.copyOf(List.of(kept));
    }

    /** Declares these limits to the engine, and refuses each write over them. Call it before the engine is built. */
    public void declareLimits(WriteLimits limits) {
        checkNoEngine("declareLimits");
        enforceLimits(limits);
        declared = limits;
    }

    /**
     * Refuses each write over these limits as {@code rateLimited}, with the limit's scope and the time to wait, but
     * declares nothing. Windows slide. A reply names no chat, so it counts only against the app's limits.
     */
    void enforceLimits(WriteLimits limits) {
        rules.enforce(Objects.requireNonNull(limits, "limits is null"));
    }

    /** Runs {@code action} when an update with buttons is called, before it lands. */
    public Hook beforeUpdatePending(Consumer<CardView> action) {
        return writes.hook("before" + FakeWrites.PENDING, action);
    }

    /** Runs {@code action} when an update with buttons has landed, before the engine hears so. */
    public Hook afterUpdatePending(Consumer<CardView> action) {
        return writes.hook("after" + FakeWrites.PENDING, action);
    }

    /** Runs {@code action} when an update without buttons is called, before it lands. */
    public Hook beforeUpdateResolved(Consumer<CardView> action) {
        return writes.hook("before" + FakeWrites.RESOLVED, action);
    }

    /** Runs {@code action} when an update without buttons has landed, before the engine hears so. */
    public Hook afterUpdateResolved(Consumer<CardView> action) {
        return writes.hook("after" + FakeWrites.RESOLVED, action);
    }

    /** Holds the next send. */
    public Barrier blockSend() {
        return writes.block(FakeWrites.SEND);
    }

    /** Holds the next update with buttons. */
    public Barrier blockUpdatePending() {
        return writes.block(FakeWrites.PENDING);
    }

    /** Holds the next update without buttons. */
    public Barrier blockUpdateResolved() {
        return writes.block(FakeWrites.RESOLVED);
    }

    /** Holds the next reminder, reply, file or write of a task card. */
    public Barrier block(Extra extra) {
        return writes.block(extra);
    }

    /** Refuses the next card write: it does not land, and the engine is told so. */
    public void failNext(Kind kind) {
        writes.script("failNext(" + kind + ")", refusal(kind, "the test failed this write"));
    }

    /** Refuses the next reminder, reply, file or write of a task card. */
    public void failNext(Extra extra, Kind kind) {
        writes.script(extra, "failNext(" + extra + ", " + kind + ")", refusal(kind, "the test failed this write"));
    }

    /** Fails the next card write with any exception, such as {@link MessengerException#rateLimited}. */
    public void failNext(Exception failure) {
        Objects.requireNonNull(failure, "failure is null");
        writes.script("failNext(" + failure.getClass().getSimpleName() + ")", write -> write.fail(failure));
    }

    /** Lets the next card write land, and then fails it as a broken connection does. */
    public void loseNextReply() {
        writes.script("loseNextReply()", FakeWrite::loseReply);
    }

    /** Does the same to the next reminder, reply, file or write of a task card. */
    public void loseNextReply(Extra extra) {
        writes.script(extra, "loseNextReply(" + extra + ")", FakeWrite::loseReply);
    }

    /**
     * Never answers the next card write, and lets it land after {@code delay}, over whatever was written since. It takes
     * {@link ApprovalHarness#advance} to pass the write's timeout.
     */
    public void landNextLate(Duration delay) {
        writes.delay("landNextLate", ApprovalHarness.checkNotNegative(delay, "delay"), FakeWrite::landInSilence);
    }

    /** Refuses every write as {@code TRANSIENT} until {@link #up}. */
    public void down() {
        down(Kind.TRANSIENT);
    }

    /** Refuses every write as {@code kind} until {@link #up}. */
    public void down(Kind kind) {
        writes.setOutage(refusal(kind, "the platform is down"));
        context.timeline.add("messenger", "goes down");
    }

    /** Ends the outage. */
    public void up() {
        context.timeline.add("messenger", "is up");
        writes.setOutage(null);
    }

    /** Fails as {@code CONTENT_REFUSED} every write that shows {@code text} anywhere, in place of any earlier text. */
    public void refuseText(String text) {
        Objects.requireNonNull(text, "text is null");
        rules.refuse(view -> CardText.of(view).contains(text));
    }

    /** Refuses as {@link MessengerException#tooLarge} every picture whose text is longer than this. */
    public void refuseOver(int characters) {
        if (characters < 1) {
            throw new IllegalArgumentException("characters must be at least 1, but is " + characters);
        }
        rules.refuseOver(characters);
    }

    /** Returns every send and update so far, but for those of task cards, in order. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    /**
     * Returns the text of each reply that has landed under a person's message, in order. A rich reply reads as its
     * {@link RichText#plainText()}, and one of over 20,000 characters comes in parts.
     */
    public List<String> repliesTo(String messageId) {
        return platform.repliesTo(Objects.requireNonNull(messageId, "messageId is null"));
    }

    @Override
    public Set<Extra> extras() {
        askedByEngine = true;
        return extras;
    }

    @Override
    public boolean showsQuestions() {
        return true;
    }

    @Override
    public Optional<MessagePlace> placeOf(String cardIdOrAddress) {
        return platform.typing().placeOf(cardIdOrAddress);
    }

    @Override
    public WriteLimits limits() {
        askedByEngine = true;
        return declared;
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        note(new Send(chat, idempotencyKey, view, context.clock.now()));
        context.timeline.add("engine", "sends " + Timeline.describe(view));
        return writes.ofCard(FakeWrites.SEND, view, () -> platform.post(chat, idempotencyKey, view));
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        note(new Update(cardId, view, context.clock.now()));
        context.timeline.add("engine", "updates " + cardId + " to " + Timeline.describe(view));
        String type = view.ticket().isPresent() ? FakeWrites.PENDING : FakeWrites.RESOLVED;
        return writes.ofCard(type, view, () -> platform.replace(cardId, view)).thenAccept(id -> {});
    }

    @Override
    public CompletionStage<Void> remind(String cardId, String idempotencyKey, Reminder reminder) {
        context.timeline.add("engine", "sends a reminder of \"" + reminder.requestId() + "\"");
        return writes.ofExtra(Extra.REMINDERS, () -> platform.remind(cardId, idempotencyKey, reminder));
    }

    @Override
    public CompletionStage<Void> reply(String messageId, String idempotencyKey, String text) {
        context.timeline.add("engine", "sends a reply to " + messageId);
        return writes.ofExtra(Extra.REPLIES, () -> platform.reply(messageId, idempotencyKey, text));
    }

    @Override
    public CompletionStage<Void> sendFile(String chat, String idempotencyKey, RequestFile file) {
        context.timeline.add("engine", "sends the file " + file.name());
        return writes.ofExtra(Extra.FILES, () -> platform.postFile(chat, idempotencyKey, file));
    }

    /** Ends every rule, hook, fault and barrier, and returns the names of those that nothing met. */
    List<String> heal() {
        rules.clear();
        return writes.clear();
    }

    private void note(Call call) {
        if (!(call.view().face() instanceof CardView.Task)) {
            calls.add(call);
        }
    }

    private void checkNoEngine(String method) {
        if (askedByEngine) {
            throw new IllegalStateException("the engine is built already; call " + method + " before approvals()");
        }
    }

    private static Consumer<FakeWrite> refusal(Kind kind, String message) {
        MessengerException failure =
                kind == Kind.TRANSIENT ? MessengerException.tryLater(message) : new MessengerException(kind, message);
        return write -> write.fail(failure);
    }
}
