package io.github.approvalfsm.redis;

import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.binding.RecentMap;
import io.github.approvalfsm.redis.Message.Acted;
import io.github.approvalfsm.redis.Message.Command;
import io.github.approvalfsm.redis.Message.Present;
import io.github.approvalfsm.redis.Message.Reply;
import io.github.approvalfsm.redis.Message.RollCall;
import io.github.approvalfsm.redis.Message.Typed;
import io.github.approvalfsm.spi.LeftCard;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Carries a typed command to the other replicas, and finds out whether a message has reached one of them before. */
final class CommandRouter implements Replicas {
    private static final Logger LOG = LoggerFactory.getLogger(CommandRouter.class);

    private final Approvals approvals;
    private final Broker broker;
    private final Seal seal;
    private final Duration patience;
    private final String self;
    private final String everyone;
    private final Permits permits;
    private final Map<String, Poll> polls = new ConcurrentHashMap<>();

    /** The first roll call for each key. Redis gives every replica the calls in one order, so all agree on it. */
    private final RecentMap<String, String> firstCalls = new RecentMap<>();

    private volatile @Nullable Member inbox;

    CommandRouter(Approvals approvals, Broker broker, Seal seal, Duration patience) {
        this.approvals = approvals;
        this.broker = broker;
        this.seal = seal;
        this.patience = patience;
        // A permit outlasts the roll call and the wait for the command's reply, and no more.
        permits = new Permits(patience.multipliedBy(2));
        self = addressOf(approvals.instanceId());
        everyone = "searches:" + seal.groupName();
        // A replica that takes no messages itself still has requests that a typed code may mean.
        approvals.inbox(Wording.standard(), message -> {}, Runnable::run).amongReplicas(this);
        broker.listen(self, bytes -> seal.unwrap(self, bytes).ifPresent(this::receive));
        broker.listen(everyone, bytes -> seal.unwrap(everyone, bytes).ifPresent(this::receive));
    }

    @Override
    public void join(Member inbox) {
        this.inbox = inbox;
    }

    @Override
    public CompletionStage<Boolean> isFirst(String key) {
        return callRoll(key).thenApply(roll -> roll.of(Present.class).noneMatch(Present::isRepeat));
    }

    /** A command goes only to replicas that have just given a permit, so one that wakes later does not act on it. */
    @Override
    public CompletionStage<Responses> ask(ChatMessage message, Reach reach) {
        return callRoll(null).thenCompose(roll -> {
            List<Present> others = roll.of(Present.class)
                    .filter(replica -> !replica.sender().equals(self))
                    .toList();
            return poll((callId, poll) -> {
                        poll.expect(others.size());
                        others.forEach(replica -> send(
                                replica.sender(),
                                new Command(callId, self, replica.permit(), Typed.of(message), reach)));
                    })
                    .thenApply(acted -> responsesIn(acted, roll.isComplete() && acted.isComplete()));
        });
    }

    private static Responses responsesIn(Poll.Result acted, boolean isComplete) {
        if (!isComplete) {
            LOG.warn("A typed command may have missed its run, since Redis or a replica did not respond");
        }
        return new Responses(acted.of(Acted.class).map(Acted::toResponse).toList(), isComplete);
    }

    /** An engine counts as dead only if every replica has responded and it was none of them. */
    CompletableFuture<LeftCard.Result> endLeftCard(LeftCard card) {
        return callRoll(null).thenCompose(roll -> {
            if (roll.replies().stream().map(Reply::sender).anyMatch(addressOf(card.instance())::equals)) {
                return CompletableFuture.completedFuture(LeftCard.Result.LIVE);
            }
            if (!roll.isComplete()) {
                LOG.warn("A left card was not ended, since Redis or a replica did not respond");
                return CompletableFuture.completedFuture(LeftCard.Result.FAILED);
            }
            return approvals.endLeftCard(card);
        });
    }

    private static String addressOf(String instance) {
        return "messages:" + instance;
    }

    private CompletableFuture<Poll.Result> callRoll(@Nullable String key) {
        return poll((callId, poll) -> send(everyone, new RollCall(callId, self, key))
                .thenAccept(poll::expect)
                .exceptionally(failure -> {
                    LOG.warn("The other replicas were not asked about a message: {}", failure.toString());
                    poll.giveUp();
                    return null;
                }));
    }

    /** {@code asking} sends a question under the call's id, and tells the poll how many replies to expect. */
    private CompletableFuture<Poll.Result> poll(BiConsumer<String, Poll> asking) {
        String callId = UUID.randomUUID().toString();
        Poll poll = new Poll();
        polls.put(callId, poll);
        asking.accept(callId, poll);
        return poll.within(patience).whenComplete((result, failure) -> polls.remove(callId));
    }

    private CompletionStage<Long> send(String address, Message message) {
        return broker.send(address, seal.wrap(address, message));
    }

    private void receive(Message message) {
        if (message instanceof RollCall call) {
            send(call.sender(), replyTo(call));
        } else if (message instanceof Reply reply) {
            Optional.ofNullable(polls.get(reply.callId())).ifPresent(poll -> poll.add(reply));
        } else if (message instanceof Command command && permits.redeem(command.permit())) {
            Objects.requireNonNull(inbox)
                    .act(command.message().toMessage(), command.reach())
                    .thenAccept(response -> send(command.sender(), Acted.of(command.callId(), self, response)));
        }
    }

    private Present replyTo(RollCall call) {
        String key = call.key();
        if (key == null) {
            return new Present(call.callId(), self, permits.issue(), false);
        }
        firstCalls.putIfAbsent(key, call.callId());
        return new Present(call.callId(), self, "", !firstCalls.get(key).equals(Optional.of(call.callId())));
    }
}
