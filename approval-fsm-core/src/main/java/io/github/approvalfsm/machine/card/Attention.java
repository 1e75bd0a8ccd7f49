package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Operator;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Who has just acted on a card, and so is probably still looking at it. */
final class Attention {
    private record AcceptedClick(Operator person, Moment at) {}

    private final long lasts;
    private List<AcceptedClick> recent = List.of();

    Attention(long lasts) {
        this.lasts = lasts;
    }

    void clickAccepted(Moment now, Operator person) {
        recent = Stream.concat(since(now), Stream.of(new AcceptedClick(person, now)))
                .toList();
    }

    boolean isHeldBy(Moment now, Predicate<Operator> who) {
        return since(now).map(AcceptedClick::person).anyMatch(who);
    }

    private Stream<AcceptedClick> since(Moment now) {
        return recent.stream().filter(click -> !now.hasReached(click.at().plus(lasts)));
    }
}
