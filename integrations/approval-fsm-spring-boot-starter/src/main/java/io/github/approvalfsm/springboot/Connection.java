package io.github.approvalfsm.springboot;

import org.springframework.beans.factory.DisposableBean;
import org.springframework.context.SmartLifecycle;

/** A socket through which the platform sends clicks and messages, so that the bot needs no public address. */
interface Connection extends SmartLifecycle, DisposableBean {
    /** Returns true if the socket is known to be down. */
    default boolean isLost() {
        return false;
    }

    /** When start-up fails at its last step, Spring destroys the beans without stopping them. */
    @Override
    default void destroy() {
        stop();
    }
}
