package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletionStage;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * How an {@linkplain Inbox#amongReplicas inbox} reaches the other replicas of its bot. It only carries values; the inbox
 * has every rule. {@code RedisRouter} implements it. Any thread may call any method here, and none may block.
 */
public interface Replicas {
    /** Sets the inbox that responds for this replica, in place of any earlier one. */
    void join(Member inbox);

    /**
     * Tells the other replicas of a message. Later messages of its chat wait for the stage, so it must end within
     * seconds. If it fails, the survey counts as incomplete.
     *
     * @param messageId what each delivery of the message has in common: its id, or in a second call a digest of it
     * @param decision the message itself if it may be a decision or a stop,
     *     in which case each replica's {@link Member#look} is wanted
     */
    CompletionStage<Survey> survey(String messageId, Optional<ChatMessage> decision);

    /** What a replica's inbox does for the others. */
    interface Member {
        /** Gives, within half a second, what this replica's engine knows of the requests that a message may mean. */
        CompletionStage<Sighting> look(ChatMessage message);

        /** Takes a decision that another replica has found to be for this one, and replies to it. */
        void take(ChatMessage message);
    }

    /**
     * What the other replicas said of a message.
     *
     * @param isRepeat whether the platform has delivered it to a replica before
     * @param isComplete false if a replica may have been missed
     * @param claims one from each other replica that looked
     */
    record Survey(boolean isRepeat, boolean isComplete, List<Claim> claims) {}

    /**
     * One replica's response.
     *
     * @param handOver gives the message to that replica's {@link Member#take}; its stage fails only if it did not arrive
     */
    record Claim(Sighting sighting, Supplier<CompletionStage<?>> handOver) {}

    /**
     * What one engine knows of the requests that a message may mean. It is plain data, to be carried unchanged.
     *
     * @param repliedTo the request whose card the message replies to, or whose card starts the message's thread
     * @param cardsInThread how many cards the message's thread may hold, its first message included
     * @param named the request of each run whose id the message states a decision for
     * @param deservesHint whether it looks like an attempt at a request that waits there and that its sender may decide
     * @param stops what the message could stop there
     */
    record Sighting(
            @Nullable Match repliedTo, int cardsInThread, List<Match> named, boolean deservesHint, Stops stops) {}

    /** What a message could stop on one engine. */
    enum Stops {
        /** It is no "stop", or no open run fits it. */
        NOTHING,
        /** Runs that its sender has started. */
        OWN_RUNS,
        /** The run of the card that it replies to. */
        RUN_OF_CARD,
        /** It replies to the card of an open run that its sender may not stop. */
        FORBIDDEN
    }

    /**
     * A request that a message may mean.
     *
     * @param run its run's generation
     * @param outcome how it ended; null if it waits, or ended so long ago that only its open run remembers it
     * @param waits whether it has yet to end
     * @param millisSinceEnd how long before the message was sent it ended; negative if it ended afterwards
     * @param isQuestion whether it is a question, which no message can answer
     */
    record Match(
            String run,
            String requestId,
            Outcome.@Nullable Kind outcome,
            boolean waits,
            long millisSinceEnd,
            boolean isQuestion) {}
}
