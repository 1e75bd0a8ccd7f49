package io.github.approvalfsm.testkit.fake;

import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.spi.Messenger.Extra;
import io.github.approvalfsm.spi.Scheduler;
import io.github.approvalfsm.testkit.Barrier;
import io.github.approvalfsm.testkit.Hook;
import io.github.approvalfsm.testkit.time.TestContext;
import io.github.approvalfsm.testkit.time.Timeline;
import io.github.approvalfsm.testkit.time.Waits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Takes each write of the fake messenger past the test's hooks, barriers and faults. Card writes share one script, and
 * each extra has its own, so that a reminder never uses up a fault that was meant for a card.
 */
public final class FakeWrites {
    public static final String SEND = "Send";
    public static final String PENDING = "UpdatePending";
    public static final String RESOLVED = "UpdateResolved";

    private final TestContext context;
    private final FaultScript<Consumer<FakeWrite>> cards;
    private final Map<Extra, FaultScript<Consumer<FakeWrite>>> extras = new EnumMap<>(Extra.class);
    private final List<UpdateHook> hooks = new CopyOnWriteArrayList<>();

    public FakeWrites(TestContext context, Waits waits) {
        this.context = context;
        cards = new FaultScript<>(context, waits);
        for (Extra extra : Extra.values()) {
            extras.put(extra, new FaultScript<>(context, waits));
        }
    }

    public Hook hook(String point, Consumer<CardView> action) {
        UpdateHook hook = new UpdateHook(context, point, action);
        hooks.add(hook);
        return hook;
    }

    public Barrier block(String type) {
        return cards.block(barrierFor(type));
    }

    public Barrier block(Extra extra) {
        return scriptOf(extra).block(barrierFor(extra));
    }

    public void script(String name, Consumer<FakeWrite> fault) {
        cards.add("messenger." + name, fault);
    }

    public void script(Extra extra, String name, Consumer<FakeWrite> fault) {
        scriptOf(extra).add("messenger." + name, fault);
    }

    public void delay(String name, Duration delay, Consumer<FakeWrite> then) {
        script(name + "(" + delay + ")", write -> {
            context.heldCalls.incrementAndGet();
            context.timeline.add("messenger", "delays the write by " + Timeline.seconds(delay.toNanos()));
            context.clock.set(delay, Scheduler.Purpose.PAUSE, () -> {
                context.heldCalls.decrementAndGet();
                then.accept(write);
            });
        });
    }

    public void setOutage(@Nullable Consumer<FakeWrite> fault) {
        cards.setOutage(fault);
        extras.values().forEach(script -> script.setOutage(fault));
    }

    public CompletionStage<String> ofCard(String type, CardView view, Supplier<String> effect) {
        if (view.face() instanceof CardView.Task) {
            return start(scriptOf(Extra.TASK_CARDS), barrierFor(Extra.TASK_CARDS), effect);
        }
        hooks.forEach(hook -> hook.runIfNamed("before" + type, view));
        return start(cards, barrierFor(type), () -> {
            String cardId = effect.get();
            hooks.forEach(hook -> hook.runIfNamed("after" + type, view));
            return cardId;
        });
    }

    public CompletionStage<Void> ofExtra(Extra extra, Runnable effect) {
        return start(scriptOf(extra), barrierFor(extra), () -> {
                    effect.run();
                    return "";
                })
                .thenAccept(id -> {});
    }

    /** Ends every hook, fault and barrier, and returns the names of those that nothing met. */
    public List<String> clear() {
        List<String> unused = new ArrayList<>();
        hooks.forEach(hook -> hook.unmet().ifPresent(unused::add));
        hooks.clear();
        unused.addAll(cards.clear());
        extras.values().forEach(script -> unused.addAll(script.clear()));
        return unused;
    }

    private CompletionStage<String> start(
            FaultScript<Consumer<FakeWrite>> script, String barrier, Supplier<String> effect) {
        FakeWrite write = new FakeWrite(context.timeline, effect);
        script.pass(barrier, () -> script.nextFault().orElse(FakeWrite::succeed).accept(write));
        return write.reply();
    }

    private FaultScript<Consumer<FakeWrite>> scriptOf(Extra extra) {
        return Objects.requireNonNull(extras.get(extra), "extra is null");
    }

    private static String barrierFor(String type) {
        return "messenger.block" + type + "()";
    }

    private static String barrierFor(Extra extra) {
        return "messenger.block(" + extra + ")";
    }
}
