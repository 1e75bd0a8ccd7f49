package io.github.approvalfsm.redis;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.Replicas;
import io.github.approvalfsm.redis.Message.Claim;
import io.github.approvalfsm.redis.Message.Handover;
import io.github.approvalfsm.redis.Message.Search;
import java.time.Duration;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a typed command to the one replica that has the request which it names. A command carries no ticket, and ids
 * may repeat, so every replica is asked before any decides. The same question finds out whether Feishu has delivered a
 * message to another replica before.
 */
final class CommandRouter implements Replicas {
    private static final Logger LOG = LoggerFactory.getLogger(CommandRouter.class);

    /** A request that waits is meant before one that has ended, and a later ending before an earlier one. */
    private static final Comparator<Claim> STRENGTH = Comparator.comparing(
            Claim::sighting,
            Comparator.<Sighting>comparingInt(it -> it.waiting().size()).thenComparingLong(Sighting::endedAt));

    /** The owner answers in the chat itself, so a late message misleads nobody. The permit only stops a replay. */
    private static final Duration PERMIT_LIFE = Duration.ofMinutes(1);

    private final Approvals approvals;
    private final Broker broker;
    private final Seal seal;
    private final Duration patience;
    private final String self;
    private final String everyone;
    private final Permits permits = new Permits(PERMIT_LIFE);
    private final Takers takers = new Takers();
    private final Map<String, Poll> polls = new ConcurrentHashMap<>();
    private volatile @Nullable Consumer<String> receiver;

    CommandRouter(Approvals approvals, Broker broker, Seal seal, Duration patience) {
        this.approvals = approvals;
        this.broker = broker;
        this.seal = seal;
        this.patience = patience;
        self = "messages:" + approvals.instanceId();
        everyone = "searches:" + seal.groupName();
        broker.listen(self, bytes -> seal.unwrap(self, bytes).ifPresent(this::receive));
        broker.listen(everyone, bytes -> seal.unwrap(everyone, bytes).ifPresent(this::receive));
    }

    @Override
    public void onMessage(Consumer<String> receiver) {
        this.receiver = receiver;
    }

    /** A replica keeps what it was handed, so no message is handed on twice. */
    @Override
    public CompletionStage<Route> route(String messageId, String chat, List<String> requestIds, String event) {
        if (takers.wasHandedHere(messageId)) {
            return CompletableFuture.completedStage(Route.HERE);
        }
        Search search = newSearch(messageId, chat, requestIds);
        return poll(search)
                .thenCompose(answers -> answers.claims().stream().anyMatch(Claim::isRepeat)
                        ? CompletableFuture.completedStage(Route.ELSEWHERE)
                        : settleByExactIds(search, answers, event));
    }

    /** An engine knows an ended id only exactly. So if a waiting id was typed another way, all are asked again. */
    private CompletionStage<Route> settleByExactIds(Search search, Poll.Result answers, String event) {
        Stream<String> waiting = answers.claims().stream()
                .flatMap(claim -> claim.sighting().waiting().stream())
                .map(Sighting.Waiting::id);
        List<String> ids =
                Stream.concat(search.requestIds().stream(), waiting).distinct().toList();
        if (!answers.isComplete() || search.requestIds().containsAll(ids)) {
            return settle(search, answers, event);
        }
        Search exact = newSearch(search.messageId(), search.chat(), ids);
        return poll(exact).thenCompose(again -> settle(exact, again, event));
    }

    private CompletionStage<Route> settle(Search search, Poll.Result answers, String event) {
        // This replica's own answer may be lost or a second old, so it looks again.
        Claim own =
                new Claim(search.callId(), self, "", false, Sighting.of(approvals, search.chat(), search.requestIds()));
        List<Claim> claims = Stream.concat(
                        Stream.of(own),
                        answers.claims().stream()
                                .filter(claim -> !claim.sender().equals(self)))
                .filter(claim -> claim.sighting().isKnown())
                .toList();
        if (Sighting.areAmbiguous(claims.stream().map(Claim::sighting).toList())) {
            return CompletableFuture.completedStage(Route.AMBIGUOUS);
        }
        if (!answers.isComplete() && !claims.isEmpty()) {
            LOG.warn("A typed command decides nothing, since Redis or a replica did not answer");
            return CompletableFuture.completedStage(Route.UNCHECKED);
        }
        Claim owner = claims.stream().max(STRENGTH).orElse(own);
        return owner.sender().equals(self)
                ? CompletableFuture.completedStage(Route.HERE)
                : handOver(owner, search.messageId(), event);
    }

    /** After a timeout the owner may still decide, so this replica must not say that the command was ignored. */
    private CompletionStage<Route> handOver(Claim owner, String messageId, String event) {
        if (owner.permit().isEmpty()) {
            LOG.warn("A typed command decides nothing, since {} has no inbox", owner.sender());
            return CompletableFuture.completedStage(Route.UNCHECKED);
        }
        return send(owner.sender(), new Handover(owner.callId(), owner.permit(), messageId, event))
                .thenApply(receivers -> Route.ELSEWHERE)
                .exceptionally(failure -> {
                    LOG.warn("A typed command did not reach {}: {}", owner.sender(), failure.toString());
                    return Route.UNCHECKED;
                })
                .toCompletableFuture()
                .completeOnTimeout(Route.ELSEWHERE, patience.toNanos(), TimeUnit.NANOSECONDS);
    }

    private Search newSearch(String messageId, String chat, List<String> requestIds) {
        return new Search(UUID.randomUUID().toString(), self, messageId, chat, requestIds);
    }

    private CompletionStage<Poll.Result> poll(Search search) {
        Poll poll = new Poll();
        polls.put(search.callId(), poll);
        send(everyone, search).thenAccept(poll::expect).exceptionally(failure -> {
            LOG.warn("The other replicas were not asked about a message: {}", failure.toString());
            poll.giveUp();
            return null;
        });
        return poll.within(patience).whenComplete((answers, failure) -> polls.remove(search.callId()));
    }

    private CompletionStage<Long> send(String address, Message message) {
        return broker.send(address, seal.wrap(address, message));
    }

    private void receive(Message message) {
        Consumer<String> current = receiver;
        if (message instanceof Search search) {
            Sighting sighting = Sighting.of(approvals, search.chat(), search.requestIds());
            boolean claims = current != null && !search.sender().equals(self) && sighting.isKnown();
            boolean isRepeat = takers.isRepeat(search.messageId(), search.callId());
            send(search.sender(), new Claim(search.callId(), self, claims ? permits.issue() : "", isRepeat, sighting));
        } else if (message instanceof Claim claim) {
            Optional.ofNullable(polls.get(claim.callId())).ifPresent(poll -> poll.add(claim));
        } else if (message instanceof Handover handover && current != null && permits.redeem(handover.permit())) {
            takers.handedHere(handover.messageId());
            current.accept(handover.event());
        }
    }
}
