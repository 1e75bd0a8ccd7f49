package io.github.approvalfsm.springboot;

import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.util.Optional;

/**
 * Takes clicks and typed commands to their engine. The defaults are those of a bot without replicas. It keeps the optional
 * Redis classes out of the beans that every application has.
 */
interface Routing {
    ClickResult click(Click click);

    default Optional<Replicas> replicas() {
        return Optional.empty();
    }

    /** Returns whether Redis answers; empty if nothing is forwarded. */
    default Optional<Boolean> isRedisConnected() {
        return Optional.empty();
    }
}
