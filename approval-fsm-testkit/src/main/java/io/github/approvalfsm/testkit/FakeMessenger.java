package io.github.approvalfsm.testkit;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.MessengerException.Kind;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Timeline;
import io.github.approvalfsm.testkit.time.Waits;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.function.Supplier;

/**
 * A chat platform in memory. It records what was called; {@link FakeChat} has what is shown. Any thread may use it.
 *
 * <p>A write meets, in order: the before hooks, a barrier, a fault, the content check, the chat, and the after hooks.
 * Then it is answered. Faults for the next write, be it a send or an update, queue up, one a write; one that no write
 * meets fails the test. "Pending" is an update with buttons, and "resolved" is one without.
 */
public final class FakeMessenger implements Messenger {
    private static final String SEND = "Send";
    private static final String PENDING = "UpdatePending";
    private static final String RESOLVED = "UpdateResolved";

    private final TestContext context;
    private final ChatPlatform platform;
    private final FaultScript<Consumer<Write>> script;
    private final List<Hook> hooks = new CopyOnWriteArrayList<>();
    private final Queue<Call> calls = new ConcurrentLinkedQueue<>();
    private volatile Predicate<CardView> refused = view -> false;

    /** One call from the engine, whatever became of it. */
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
        script = new FaultScript<>(context, waits);
    }

    /** Runs {@code action} when an update with buttons is called, before it lands. */
    public Hook beforeUpdatePending(Consumer<CardView> action) {
        return hook("before" + PENDING, action);
    }

    /** Runs {@code action} when an update with buttons has landed, before the engine hears so. */
    public Hook afterUpdatePending(Consumer<CardView> action) {
        return hook("after" + PENDING, action);
    }

    /** Runs {@code action} when an update without buttons is called, before it lands. */
    public Hook beforeUpdateResolved(Consumer<CardView> action) {
        return hook("before" + RESOLVED, action);
    }

    /** Runs {@code action} when an update without buttons has landed, before the engine hears so. */
    public Hook afterUpdateResolved(Consumer<CardView> action) {
        return hook("after" + RESOLVED, action);
    }

    /** Holds the next send. */
    public Barrier blockSend() {
        return script.block(barrierFor(SEND));
    }

    /** Holds the next update with buttons. */
    public Barrier blockUpdatePending() {
        return script.block(barrierFor(PENDING));
    }

    /** Holds the next update without buttons. */
    public Barrier blockUpdateResolved() {
        return script.block(barrierFor(RESOLVED));
    }

    /** Refuses the next write: it does not land, and the engine is told so. */
    public void failNext(Kind kind) {
        MessengerException failure = refusal(kind, "the test failed this write");
        script.add("messenger.failNext(" + kind + ")", write -> write.fail(failure));
    }

    /** Fails the next write with any exception, such as {@link MessengerException#rateLimited}. */
    public void failNext(Exception failure) {
        Objects.requireNonNull(failure, "failure is null");
        script.add("messenger.failNext(" + failure.getClass().getSimpleName() + ")", write -> write.fail(failure));
    }

    /** Lets the next write land, and then fails it as a broken connection does. */
    public void loseNextReply() {
        script.add(
                "messenger.loseNextReply()",
                write ->
                        write.land(cardId -> write.fail(new MessengerException(Kind.TRANSIENT, "the reply was lost"))));
    }

    /** Lets the next write land and answer only after {@code delay}. */
    public void delayNext(Duration delay) {
        delay("delayNext", delay, write -> write.land(write.reply::complete));
    }

    /**
     * Never answers the next write, and lets it land after {@code delay}, over whatever was written since. It takes
     * {@link ApprovalHarness#advance} to pass the write's timeout.
     */
    public void landNextLate(Duration delay) {
        delay("landNextLate", delay, write -> write.land(cardId -> {}));
    }

    /** Puts the next clicked card back to what it showed at the click, {@code delay} later, undoing any write since. */
    public void undoAfterNextClick(Duration delay) {
        var unused = platform.setUndo(ApprovalHarness.checkNotNegative(delay, "delay"));
    }

    /** Refuses every write as {@code TRANSIENT} until {@link #up}. */
    public void down() {
        down(Kind.TRANSIENT);
    }

    /** Refuses every write as {@code kind} until {@link #up}. */
    public void down(Kind kind) {
        MessengerException failure = refusal(kind, "the platform is down");
        context.timeline.add("messenger", "goes down");
        script.setOutage(write -> write.fail(failure));
    }

    /** Ends the outage. */
    public void up() {
        context.timeline.add("messenger", "is up");
        script.setOutage(null);
    }

    /** Fails as {@code CONTENT_REFUSED} every write whose picture meets {@code rule}, which replaces the last rule. */
    public void refuseContent(Predicate<CardView> rule) {
        refused = Objects.requireNonNull(rule, "rule is null");
    }

    /** Refuses every picture that shows {@code text} anywhere, its history included. */
    public void refuseText(String text) {
        Objects.requireNonNull(text, "text is null");
        refuseContent(view -> CardText.of(view).contains(text));
    }

    /** Returns every call so far, in order. */
    public List<Call> calls() {
        return List.copyOf(calls);
    }

    @Override
    public CompletionStage<String> send(String chat, String idempotencyKey, CardView view) {
        calls.add(new Send(chat, idempotencyKey, view, context.clock.now()));
        context.timeline.add("engine", "sends " + Timeline.describe(view));
        return new Write(SEND, view, () -> platform.post(chat, idempotencyKey, view)).start();
    }

    @Override
    public CompletionStage<Void> update(String cardId, CardView view) {
        calls.add(new Update(cardId, view, context.clock.now()));
        context.timeline.add("engine", "updates " + cardId + " to " + Timeline.describe(view));
        String type = view.ticket().isPresent() ? PENDING : RESOLVED;
        return new Write(type, view, () -> platform.replace(cardId, view))
                .start()
                .thenAccept(id -> {});
    }

    /** Ends every hook, fault and barrier, and returns the names of those that nothing met. */
    List<String> heal() {
        List<String> unused = new ArrayList<>();
        hooks.forEach(hook -> hook.unmet().ifPresent(unused::add));
        hooks.clear();
        refused = view -> false;
        unused.addAll(script.clear());
        if (platform.setUndo(null)) {
            unused.add("messenger.undoAfterNextClick");
        }
        return unused;
    }

    private void delay(String name, Duration delay, Consumer<Write> then) {
        ApprovalHarness.checkNotNegative(delay, "delay");
        script.add("messenger." + name + "(" + delay + ")", write -> {
            context.heldCalls.incrementAndGet();
            context.timeline.add("messenger", "delays the write by " + Timeline.seconds(delay.toNanos()));
            context.clock.set(delay, Scheduler.Purpose.PAUSE, () -> {
                context.heldCalls.decrementAndGet();
                then.accept(write);
            });
        });
    }

    private Hook hook(String point, Consumer<CardView> action) {
        Hook hook = new Hook(context, point, action);
        hooks.add(hook);
        return hook;
    }

    private static MessengerException refusal(Kind kind, String message) {
        return kind == Kind.TRANSIENT ? MessengerException.tryLater(message) : new MessengerException(kind, message);
    }

    private static String barrierFor(String type) {
        return "messenger.block" + type + "()";
    }

    private final class Write {
        private final String type;
        private final CardView view;
        private final Supplier<String> effect;
        private final CompletableFuture<String> reply = new CompletableFuture<>();

        Write(String type, CardView view, Supplier<String> effect) {
            this.type = type;
            this.view = view;
            this.effect = effect;
        }

        CompletionStage<String> start() {
            hooks.forEach(hook -> hook.runIfNamed("before" + type, view));
            script.pass(
                    barrierFor(type),
                    () -> script.nextFault().ifPresentOrElse(fault -> fault.accept(this), () -> land(reply::complete)));
            return reply;
        }

        void land(Consumer<String> answer) {
            String cardId;
            try {
                checkContent();
                cardId = effect.get();
            } catch (MessengerException e) {
                fail(e);
                return;
            }
            hooks.forEach(hook -> hook.runIfNamed("after" + type, view));
            answer.accept(cardId);
        }

        void fail(Exception failure) {
            context.timeline.add(
                    "messenger",
                    "fails: " + (failure instanceof MessengerException e ? e.kind() + ", " + e.getMessage() : failure));
            reply.completeExceptionally(failure);
        }

        private void checkContent() {
            try {
                if (!refused.test(view)) {
                    return;
                }
            } catch (RuntimeException | Error e) {
                context.report("The rule given to refuseContent", e);
                return;
            }
            throw new MessengerException(Kind.CONTENT_REFUSED, "the platform refuses this content");
        }
    }
}
