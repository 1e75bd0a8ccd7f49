package io.github.approvalfsm.redis;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.redis.Message.Claim;
import io.github.approvalfsm.redis.Message.Handover;
import io.github.approvalfsm.redis.Message.Search;
import java.text.Normalizer;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes a chat message to the replica that has the request which it names. A typed command carries no ticket, so every
 * replica is asked. Whether the message really is a command is for that replica to say. The same question
 * finds out whether Feishu has delivered the message to another replica before.
 */
final class CommandRouter {
    private static final Logger LOG = LoggerFactory.getLogger(CommandRouter.class);

    /** A command names its request at the start. */
    private static final int SEARCHED_LENGTH = 1_000;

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
    private final Map<String, BlockingQueue<Claim>> searches = new ConcurrentHashMap<>();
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

    void onMessage(Consumer<String> receiver) {
        this.receiver = receiver;
    }

    /** A replica keeps what it was handed, so no message is handed on twice. */
    boolean forward(String messageId, String chat, String text, String event) {
        if (takers.wasHandedHere(messageId)) {
            return false;
        }
        String start = text.substring(0, Math.min(text.length(), SEARCHED_LENGTH));
        try {
            List<Claim> answers = search(new Search(UUID.randomUUID().toString(), self, messageId, chat, start));
            if (answers.stream().anyMatch(Claim::isRepeat)) {
                return true;
            }
            List<Claim> claims =
                    answers.stream().filter(claim -> !claim.permit().isEmpty()).toList();
            if (claims.size() != 1 || hasRequestNamedIn(chat, start)) {
                return false;
            }
            handOver(claims.get(0), messageId, event);
            return true;
        } catch (ExecutionException | TimeoutException e) {
            LOG.warn("A message stays on this replica, since Redis did not take it: {}", e.toString());
            return false;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return false;
        }
    }

    /** After a timeout the owner may still decide, so this replica must not say that there is no such request. */
    private void handOver(Claim claim, String messageId, String event) throws ExecutionException, InterruptedException {
        try {
            send(claim.sender(), new Handover(claim.callId(), claim.permit(), messageId, event));
        } catch (TimeoutException e) {
            LOG.warn("Redis has not confirmed that a message reached {}", claim.sender());
        }
    }

    /** Waits until each subscriber has answered, this replica included, or until patience runs out. */
    private List<Claim> search(Search search) throws ExecutionException, TimeoutException, InterruptedException {
        BlockingQueue<Claim> answers = new LinkedBlockingQueue<>();
        searches.put(search.callId(), answers);
        try {
            long deadline = System.nanoTime() + patience.toNanos();
            long replicas = send(everyone, search);
            Map<String, Claim> bySender = new HashMap<>();
            while (bySender.size() < replicas) {
                Claim answer = answers.poll(deadline - System.nanoTime(), TimeUnit.NANOSECONDS);
                if (answer == null) {
                    break;
                }
                bySender.put(answer.sender(), answer);
            }
            return List.copyOf(bySender.values());
        } finally {
            searches.remove(search.callId());
        }
    }

    private long send(String address, Message message)
            throws ExecutionException, TimeoutException, InterruptedException {
        return broker.send(address, seal.wrap(address, message))
                .toCompletableFuture()
                .get(patience.toNanos(), TimeUnit.NANOSECONDS);
    }

    private void receive(Message message) {
        Consumer<String> current = receiver;
        if (message instanceof Search search) {
            boolean claims =
                    current != null && !search.sender().equals(self) && hasRequestNamedIn(search.chat(), search.text());
            boolean isRepeat = takers.isRepeat(search.messageId(), search.callId());
            Claim claim = new Claim(search.callId(), self, claims ? permits.issue() : "", isRepeat);
            broker.send(search.sender(), seal.wrap(search.sender(), claim));
        } else if (message instanceof Claim claim) {
            Optional.ofNullable(searches.get(claim.callId())).ifPresent(answers -> answers.add(claim));
        } else if (message instanceof Handover handover && current != null && permits.redeem(handover.permit())) {
            takers.handedHere(handover.messageId());
            current.accept(handover.event());
        }
    }

    private boolean hasRequestNamedIn(String chat, String text) {
        String folded = fold(text);
        return approvals.runsIn(chat).stream()
                .map(ApprovalRun::snapshot)
                .flatMap(CommandRouter::requestIds)
                .anyMatch(id -> holdsWhole(folded, fold(id)));
    }

    /** Neither perm-1 nor 12 is named by "approve perm-12". Chinese may touch an id, since it has no spaces. */
    private static boolean holdsWhole(String text, String id) {
        return text.contains(id)
                && Pattern.compile("(?<![\\w-])" + Pattern.quote(id) + "(?![\\w-])")
                        .matcher(text)
                        .find();
    }

    private static Stream<String> requestIds(RunSnapshot run) {
        return Stream.concat(
                Stream.concat(run.active().stream(), run.queued().stream()).map(RunSnapshot.Pending::id),
                run.recent().stream().map(Outcome::requestId));
    }

    private static String fold(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT);
    }
}
