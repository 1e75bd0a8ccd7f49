package io.github.approvalfsm.engine;

import io.github.approvalfsm.engine.budget.Turn;
import io.github.approvalfsm.engine.budget.WriteBudget;
import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/**
 * The write budget, with its lock and its timer. A run calls it under its own lock, so it never calls a run back: each
 * method adds what is left to do to {@code work}, which the caller runs once it holds no lock.
 */
final class SharedBudget {
    record Gauges(int waiting, Duration oldestWait, boolean isPlatformDown) {}

    private static final int MOST_NESTED_TURNS = 8;

    /** How many turns this thread is in the middle of handing over. */
    private static final ThreadLocal<Integer> NESTED_TURNS = ThreadLocal.withInitial(() -> 0);

    private final WriteBudget budget;
    private final Addresses addresses;
    private final Threads threads;
    private final AlarmClock alarmClock;

    SharedBudget(WriteBudget budget, Addresses addresses, Threads threads) {
        this.addresses = addresses;
        this.budget = budget;
        this.threads = threads;
        alarmClock = new AlarmClock(threads.scheduler(), this::tick);
    }

    /** {@code owner} hears when the turn is granted or denied. It must not run host code on the calling thread. */
    synchronized Turn ask(TurnWanted wanted, Consumer<Turn> owner, List<Runnable> work) {
        long now = threads.monotonic();
        TurnWanted inChat =
                new TurnWanted(addresses.chatOf(wanted.chat()), wanted.kind(), wanted.urgency(), wanted.failsAlone());
        Turn turn = budget.ask(now, inChat, owner);
        if (turn.isGranted()) {
            work.add(turn::tellOwner);
        }
        advance(now, work);
        return turn;
    }

    synchronized void begin(Turn turn) {
        budget.begin(turn);
    }

    synchronized void drop(Turn turn, List<Runnable> work) {
        long now = threads.monotonic();
        budget.drop(now, turn);
        advance(now, work);
    }

    synchronized void end(Turn turn, WriteResult result, List<Runnable> work) {
        long now = threads.monotonic();
        budget.end(now, turn, result);
        advance(now, work);
    }

    void closing() {
        change(budget::closing);
    }

    synchronized Gauges gauges() {
        long now = threads.monotonic();
        return new Gauges(budget.waiting(), Duration.ofMillis(budget.oldestWait(now)), budget.isPlatformDown(now));
    }

    private void tick() {
        change(alarmClock::rang);
    }

    private void change(Runnable change) {
        List<Runnable> work = new ArrayList<>();
        synchronized (this) {
            change.run();
            advance(threads.monotonic(), work);
        }
        work.forEach(Runnable::run);
    }

    private void advance(long now, List<Runnable> work) {
        // Drawing another run's card is no job for this thread, which may be answering a click.
        budget.advance(now).forEach(turn -> work.add(() -> handOver(turn)));
        alarmClock.set(now, budget.nextAlarm(now));
    }

    /** With a direct executor each write's end starts the next one in place, so a backlog would overflow the stack. */
    private void handOver(Turn turn) {
        int nested = NESTED_TURNS.get();
        if (nested >= MOST_NESTED_TURNS) {
            threads.scheduler()
                    .schedule(Duration.ZERO, Scheduler.Purpose.PAUSE, () -> threads.execute(turn::tellOwner));
            return;
        }
        NESTED_TURNS.set(nested + 1);
        try {
            threads.execute(turn::tellOwner);
        } finally {
            NESTED_TURNS.set(nested);
        }
    }
}
