package io.github.approvalfsm.testkit;

import io.github.approvalfsm.model.Answer;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.Question;
import io.github.approvalfsm.model.RequestFile;
import io.github.approvalfsm.model.RequestPart;
import io.github.approvalfsm.model.RequestText;
import io.github.approvalfsm.spi.CardView;
import io.github.approvalfsm.testkit.fake.CardState;
import io.github.approvalfsm.testkit.fake.ChatPlatform;
import io.github.approvalfsm.testkit.time.Timeline;
import java.time.Instant;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A card as a person saw it at one moment. It never changes, so its buttons can be clicked late or twice. Clicking a
 * button that it does not have fails the test.
 */
public final class SeenCard {
    private final ChatPlatform platform;
    private final CardState state;
    private final CardView view;

    SeenCard(ChatPlatform platform, CardState state) {
        this.platform = platform;
        this.state = state;
        view = state.view();
    }

    /** Clicks Allow. */
    public ClickResult approve(String user) {
        return approve(Operator.of(user));
    }

    /** Clicks Allow. */
    public ClickResult approve(Operator operator) {
        return click(operator, Decision.ALLOW_ONCE);
    }

    /** Clicks Allow for this run. */
    public ClickResult allowForRun(String user) {
        return allowForRun(Operator.of(user));
    }

    /** Clicks Allow for this run. */
    public ClickResult allowForRun(Operator operator) {
        return click(operator, Decision.ALLOW_FOR_RUN);
    }

    /** Clicks the button that gives a timed grant. */
    public ClickResult allowForAWhile(String user) {
        return allowForAWhile(Operator.of(user));
    }

    /** Clicks the button that gives a timed grant. */
    public ClickResult allowForAWhile(Operator operator) {
        return click(operator, Decision.ALLOW_FOR_A_WHILE);
    }

    /** Clicks Reject. */
    public ClickResult reject(String user) {
        return reject(user, "");
    }

    /** Clicks Reject. */
    public ClickResult reject(Operator operator) {
        return reject(operator, "");
    }

    /** Types a comment and clicks Reject. */
    public ClickResult reject(String user, String comment) {
        return reject(Operator.of(user), comment);
    }

    /** Types a comment and clicks Reject. */
    public ClickResult reject(Operator operator, String comment) {
        return platform.click(state, toClick(operator, Decision.REJECT).withComment(comment));
    }

    /** Clicks the button for {@code decision}. */
    public ClickResult click(Operator operator, Decision decision) {
        return platform.click(state, toClick(operator, decision));
    }

    /** Returns the click that a button would make, for the test to deliver where and when it likes. */
    public Click toClick(Operator operator, Decision decision) {
        if (!buttons().contains(Objects.requireNonNull(decision, "decision is null"))) {
            throw platform.failure(this + " has no " + decision + " button.");
        }
        return Click.of(ticket(), cardId(), operator, decision);
    }

    /** Answers a question with the options that have these labels, as the card shows them. */
    public ClickResult choose(String user, String... labels) {
        return answer(user, "", labels);
    }

    /** Answers a question with words in its box, and with any options. */
    public ClickResult answer(String user, String words, String... labels) {
        return platform.click(state, toAnswer(Operator.of(user), words, labels));
    }

    /** Declines to answer a question. */
    public ClickResult decline(String user) {
        return platform.click(state, toDecline(Operator.of(user)));
    }

    /** Returns the click that {@link #decline} would make. */
    public Click toDecline(Operator operator) {
        asking();
        return Click.of(ticket(), cardId(), operator, new Click.Response(List.of(), true));
    }

    /** Returns the click that {@link #answer} would make, for the test to deliver where and when it likes. */
    public Click toAnswer(Operator operator, String words, String... labels) {
        List<Integer> numbers =
                Stream.of(labels).map(label -> options().indexOf(label) + 1).toList();
        if (numbers.contains(0) || (numbers.size() > 1 && !asking().takesSeveral())) {
            throw platform.failure(
                    this + " does not offer " + List.of(labels) + "; its options are " + options() + ".");
        }
        if (!asking().takesWords() && !words.isEmpty()) {
            throw platform.failure(this + " has no box for words.");
        }
        return Click.of(ticket(), cardId(), operator, new Click.Response(numbers, false))
                .withComment(words);
    }

    /** Returns whether the card asks a question, and not for an approval. */
    public boolean isQuestion() {
        return view.question().isPresent();
    }

    /** Returns the labels of a question's options, masked and marked as a person saw them. */
    public List<String> options() {
        return asking().options().stream().map(Question.Option::label).toList();
    }

    private CardView.Asking asking() {
        return view.question().orElseThrow(() -> platform.failure(this + " asks no question."));
    }

    /** Types a reply to the card, such as "approve" or "拒绝，先备份". It stays in the card's thread, if there is one. */
    public SaidMessage reply(String user, String text) {
        return new SaidMessage(platform, platform.typing().replyTo(cardId(), user, text));
    }

    /** Types in the card's thread, or starts a thread on the card. */
    public SaidMessage replyInThread(String user, String text) {
        return new SaidMessage(platform, platform.typing().inThreadOf(cardId(), user, text));
    }

    /** Takes the card out of its chat. As on a real platform, only the next update tells the engine. */
    public void recall() {
        platform.recall(cardId());
    }

    /** Returns the same card as it is now, and fails the test if it was recalled. */
    public SeenCard now() {
        return platform.card(cardId())
                .map(now -> new SeenCard(platform, now))
                .orElseThrow(() -> platform.failure(cardId() + " was recalled."));
    }

    /** Returns the chat that the card is in. */
    public String chat() {
        return state.chat();
    }

    /** Returns the card's id. */
    public String cardId() {
        return state.cardId();
    }

    /** Returns the whole picture. */
    public CardView view() {
        return view;
    }

    /** Returns when, in virtual time, the write of this picture landed. */
    public Instant shownAt() {
        return state.shownAt();
    }

    /** Returns the id of the request that the card is about. */
    public String requestId() {
        return view.requestId();
    }

    /** Returns the code that a person types to decide the request, such as {@code k3x-9p2}; empty for a question. */
    public String code() {
        return view.code();
    }

    /** Returns the request's text as shown, and fails the test if the card has none. */
    public RequestText text() {
        return view.text().orElseThrow(() -> platform.failure(this + " shows no text."));
    }

    /** Returns each argument on the card by name, masked and marked as a person saw it, in the order shown. */
    public Map<String, String> arguments() {
        Map<String, String> arguments = new LinkedHashMap<>();
        text().parts().stream()
                .filter(part -> !part.isTarget() && part.change().isEmpty())
                .forEach(part -> arguments.put(part.name(), part.text()));
        return Collections.unmodifiableMap(arguments);
    }

    /** Returns each change on the card, in the order shown. Its name is the path, and its text is the diff. */
    public List<RequestPart> changes() {
        return text().parts().stream().filter(part -> part.change().isPresent()).toList();
    }

    /**
     * Returns the file that the card names in place of the whole request, if it names one. It fails the test if the chat
     * has no such file.
     */
    public Optional<RequestFile> file() {
        return view.text()
                .flatMap(RequestText::file)
                .map(named -> platform.fileAbove(state, named)
                        .orElseThrow(() -> platform.failure(this + " names a file that was not posted before it.")));
    }

    /** Returns how many other requests wait. */
    public int waiting() {
        return view.waiting();
    }

    /** Returns the decision of each button, in order. */
    public List<Decision> buttons() {
        return view.face() instanceof CardView.Pending pending ? pending.offered() : List.of();
    }

    /** Returns whether the card can be clicked. */
    public boolean hasButtons() {
        return view.ticket().isPresent();
    }

    /** Returns what the buttons carry, and fails the test if there are none. */
    public String ticket() {
        return view.ticket().orElseThrow(() -> platform.failure(this + " has no buttons."));
    }

    /** Returns whether the card says that a decision is on its way to the gateway. */
    public boolean isConfirming() {
        return view.face() instanceof CardView.Confirming;
    }

    /** Returns how the card says that its request ended; empty if it does not. */
    public Optional<Outcome.Kind> result() {
        return view.face() instanceof CardView.Finished finished ? Optional.of(finished.kind()) : Optional.empty();
    }

    /** Returns how the card says that its question ended; empty if it does not. */
    public Optional<Answer.Kind> questionResult() {
        return view.face() instanceof CardView.Closed closed ? Optional.of(closed.kind()) : Optional.empty();
    }

    /** Returns the ids of those whom the card asks. Only a new card notifies them; see {@link FakeChat#notifications}. */
    public List<String> mentions() {
        return view.face() instanceof CardView.Pending pending ? pending.approvers() : List.of();
    }

    /** Returns the title of the run's origin as shown, or an empty string. */
    public String origin() {
        return view.origin();
    }

    /** Returns the id of the person whom the card names as the run's requester, or an empty string. */
    public String requester() {
        return view.requester();
    }

    /** Returns how the card says that this request's tool went; empty if it does not. */
    public Optional<CardView.Report> report(String requestId) {
        return requestId.equals(requestId()) && view.face() instanceof CardView.Finished finished
                ? finished.report()
                : Optional.empty();
    }

    /** Returns whether it is the same card, with the same content since the same moment. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof SeenCard that && state.equals(that.state);
    }

    @Override
    public int hashCode() {
        return state.hashCode();
    }

    @Override
    public String toString() {
        return "SeenCard[" + Timeline.describe(view) + "]";
    }
}
