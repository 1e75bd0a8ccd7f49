package io.github.approvalfsm.springboot;

import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.util.Optional;
import java.util.function.Consumer;

/**
 * Takes clicks and typed commands to their engine. The defaults are those of a bot without replicas. It keeps the optional
 * Redis classes out of the beans that every application has.
 */
interface Routing {
    ClickResult click(Click click);

    /** Returns whether another replica has the message: it names a request there, or came there first. It may block. */
    default boolean forward(FeishuMessage message) {
        return false;
    }

    /** Sets what takes the message events that other replicas forward. */
    default void onMessage(Consumer<String> receiver) {}

    /** Returns whether Redis answers; empty if nothing is forwarded. */
    default Optional<Boolean> isRedisConnected() {
        return Optional.empty();
    }
}
