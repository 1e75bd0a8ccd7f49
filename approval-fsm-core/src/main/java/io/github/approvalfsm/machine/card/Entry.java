package io.github.approvalfsm.machine.card;

import io.github.approvalfsm.machine.requests.Request;
import io.github.approvalfsm.machine.requests.RequestsView;
import io.github.approvalfsm.machine.time.Moment;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Cause;
import io.github.approvalfsm.model.Excerpt;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.text.VisibleText;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** One request on one card: whether people could see it there, how it ended, and how much of it the platform takes. */
final class Entry {
    /** How much of a finished request is left out after refusals, least first. Each step leaves out those before it. */
    enum Shed {
        NOTHING,
        NOTE,
        COMMENT,
        TEXT,
        IDS
    }

    /** Why this card cannot offer the request. */
    record Failure(Cause cause, String error, boolean chatIsReachable) {}

    private final Request request;
    private final boolean forEscalation;
    private @Nullable RequestText text;
    private Shed shed = Shed.NOTHING;
    private boolean hasFile;

    /** Must land before the card is sent. */
    private @Nullable RequestFile fileToSend;

    /** How many writes of its file have landed, may have, or are in flight. */
    private int fileWrites;

    /** Whom this card has told of the request, by a mention or because they were at it; null for everybody. */
    private @Nullable List<String> calledOn = List.of();

    /** How many writes of its buttons have landed, may have, or are in flight. */
    private int buttonWrites;

    private long shownAt = Moment.NEVER;
    private Moment printedDeadline = Moment.END_OF_TIME;
    private @Nullable Failure failure;
    private boolean movedOn;

    private @Nullable Outcome outcome;
    private Excerpt comment = Excerpt.of("");
    private long endingLandedAt = Moment.NEVER;
    private CardView.@Nullable Report report;

    private Entry(Request request, @Nullable RequestText text, boolean forEscalation) {
        this.request = request;
        this.text = text;
        this.forEscalation = forEscalation;
    }

    static Entry offering(Request request, boolean forEscalation) {
        return new Entry(request, request.pending().text(), forEscalation);
    }

    /** Tells the chat of a request that was turned away because it cannot be shown. */
    static Entry notice(Request request, Outcome outcome) {
        Entry entry = new Entry(request, null, false);
        entry.fail(new Failure(outcome.cause(), outcome.reason(), true));
        entry.ended(outcome, Excerpt.of(""));
        return entry;
    }

    Request request() {
        return request;
    }

    boolean isForEscalation() {
        return forEscalation;
    }

    /** Returns the people whom this card calls on. */
    Approvers approvers(RequestsView requests) {
        return forEscalation
                ? request.pending().asked().escalation().orElseThrow().approvers()
                : requests.approversOf(request);
    }

    void callOnApprovers(RequestsView requests) {
        Approvers approvers = approvers(requests);
        calledOn = approvers.isAnyone() ? null : requests.mentions(request, approvers, List.of());
    }

    boolean hasCalledOnAnyOf(List<String> people) {
        return calledOn == null || !Collections.disjoint(calledOn, people);
    }

    Optional<RequestText> text() {
        return Optional.ofNullable(text);
    }

    void moveTextToFile() {
        RequestText whole = text().orElseThrow();
        fileToSend = RequestFile.of(request.id(), whole);
        hasFile = true;
        text = whole.beside(fileToSend);
    }

    boolean hasFile() {
        return hasFile;
    }

    @Nullable
    RequestFile fileToSend() {
        return fileToSend;
    }

    void fileStarted() {
        fileWrites++;
    }

    void fileRefused() {
        fileWrites--;
    }

    void fileLanded() {
        fileToSend = null;
    }

    void buttonsStarted() {
        buttonWrites++;
    }

    void print(Moment deadline) {
        printedDeadline = deadline;
    }

    void buttonsRefused() {
        buttonWrites--;
    }

    boolean mayBeOnCard() {
        return buttonWrites > 0 || isShown();
    }

    Moment printedDeadline() {
        return printedDeadline;
    }

    void buttonsLanded(Moment now) {
        failure = null;
        shown(now);
    }

    void shown(Moment now) {
        shownAt = Math.min(shownAt, now.monotonic());
    }

    boolean isShown() {
        return shownAt != Moment.NEVER;
    }

    long shownAt() {
        return shownAt;
    }

    void fail(Failure why) {
        failure = why;
    }

    @Nullable
    Failure failure() {
        return failure;
    }

    /** Another card takes the request over. This one stays as it is until the request ends. */
    void moveOn() {
        movedOn = true;
    }

    boolean hasMovedOn() {
        return movedOn;
    }

    /**
     * Returns whether this card should have the request's buttons. A chat that has failed may come back, so buttons that
     * may be there are kept up to date for as long as the request waits on another card.
     */
    boolean isOffered() {
        return request.isUndecided() && !movedOn && (failure == null || (!failure.chatIsReachable() && mayBeOnCard()));
    }

    void ended(Outcome how, Excerpt shownComment) {
        outcome = how;
        comment = shownComment;
        fileToSend = null;
        if (failure != null && failure.chatIsReachable() && !mayBeOnCard()) {
            shedTo(Shed.TEXT);
        }
    }

    void corrected(Outcome truth) {
        outcome = truth;
    }

    boolean hasEnded() {
        return outcome != null;
    }

    /** A request that never reached this card leaves no trace on it, unless its text is why it ended or its file is there. */
    boolean belongsOnCard() {
        boolean mayBecomeNotice = failure != null
                && failure.chatIsReachable()
                && (outcome == null ? request.isUndecided() : outcome.cause() == failure.cause());
        return mayBeOnCard() || fileWrites > 0 || mayBecomeNotice || isOffered();
    }

    void endingLanded(Moment now) {
        endingLandedAt = Math.min(endingLandedAt, now.monotonic());
    }

    long endingLandedAt() {
        return endingLandedAt;
    }

    void reported(CardView.Report how) {
        report = how;
    }

    /** Returns whether that left anything out. */
    boolean shedTo(Shed step) {
        if (shed.compareTo(step) >= 0) {
            return false;
        }
        boolean hadIt = switch (step) {
            case NOTHING -> false;
            case NOTE -> report != null && !report.note().isEmpty();
            case COMMENT -> !comment.isEmpty();
            case TEXT -> text != null;
            case IDS -> true;
        };
        shed = hadIt ? step : shed;
        text = keeps(Shed.TEXT) ? text : null;
        return hadIt;
    }

    private boolean keeps(Shed part) {
        return shed.compareTo(part) < 0;
    }

    String id() {
        return keeps(Shed.IDS) ? VisibleText.line(request.id()) : "";
    }

    List<String> names(List<Operator> people) {
        return keeps(Shed.IDS)
                ? people.stream().map(person -> VisibleText.line(person.id())).toList()
                : List.of();
    }

    CardView.Finished result() {
        Outcome how = Objects.requireNonNull(outcome);
        // A verdict from elsewhere may have replaced the one that the comment came with.
        Excerpt shownComment = keeps(Shed.COMMENT) && !how.comment().isEmpty() ? comment : Excerpt.of("");
        return new CardView.Finished(how.kind(), how.cause(), how.decision(), names(how.decidedBy()), shownComment)
                .withReport(Optional.ofNullable(
                        report == null || keeps(Shed.NOTE)
                                ? report
                                : new CardView.Report(report.status(), Excerpt.of(""))));
    }

    CardView.Past past() {
        return new CardView.Past(
                        id(), Excerpt.of(text().map(RequestText::onOneLine).orElse("")), result())
                .withText(text());
    }
}
