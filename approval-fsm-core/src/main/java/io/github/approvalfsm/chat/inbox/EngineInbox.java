package io.github.approvalfsm.chat.inbox;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.chat.Inbox;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.Replicas.Claim;
import io.github.approvalfsm.chat.Replicas.Match;
import io.github.approvalfsm.chat.Replicas.Sighting;
import io.github.approvalfsm.chat.Replicas.Stops;
import io.github.approvalfsm.chat.Replicas.Survey;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.chat.binding.ThrottledLog;
import io.github.approvalfsm.engine.Engine;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.RunStoppedException;
import io.github.approvalfsm.spi.Failures;
import io.github.approvalfsm.spi.RecentMap;
import io.github.approvalfsm.spi.Scheduler;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.Executor;
import java.util.concurrent.Executors;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes each message through the same stages. It drops a copy, waits for a card that the message may be about, consults
 * the other replicas, and then acts on the message's {@link Meaning} when its turn in the chat comes.
 */
public final class EngineInbox<M extends ChatMessage> implements Inbox<M> {
    static final Logger LOG = LoggerFactory.getLogger(Inbox.class);

    private static final Duration OLDEST_TASK = Duration.ofMinutes(30);
    private static final Duration WAIT_FOR_CARD = Duration.ofSeconds(2);

    /** Shorter, because the replica that asks gives up after a second. */
    private static final Duration WAIT_FOR_CARD_WHEN_ASKED = Duration.ofMillis(500);

    /** A platform waits this long before it delivers a message again. Equal messages that come sooner are a burst. */
    private static final Duration SOONEST_COPY = Duration.ofSeconds(3);

    private static final Survey REPEAT = new Survey(true, true, List.of());
    private static final Survey ALONE = new Survey(false, true, List.of());

    private final ThrottledLog drops = new ThrottledLog(Inbox.class);
    private final RecentMap<String, Boolean> seen = new RecentMap<>();
    private final RecentMap<String, Boolean> fingerprints = new RecentMap<>();
    private final InOrder lines = new InOrder();
    private final Engine engine;
    private final Wording wording;
    private final Consumer<? super M> handler;
    private final Executor executor;
    private final @Nullable Replicas replicas;

    public EngineInbox(
            Engine engine,
            Wording wording,
            Consumer<? super M> handler,
            Executor executor,
            @Nullable Replicas replicas) {
        this.engine = engine;
        this.wording = Objects.requireNonNull(wording, "wording is null");
        this.handler = Objects.requireNonNull(handler, "handler is null");
        this.executor = Objects.requireNonNull(executor, "executor is null");
        this.replicas = replicas;
    }

    /** Returns an executor that never queues, since a handler may block for as long as an agent works. */
    public static Executor threadForEachMessage() {
        return Executors.newCachedThreadPool(task -> {
            Thread thread = new Thread(null, task, "approval-fsm-inbox", 0, false);
            thread.setDaemon(true);
            return thread;
        });
    }

    @Override
    public Inbox<M> amongReplicas(Replicas replicas) {
        EngineInbox<M> inbox = new EngineInbox<>(
                engine, wording, handler, executor, Objects.requireNonNull(replicas, "replicas is null"));
        replicas.join(inbox.new AsMember());
        return inbox;
    }

    @Override
    public void accept(M message) {
        if (seen.putIfAbsent(Objects.requireNonNull(message, "message is null").id(), true)) {
            Typed typed = Typed.of(message);
            lines.add(
                    message.chatId(),
                    () -> cardsLanded(typed, WAIT_FOR_CARD)
                            .thenCombine(
                                    survey(typed),
                                    (landed, others) -> () -> act(typed, others, () -> passOn(message))));
        }
    }

    @Override
    public CompletableFuture<Boolean> reply(ChatMessage message, String text) {
        return engine.reply(
                Objects.requireNonNull(message, "message is null").chatId(), message.id(), Limits.checkReply(text));
    }

    @Override
    public CompletableFuture<Boolean> reply(ChatMessage message, Phrase phrase) {
        return reply(message, wording.text(phrase).joined("\n"));
    }

    /** People see a card before its send has returned, so a message that finds no card waits for those on their way. */
    private CompletableFuture<Void> cardsLanded(Typed typed, Duration limit) {
        // A card that was sent to a person lands in a chat whose id is not known before.
        List<String> addresses = new ArrayList<>(typed.message().sender().ids());
        addresses.add(typed.message().chatId());
        boolean mayMeanCard = typed.isStop() ? typed.parent().isPresent() : typed.mayBeDecision();
        List<CompletableFuture<Void>> sends = mayMeanCard ? engine.ledger().sendsTo(addresses) : List.of();
        if (sends.isEmpty() || new Search(engine, typed).hasFoundCard()) {
            return CompletableFuture.completedFuture(null);
        }
        CompletableFuture<Void> landed = CompletableFuture.allOf(sends.toArray(CompletableFuture<?>[]::new));
        Scheduler.Timer timer =
                engine.threads().scheduler().schedule(limit, Scheduler.Purpose.PAUSE, () -> landed.complete(null));
        return landed.thenRunAsync(timer::cancel, engine.threads());
    }

    /** Feishu may deliver a message again under a new id, so a late one is also known by its fingerprint. */
    private CompletableFuture<Survey> survey(Typed typed) {
        ChatMessage message = typed.message();
        String fingerprint = typed.fingerprint();
        boolean isLate = ageOf(message, engine).compareTo(SOONEST_COPY) > 0;
        boolean isNewHere = fingerprints.putIfAbsent(fingerprint, true);
        return survey(message.id(), typed.mayBeDecision() ? Optional.of(message) : Optional.empty())
                .thenCompose(byId -> {
                    // Only the delivery that came first by its id goes on, or two could each give way to the other.
                    if (byId.isRepeat() || (isLate && !isNewHere)) {
                        return CompletableFuture.completedFuture(REPEAT);
                    }
                    CompletableFuture<Survey> alike = survey(fingerprint, Optional.empty());
                    return isLate
                            ? alike.thenApply(found -> found.isRepeat() ? REPEAT : byId)
                            : CompletableFuture.completedFuture(byId);
                });
    }

    private CompletableFuture<Survey> survey(String key, Optional<ChatMessage> decision) {
        Replicas others = replicas;
        if (others == null) {
            return CompletableFuture.completedFuture(ALONE);
        }
        return CompletableFuture.completedFuture(decision)
                .thenCompose(asked -> others.survey(key, asked))
                .exceptionally(failure -> {
                    LOG.error(
                            "The other replicas could not be asked about a message", Failures.withoutMessages(failure));
                    return new Survey(false, false, List.of());
                });
    }

    /** Makes or hands over the message's decision, if it has one, and returns what is left to do. */
    private Runnable act(Typed typed, Survey others, Runnable asTask) {
        if (others.isRepeat()) {
            return () -> {};
        }
        if (!typed.mayBeDecision()) {
            return asTask;
        }
        ChatMessage message = typed.message();
        Search here = new Search(engine, typed);
        List<Sighting> sightings = new ArrayList<>(List.of(here.sighting()));
        others.claims().forEach(claim -> sightings.add(claim.sighting()));
        Meaning meaning = Meaning.of(typed, sightings, others.isComplete());
        if (meaning instanceof Meaning.Stop stop) {
            return stop(message, stop.which(), here, others);
        }
        if (meaning instanceof Meaning.About about) {
            Match request = about.request();
            if (request.outcome() != null) {
                return tell(
                        message,
                        request.isQuestion()
                                ? wording.text(Phrase.QUESTION_CLOSED)
                                : Feedback.ended(request.outcome(), wording).text());
            }
            return others.claims().stream()
                    .filter(claim -> request.equals(claim.sighting().repliedTo())
                            || claim.sighting().named().contains(request))
                    .findFirst()
                    .map(owner -> handOver(message, owner, Phrase.ANSWER_UNCHECKED))
                    .orElseGet(() -> decide(typed, here, request));
        }
        return meaning instanceof Meaning.Refused refused ? tell(message, wording.text(refused.why())) : asTask;
    }

    /** Each replica that stops a run says so itself, so the chat never hears of a stop that did not happen. */
    private Runnable stop(ChatMessage message, Stops which, Search here, Survey others) {
        List<Runnable> rest = new ArrayList<>();
        if (here.sighting().stops() == which) {
            here.stop();
            rest.add(tell(message, wording.text(Phrase.ANSWER_STOPPED)));
        }
        others.claims().stream()
                .filter(claim -> claim.sighting().stops() == which)
                .forEach(owner -> rest.add(handOver(message, owner, Phrase.ANSWER_STOP_UNCHECKED)));
        if (which == Stops.OWN_RUNS && !others.isComplete()) {
            rest.add(tell(message, wording.text(Phrase.ANSWER_STOP_UNCHECKED)));
        }
        return () -> rest.forEach(Runnable::run);
    }

    private Runnable decide(Typed typed, Search here, Match request) {
        ClickResult result = here.decide(request);
        if (request.isQuestion()) {
            return tell(typed.message(), wording.text(Phrase.QUESTION_NOT_TYPED));
        }
        return tell(
                typed.message(),
                Feedback.of(result, typed.command().orElseThrow().decision(), wording)
                        .text());
    }

    private Runnable handOver(ChatMessage message, Claim owner, Phrase ifLost) {
        CompletionStage<?> handed = owner.handOver().get();
        return () -> handed.exceptionally(failure -> {
            tell(message, wording.text(ifLost)).run();
            return null;
        });
    }

    @SuppressWarnings("FutureReturnValueIgnored") // The engine logs a reply that fails.
    private Runnable tell(ChatMessage message, Words words) {
        return () -> reply(message, words.joined("\n"));
    }

    private void passOn(M message) {
        if (message.sender().isOutsider()) {
            drops.warn("A message from a person of another organisation was not passed to the bot's code");
        } else if (ageOf(message, engine).compareTo(OLDEST_TASK) > 0) {
            drops.warn("A message that was over 30 minutes old was not passed to the bot's code. If that happens to"
                    + " every message, check this server's clock");
        } else {
            executor.execute(() -> handle(message));
        }
    }

    private void handle(M message) {
        try {
            handler.accept(message);
        } catch (Throwable e) {
            if (!engine.isOpen()) {
                LOG.info(
                        "The handler of a message ended with {} during shutdown",
                        e.getClass().getName());
            } else if (!RunStoppedException.caused(e)) {
                LOG.error("The handler of a message threw", Failures.withoutMessages(e));
            }
        }
    }

    /** A message from the future, by a clock that is ahead, counts as new. */
    static Duration ageOf(ChatMessage message, Engine engine) {
        Instant now = engine.threads().scheduler().now();
        Instant sentAt = message.sentAt().isBefore(Instant.EPOCH) ? Instant.EPOCH : message.sentAt();
        return sentAt.isAfter(now) ? Duration.ZERO : Duration.between(sentAt, now);
    }

    private final class AsMember implements Replicas.Member {
        @Override
        public CompletionStage<Sighting> look(ChatMessage message) {
            Typed typed = Typed.of(message);
            return cardsLanded(typed, WAIT_FOR_CARD_WHEN_ASKED)
                    .thenApply(landed -> new Search(engine, typed).sighting());
        }

        /** The other replica has checked that no other request fits, and has kept the chat's order. */
        @Override
        public void take(ChatMessage message) {
            Typed typed = Typed.of(message);
            Phrase ifGone = typed.isStop() ? Phrase.ANSWER_STOPPED : Phrase.ANSWER_UNKNOWN_REQUEST;
            Supplier<Runnable> step = () -> act(typed, ALONE, tell(message, wording.text(ifGone)));
            lines.add(message.chatId(), () -> CompletableFuture.completedFuture(step));
        }
    }
}
