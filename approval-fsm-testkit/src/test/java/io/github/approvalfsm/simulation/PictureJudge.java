package io.github.approvalfsm.simulation;

import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;

/** P5, P6, N2 and N9: no picture lies when it is written, and none leaves out what the platform would have taken. */
final class PictureJudge {
    private final World world;
    private final Map<String, Ask> byTicket = new HashMap<>();

    PictureJudge(World world) {
        this.world = world;
    }

    Set<String> tickets() {
        return byTicket.keySet();
    }

    void judge(RunLife run) {
        for (Card card : run.cards) {
            card.writes.forEach(this::judgePicture);
        }
    }

    private void judgePicture(Write write) {
        Optional<String> ticket = write.view.ticket();
        if (ticket.isPresent() && byTicket.computeIfAbsent(ticket.get(), any -> write.subject) != write.subject) {
            breach("P6", write, "carries the ticket of another request");
        }
        int characters = 0;
        for (Item item : write.items) {
            if (item.text() != null && (item.ask() == null || !isTextOf(item))) {
                breach("P6", write, "shows text that is not " + item.id() + "'s");
            } else if (item.id().isEmpty()) {
                judgeShedding(write, "an id", other -> other.text() != null);
            } else if (item.ask() == null || !wasTrue(item, write)) {
                breach("P5", write, "was not true of " + item.id() + " when it started");
            } else {
                judgeWholeness(item, write);
            }
            characters += item.text() == null ? 0 : item.text().details().kept().length();
        }
        if (write.items.size() > Design.MOST_REQUESTS_ON_A_CARD || characters > Design.MOST_CHARACTERS_ON_A_CARD) {
            breach("N2", write, "holds more than a card may");
        }
    }

    /** Whether a text that points to a file may do so is for the {@link FileJudge} to say. */
    private static boolean isTextOf(Item item) {
        ApprovalRequest request = item.ask().request;
        RequestText text = item.text();
        List<String> parts = new ArrayList<>(List.of(request.target()));
        if (!item.pointsToFile()) {
            parts.addAll(request.arguments().values());
        }
        return text.tool().equals(request.tool())
                && text.operation().equals(request.operation())
                && text.grantScope().equals(request.grantScope().orElse(""))
                && text.parts().stream().map(RequestPart::text).toList().equals(parts);
    }

    private boolean wasTrue(Item item, Write write) {
        Ask ask = item.ask();
        long at = write.startedAt;
        long drawnAt = at - world.lag();
        if (item.face() instanceof CardView.Finished finished) {
            return ask.endedAt() <= at && (ask.endedAs(finished.kind()) || isCorrection(finished, ask));
        } else if (item.face() instanceof CardView.Confirming confirming) {
            return ask.verdict != null && ask.verdict.decision == confirming.decision() && ask.endedAt() >= drawnAt;
        }
        return ask.activatedAt <= at
                && ask.undecidedUntil() >= drawnAt
                && (write.pending().escalated() ? ask.escalatedAt <= at : ask.escalatedAt >= drawnAt)
                && ask.stood(drawnAt, at, then -> showsStanding(write, then));
    }

    static boolean showsStanding(Write write, Ask.Standing standing) {
        Ask ask = write.buttons;
        CardView.Pending face = write.pending();
        boolean grant = standing.rights().offersGrant(ask);
        return face.required() == standing.rights().panelOf(ask).required()
                && (face.offered().contains(Decision.ALLOW_FOR_RUN)
                        ? grant && write.card.mayBeOrdinaryCardOf(ask)
                        : !grant || write.card.mayBeEscalationOf(ask))
                && face.votes().equals(idsOf(standing.voters()));
    }

    static boolean isCorrection(CardView.Finished finished, Ask ask) {
        return ask.elsewhere != null
                && finished.kind() == (ask.elsewhere.allows() ? Outcome.Kind.APPROVED : Outcome.Kind.REJECTED);
    }

    private void judgeWholeness(Item item, Write write) {
        Ask ask = item.ask();
        Showing showing = ask.showingOn(write.card);
        boolean wasOffered = showing != null
                && showing.writes.stream()
                        .anyMatch(other -> other.number <= write.number && (other == write || other.mayHaveLanded()));
        if (!wasOffered
                && !(ask.endedAs(Outcome.Kind.UNDELIVERABLE)
                        || ask.isOverAMegabyte()
                        || ask.mayHaveFileIn(write.chat)
                        || ask.hadForgedClick)) {
            breach("N2", write, "shows " + ask + ", which this card never offered");
        } else if (wasOffered && item.text() == null) {
            judgeShedding(
                    write,
                    "the text of " + ask,
                    other -> !other.note().isEmpty() || !other.comment().isEmpty());
        }
        if (item.face() instanceof CardView.Finished finished) {
            judgeEnding(item, finished, write);
        }
    }

    private void judgeEnding(Item item, CardView.Finished finished, Write write) {
        Outcome outcome = item.ask().outcome();
        if (finished.kind() == outcome.kind()) {
            if (finished.cause() != outcome.cause()
                    || !finished.decision().equals(outcome.decision())
                    || !finished.by().equals(idsOf(outcome.decidedBy()))) {
                breach("N9", write, "does not say why " + item.id() + " ended, or who decided");
            } else if (item.comment().isEmpty() && !outcome.comment().isEmpty()) {
                judgeShedding(write, "a comment", other -> !other.note().isEmpty());
            } else if (!item.comment().equals(outcome.comment())) {
                breach("N9", write, "shows a comment that nobody gave");
            }
        }
        if (item.report() == null) {
            return;
        }
        Report given = item.ask().report;
        if (given == null
                || given.at > write.startedAt
                || given.execution.status() != item.report().status()) {
            breach("N8", write, "shows a result that was not reported");
        } else if (item.note().isEmpty() && !given.execution.note().isEmpty()) {
            judgeShedding(write, "a note", other -> false);
        } else if (!item.note().equals(given.execution.note())) {
            breach("N8", write, "shows a note that was not reported");
        }
    }

    /** A part may go only after the platform has refused a picture that had none of what should go before it. */
    private void judgeShedding(Write write, String part, Predicate<Item> shouldGoFirst) {
        if (write.card.writes.stream()
                .noneMatch(refused -> refused.number < write.number
                        && refused.isRefusedContent()
                        && refused.items.stream().noneMatch(shouldGoFirst))) {
            breach("P10", write, "leaves out " + part + " without need");
        }
    }

    private static List<String> idsOf(List<Operator> people) {
        return people.isEmpty() ? List.of() : people.stream().map(Operator::id).toList();
    }

    private void breach(String rule, Write write, String what) {
        world.breach(rule, write.run, write.startedAt, write + " " + what);
    }
}
