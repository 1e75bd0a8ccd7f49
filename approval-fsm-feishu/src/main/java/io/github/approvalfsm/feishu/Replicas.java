package io.github.approvalfsm.feishu;

import java.util.List;
import java.util.concurrent.CompletionStage;
import java.util.function.Consumer;

/**
 * How an {@linkplain FeishuInbox#amongReplicas inbox} reaches the other replicas of its bot. {@code RedisRouter}
 * implements it, and only the inbox calls it, from any thread. Neither method may block.
 */
public interface Replicas {
    /** What becomes of a message. */
    enum Route {
        /** No other replica has a better claim to it, so this one deals with it. */
        HERE,
        /** Another replica was handed it or has had it before, so this one drops it. */
        ELSEWHERE,
        /** Its id fits several runs, so it decides nothing. */
        AMBIGUOUS,
        /** It names a request, but a replica that may have the same id was not reached, so it decides nothing. */
        UNCHECKED
    }

    /**
     * Finds the replica that a message belongs to, and hands it over if that is another. The inbox calls it once for each
     * message, in order of arrival. Later messages wait for the stage, so it must end within seconds. If it fails, a
     * message with request ids counts as {@code UNCHECKED}, and any other stays here.
     *
     * @param messageId Feishu's id of the message, which is the same in each delivery
     * @param requestIds each id that the message would decide if a request had it, in any letter case or width; empty if
     *     it is no command
     * @param event what the other replica's {@linkplain #onMessage receiver} gets; there its route must be {@code HERE}
     */
    CompletionStage<Route> route(String messageId, String chat, List<String> requestIds, String event);

    /** Sets what takes the events that other replicas hand over. The receiver does not block. */
    void onMessage(Consumer<String> receiver);
}
