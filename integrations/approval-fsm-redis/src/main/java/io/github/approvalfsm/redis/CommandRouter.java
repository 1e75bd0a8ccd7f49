package io.github.approvalfsm.redis;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.redis.Message.Finding;
import io.github.approvalfsm.redis.Message.Handover;
import io.github.approvalfsm.redis.Message.Search;
import io.github.approvalfsm.redis.Message.Typed;
import io.github.approvalfsm.spi.LeftCard;
import io.github.approvalfsm.spi.RecentMap;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Carries an inbox's questions to every replica, and a typed decision to the one that has its request. The same question
 * finds out whether the platform has delivered a message to another replica before.
 */
final class CommandRouter implements Replicas {
    private static final Logger LOG = LoggerFactory.getLogger(CommandRouter.class);

    /** The owner replies in the chat itself, so a late message misleads nobody. The permit only stops a replay. */
    private static final Duration PERMIT_LIFE = Duration.ofMinutes(1);

    private final Approvals approvals;
    private final Broker broker;
    private final Seal seal;
    private final Duration patience;
    private final String self;
    private final String everyone;
    private final Permits permits = new Permits(PERMIT_LIFE);
    private final Map<String, Poll> polls = new ConcurrentHashMap<>();

    /** The first search for each message. Redis gives every replica the searches in one order, so all agree on it. */
    private final RecentMap<String, String> firstSearches = new RecentMap<>();

    private volatile @Nullable Member inbox;

    CommandRouter(Approvals approvals, Broker broker, Seal seal, Duration patience) {
        this.approvals = approvals;
        this.broker = broker;
        this.seal = seal;
        this.patience = patience;
        self = addressOf(approvals.instanceId());
        everyone = "searches:" + seal.groupName();
        // A replica that takes no messages itself still has requests that a typed id may mean.
        approvals.inbox(Wording.standard(), message -> {}, Runnable::run).amongReplicas(this);
        broker.listen(self, bytes -> seal.unwrap(self, bytes).ifPresent(this::receive));
        broker.listen(everyone, bytes -> seal.unwrap(everyone, bytes).ifPresent(this::receive));
    }

    @Override
    public void join(Member inbox) {
        this.inbox = inbox;
    }

    @Override
    public CompletionStage<Survey> survey(String messageId, Optional<ChatMessage> decision) {
        Search search = new Search(
                UUID.randomUUID().toString(),
                self,
                messageId,
                decision.map(Typed::of).orElse(null));
        return poll(search).thenApply(result -> surveyOf(search, result));
    }

    /** An engine counts as dead only if every replica has responded and it was none of them. */
    CompletableFuture<LeftCard.Result> endLeftCard(LeftCard card) {
        String callId = UUID.randomUUID().toString();
        return poll(new Search(callId, self, callId, null))
                .toCompletableFuture()
                .thenCompose(result -> {
                    if (result.findings().stream().map(Finding::sender).anyMatch(addressOf(card.instance())::equals)) {
                        return CompletableFuture.completedFuture(LeftCard.Result.LIVE);
                    }
                    if (!result.isComplete()) {
                        LOG.warn("A left card was not ended, since Redis or a replica did not respond");
                        return CompletableFuture.completedFuture(LeftCard.Result.FAILED);
                    }
                    return approvals.endLeftCard(card);
                });
    }

    private static String addressOf(String instance) {
        return "messages:" + instance;
    }

    private CompletionStage<Poll.Result> poll(Search search) {
        Poll poll = new Poll();
        polls.put(search.callId(), poll);
        send(everyone, search).thenAccept(poll::expect).exceptionally(failure -> {
            LOG.warn("The other replicas were not asked about a message: {}", failure.toString());
            poll.giveUp();
            return null;
        });
        return poll.within(patience).whenComplete((result, failure) -> polls.remove(search.callId()));
    }

    private Survey surveyOf(Search search, Poll.Result result) {
        Typed typed = search.decision();
        if (typed != null && !result.isComplete()) {
            LOG.warn("A typed id cannot be checked, since Redis or a replica did not respond");
        }
        List<Claim> claims = new ArrayList<>();
        for (Finding finding : result.findings()) {
            if (typed != null && finding.sighting() != null) {
                claims.add(new Claim(finding.sighting(), () -> handOver(finding, typed)));
            }
        }
        return new Survey(result.findings().stream().anyMatch(Finding::isRepeat), result.isComplete(), claims);
    }

    /** After a timeout the owner may still decide, so that is no failure: nobody may say that the message was ignored. */
    private CompletionStage<?> handOver(Finding owner, Typed typed) {
        return send(owner.sender(), new Handover(owner.callId(), owner.permit(), typed))
                .toCompletableFuture()
                .copy()
                .completeOnTimeout(0L, patience.toNanos(), TimeUnit.NANOSECONDS)
                .whenComplete((receivers, failure) -> {
                    if (failure != null) {
                        LOG.warn("A typed decision did not reach {}: {}", owner.sender(), failure.toString());
                    }
                });
    }

    private CompletionStage<Long> send(String address, Message message) {
        return broker.send(address, seal.wrap(address, message));
    }

    private void receive(Message message) {
        if (message instanceof Search search) {
            respondTo(search);
        } else if (message instanceof Finding finding) {
            Optional.ofNullable(polls.get(finding.callId())).ifPresent(poll -> poll.add(finding));
        } else if (message instanceof Handover handover && permits.redeem(handover.permit())) {
            Objects.requireNonNull(inbox).take(handover.decision().toMessage());
        }
    }

    private void respondTo(Search search) {
        firstSearches.putIfAbsent(search.messageId(), search.callId());
        boolean isRepeat = !firstSearches.get(search.messageId()).equals(Optional.of(search.callId()));
        Typed typed = search.decision();
        // The inbox that asks looks at its own engine itself.
        CompletionStage<Finding> finding = typed == null || search.sender().equals(self)
                ? CompletableFuture.completedStage(new Finding(search.callId(), self, "", isRepeat, null))
                : Objects.requireNonNull(inbox)
                        .look(typed.toMessage())
                        .thenApply(sighting -> new Finding(search.callId(), self, permits.issue(), isRepeat, sighting));
        finding.thenAccept(found -> send(search.sender(), found));
    }
}
