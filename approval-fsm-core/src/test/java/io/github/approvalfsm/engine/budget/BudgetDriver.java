package io.github.approvalfsm.engine.budget;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.machine.card.TurnWanted;
import io.github.approvalfsm.machine.card.Urgency;
import io.github.approvalfsm.machine.card.WriteResult;
import io.github.approvalfsm.machine.time.Timings;
import io.github.approvalfsm.spi.LimitScope;
import io.github.approvalfsm.spi.MessengerException;
import io.github.approvalfsm.spi.WriteKind;
import io.github.approvalfsm.spi.WriteLimits;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Drives a budget through time. Each granted write ends at once, as {@link #platform} says. */
final class BudgetDriver {
    static final long SECOND = 1_000;
    static final long MINUTE = 60 * SECOND;
    static final WriteResult LANDED = WriteResult.Landed.DONE;
    static final WriteResult ERROR = new WriteResult.Unknown("server error");
    static final WriteResult FORBIDDEN = refusal(MessengerException.Kind.PERMANENT, "not in the chat");

    record Made(long at, String chat, WriteKind kind, Urgency urgency) {}

    final WriteBudget budget;
    final List<Made> made = new ArrayList<>();
    final List<WriteResult.Failure> denials = new ArrayList<>();
    Function<Made, WriteResult> platform = write -> LANDED;
    long now;

    BudgetDriver(WriteLimits limits) {
        budget = new WriteBudget(limits, new Timings(Map.of()));
    }

    static WriteLimits perSecond(LimitScope scope, int count) {
        return WriteLimits.none().with(scope, count, Duration.ofSeconds(1), WriteKind.values());
    }

    static WriteResult rateLimited(long millis, @Nullable LimitScope scope) {
        return new WriteResult.Refused(MessengerException.Kind.TRANSIENT, "too many calls", millis, scope, false);
    }

    /** Returns a turn that the driver leaves alone if it is granted at once. */
    Turn hold(String chat, WriteKind kind, Urgency urgency) {
        return budget.ask(now, new TurnWanted(chat, kind, urgency), this::make);
    }

    Turn ask(String chat, WriteKind kind, Urgency urgency) {
        Turn turn = hold(chat, kind, urgency);
        if (turn.isGranted()) {
            make(turn);
        }
        settle();
        return turn;
    }

    void update(String chat, Urgency urgency, int times) {
        IntStream.range(0, times).forEach(i -> ask(chat, WriteKind.UPDATE, urgency));
    }

    void send(String... chats) {
        Arrays.stream(chats).forEach(chat -> ask(chat, WriteKind.SEND, Urgency.AWAITED));
    }

    /** Sends once to each of this many chats. */
    void sendToEach(String prefix, int chats) {
        IntStream.range(0, chats).forEach(i -> send(prefix + i));
    }

    /** Wakes the budget only at its own alarms, so that one which it fails to set shows. */
    void runUntil(long end) {
        settle();
        for (long at = budget.nextAlarm(now).at();
                at <= end;
                at = budget.nextAlarm(now).at()) {
            assertThat(at).as("the next alarm").isGreaterThan(now);
            now = at;
            settle();
        }
        now = end;
    }

    List<Long> times(String chat) {
        return made.stream()
                .filter(write -> write.chat().equals(chat))
                .map(Made::at)
                .toList();
    }

    long countBetween(long from, long to) {
        return made.stream()
                .filter(write -> write.at() >= from && write.at() < to)
                .count();
    }

    private void settle() {
        for (List<Turn> turns = budget.advance(now); !turns.isEmpty(); turns = budget.advance(now)) {
            turns.forEach(Turn::tellOwner);
        }
    }

    private void make(Turn turn) {
        if (turn.denial() != null) {
            denials.add(turn.denial());
            return;
        }
        Made write = new Made(now, turn.wanted.chat(), turn.kind(), turn.wanted.urgency());
        made.add(write);
        budget.begin(turn);
        budget.end(now, turn, platform.apply(write));
    }

    static WriteResult.Refused refusal(MessengerException.Kind kind, String error) {
        return new WriteResult.Refused(kind, error, 0, null, false);
    }
}
