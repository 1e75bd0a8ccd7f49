package io.github.approvalfsm.chat.inbox;

import static io.github.approvalfsm.chat.binding.Inputs.fold;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas.Match;
import io.github.approvalfsm.chat.Replicas.Sighting;
import io.github.approvalfsm.chat.inbox.Command.Reading;
import io.github.approvalfsm.engine.Engine;
import io.github.approvalfsm.engine.Ledger.Card;
import io.github.approvalfsm.engine.Ledger.Entry;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.TypedIn;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** One look through this engine's requests for those that a message may mean. {@link Meaning} chooses among them. */
final class Search {
    private final Typed typed;
    private final ChatMessage message;
    private final List<Entry> entries;
    private final Map<String, ApprovalRun> openRuns = new HashMap<>();

    /** What followed the id, for each request that is named. */
    private final Map<Match, String> reasons = new HashMap<>();

    /** When the message was sent, on the engine's monotonic clock. */
    private final long sentAt;

    private final Stopping stopping;
    private final Sighting sighting;

    Search(Engine engine, Typed typed) {
        this.typed = typed;
        message = typed.message();
        entries = engine.ledger().in(message.chatId(), message.sender());
        engine.openRuns(run -> run.chats().contains(message.chatId()))
                .forEach(run -> openRuns.put(run.id().generation(), run));
        entries.stream()
                .flatMap(entry -> Stream.ofNullable(entry.owner()))
                .forEach(run -> openRuns.put(run.id().generation(), run));
        sentAt = engine.threads().monotonic()
                - EngineInbox.ageOf(message, engine).toMillis();
        Match repliedTo = entries.stream()
                .filter(this::isRepliedTo)
                .map(this::match)
                .findFirst()
                .orElse(null);
        stopping = typed.isStop() ? Stopping.of(engine, message, sentAt, repliedTo) : Stopping.NOTHING;
        sighting = new Sighting(
                repliedTo,
                message.thread().isEmpty() ? 0 : cardsInThread(),
                typed.command().map(this::named).orElse(List.of()),
                deservesHint(),
                stopping.kind());
    }

    Sighting sighting() {
        return sighting;
    }

    /** Returns whether the message is about a card that is known, so that no send in flight can change its meaning. */
    boolean hasFoundCard() {
        return (sighting.repliedTo() != null && sighting.cardsInThread() <= 1)
                || sighting.named().stream()
                        .filter(Match::waits)
                        .flatMap(this::cardsOf)
                        .anyMatch(card -> card.id() != null);
    }

    /** Stops the runs that this search has found. */
    void stop() {
        stopping.runs().forEach(run -> run.stop(message.sender()));
    }

    /** Gives the message's decision to the run of a request that this search has found. */
    ClickResult decide(Match match) {
        ClickResult result = Objects.requireNonNull(openRuns.get(match.run()))
                .decide(
                        match.requestId(),
                        message.sender(),
                        typed.command().orElseThrow().decision(),
                        reasons.getOrDefault(match, typed.asReplyToCard().orElse("")),
                        new TypedIn(message.chatId(), timeToJudge(match)));
        // The run has not heard of this chat if its first card here is still on the way.
        return result.reason().equals(Optional.of(ClickResult.Reason.WRONG_CARD))
                ? ClickResult.refused(ClickResult.Reason.NOT_SHOWN_YET)
                : result;
    }

    /**
     * A run refuses a decision that was typed before it knew of the card, but it learns of a card after people see it. So
     * where a reply or the platform's own clock shows which came first, the run gets a time that says the same.
     */
    private Instant timeToJudge(Match match) {
        if (match.equals(sighting.repliedTo())) {
            return Instant.MAX;
        }
        return cardsOf(match)
                .flatMap(card -> card.place().sentAt().stream())
                .min(Instant::compareTo)
                .map(posted -> message.sentAt().isBefore(posted) ? Instant.MIN : Instant.MAX)
                .orElse(message.sentAt());
    }

    private List<Match> named(Command command) {
        Map<String, List<Entry>> byRun = new TreeMap<>();
        openRuns.keySet().forEach(run -> byRun.put(run, new ArrayList<>()));
        entries.forEach(entry ->
                byRun.computeIfAbsent(entry.run(), run -> new ArrayList<>()).add(entry));
        List<Reading> readings = command.readings();
        Map<Reading, Boolean> isStated = new HashMap<>();
        List<Match> named = new ArrayList<>();
        byRun.forEach((run, requests) -> {
            // The longest reading that fits a request is the only one that counts for its run.
            for (Reading reading : readings) {
                List<Match> fits = fitting(reading.id(), run, requests);
                if (!fits.isEmpty()) {
                    if (isStated.computeIfAbsent(reading, command::isStatedBy)) {
                        named.addAll(fits);
                        fits.forEach(match -> reasons.put(match, reading.reason()));
                    }
                    break;
                }
            }
        });
        return named;
    }

    /** An id that the run has seen is taken exactly. Any other stands for those that differ only in case or width. */
    private List<Match> fitting(String id, String run, List<Entry> requests) {
        List<Match> alike = requests.stream()
                .filter(entry -> entry.requestId().length() == id.length()
                        && fold(entry.requestId()).equals(fold(id)))
                .map(this::match)
                .toList();
        List<Match> exact =
                alike.stream().filter(match -> match.requestId().equals(id)).toList();
        ApprovalRun open = openRuns.get(run);
        if (exact.isEmpty() && open != null && open.stateOf(id).isPresent()) {
            return List.of(new Match(run, id, null, false, Long.MAX_VALUE, false));
        }
        return exact.isEmpty() ? alike : exact;
    }

    /** A messenger that does not say where its cards are may have put any number of them in the thread. */
    private int cardsInThread() {
        int known = (int) entries.stream().flatMap(this::cardsBesideMessage).count();
        return entries.stream().flatMap(this::cardsInChat).anyMatch(Card::mayBeInAnyThread) ? known + 2 : known;
    }

    private boolean deservesHint() {
        Optional<String> word = typed.command().flatMap(Command::loneWord);
        boolean isAttempt =
                typed.isVague() || typed.command().filter(Command::isAttempt).isPresent();
        return entries.stream()
                .filter(entry -> (typed.isVague() && message.addressesBot())
                        || (isAttempt && isRepliedTo(entry))
                        || word.filter(it -> Command.isSlipOf(it, entry.requestId()))
                                .isPresent())
                .filter(entry -> (isInThreadOfTask(entry) ? cardsInChat(entry) : cardsBesideMessage(entry))
                        .findAny()
                        .isPresent())
                .anyMatch(
                        entry -> entry.owner() != null && entry.owner().mayDecide(entry.requestId(), message.sender()));
    }

    private boolean isInThreadOfTask(Entry entry) {
        return entry.owner() != null
                && message.thread().filter(entry.owner()::isOpenedOn).isPresent();
    }

    private boolean isRepliedTo(Entry entry) {
        return typed.parent().isPresent()
                && cardsInChat(entry).anyMatch(card -> typed.parent().get().equals(card.id()));
    }

    /** Returns the cards in the message's thread, or outside any thread if the message is. */
    private Stream<Card> cardsBesideMessage(Entry entry) {
        return cardsInChat(entry)
                .filter(card -> card.place().thread().equals(message.thread())
                        || (card.id() != null && message.thread().equals(Optional.of(card.id()))));
    }

    private Stream<Card> cardsOf(Match match) {
        return entries.stream().filter(entry -> match(entry).equals(match)).flatMap(this::cardsInChat);
    }

    private Stream<Card> cardsInChat(Entry entry) {
        return entry.cards().stream().filter(card -> card.place().chat().equals(message.chatId()));
    }

    private Match match(Entry entry) {
        boolean waits = entry.owner() != null;
        return new Match(
                entry.run(),
                entry.requestId(),
                entry.outcome(),
                waits,
                waits ? 0 : sentAt - entry.endedAt(),
                entry.isQuestion());
    }
}
