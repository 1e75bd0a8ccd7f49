package io.github.approvalfsm.chat.inbox;

import static io.github.approvalfsm.chat.binding.Inputs.fold;

import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas.Match;
import io.github.approvalfsm.chat.Replicas.Sighting;
import io.github.approvalfsm.chat.Replicas.Stops;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** What a message means, given what each replica knows. The rules that choose a request are all here. */
sealed interface Meaning {
    /** How long after its request has ended a person may still type an id and mean that request. */
    Duration ID_STAYS_IN_USE = Duration.ofMinutes(10);

    /** It is about this request, which it decides unless that has ended. */
    record About(Match request) implements Meaning {}

    /** It stops the runs of each replica that has sighted this. */
    record Stop(Stops which) implements Meaning {}

    /** It decides nothing, and its sender is told why. */
    record Refused(Phrase why) implements Meaning {}

    /** It is for the bot's own code. */
    record Task() implements Meaning {}

    /** {@code isComplete} is false if a replica was not heard, which may have any request and any card. */
    static Meaning of(Typed typed, List<Sighting> sightings, boolean isComplete) {
        if (typed.isStop()) {
            return ofStop(typed, sightings, isComplete);
        }
        List<Match> named =
                sightings.stream().flatMap(it -> it.named().stream()).toList();
        Optional<Match> card = cardRepliedTo(sightings);
        Optional<Meaning> meaning = card.isPresent() ? ofReply(typed, card.get(), named) : ofId(named);
        // A reply outside a thread names its card for certain. Anything else rests on what no replica has.
        if (!isComplete && (card.isEmpty() || typed.message().thread().isPresent())) {
            boolean mayBeForUnheard =
                    typed.parent().isPresent() && typed.asReplyToCard().isPresent();
            if (meaning.isPresent() || mayBeForUnheard) {
                return new Refused(Phrase.ANSWER_UNCHECKED);
            }
        }
        return meaning.orElseGet(() ->
                sightings.stream().anyMatch(Sighting::deservesHint) ? new Refused(Phrase.ANSWER_HINT) : new Task());
    }

    /** In a thread every message names the first as its parent, so that tells nothing once there is a second card. */
    private static Optional<Match> cardRepliedTo(List<Sighting> sightings) {
        return sightings.stream().mapToInt(Sighting::cardsInThread).sum() > 1
                ? Optional.empty()
                : sightings.stream()
                        .flatMap(it -> Stream.ofNullable(it.repliedTo()))
                        .findFirst();
    }

    private static Meaning ofStop(Typed typed, List<Sighting> sightings, boolean isComplete) {
        List<Stops> sighted = sightings.stream().map(Sighting::stops).toList();
        boolean hasCard = cardRepliedTo(sightings).isPresent();
        boolean isCardCertain = hasCard && typed.message().thread().isEmpty();
        // What replies to an unknown message may be meant for a card on the replica that was not heard.
        boolean mayBeForUnheard = !isComplete
                && typed.parent().isPresent()
                && typed.message().thread().isEmpty();
        if (sighted.contains(Stops.OWN_RUNS) && !isCardCertain && !mayBeForUnheard) {
            return new Stop(Stops.OWN_RUNS);
        }
        if (!isComplete
                && !isCardCertain
                && (typed.message().addressesBot() || typed.parent().isPresent())) {
            return new Refused(Phrase.ANSWER_STOP_UNCHECKED);
        }
        if (hasCard && sighted.contains(Stops.RUN_OF_CARD)) {
            return new Stop(Stops.RUN_OF_CARD);
        }
        return hasCard && sighted.contains(Stops.FORBIDDEN) ? new Refused(Phrase.ANSWER_MAY_NOT_STOP) : new Task();
    }

    private static Optional<Meaning> ofReply(Typed typed, Match card, List<Match> named) {
        if (named.isEmpty()) {
            boolean isAboutCard = typed.asReplyToCard().isPresent() || (typed.isVague() && !card.waits());
            return isAboutCard ? Optional.of(new About(card)) : Optional.empty();
        }
        boolean namesOnlyItsCard = named.contains(card)
                && named.stream().allMatch(match -> fold(match.requestId()).equals(fold(card.requestId())));
        return Optional.of(namesOnlyItsCard ? new About(card) : new Refused(Phrase.ANSWER_OTHER_REQUEST));
    }

    private static Optional<Meaning> ofId(List<Match> named) {
        List<Match> inUse = named.stream()
                .filter(match -> match.waits() || match.millisSinceEnd() < ID_STAYS_IN_USE.toMillis())
                .toList();
        if (inUse.stream().anyMatch(Match::waits)) {
            return Optional.of(inUse.size() == 1 ? new About(inUse.get(0)) : new Refused(Phrase.ANSWER_AMBIGUOUS));
        }
        return named.stream()
                .min(Comparator.comparingLong(Match::millisSinceEnd))
                .map(About::new);
    }
}
