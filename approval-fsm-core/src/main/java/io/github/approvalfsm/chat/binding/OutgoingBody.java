package io.github.approvalfsm.chat.binding;

import java.net.http.HttpRequest;
import java.nio.ByteBuffer;
import java.util.concurrent.Flow;
import java.util.concurrent.atomic.AtomicReference;

/**
 * A request's body, which knows whether it left. The client asks for a body only once it has a connection, and
 * without its body a call does nothing. So a call that fails before then surely had no effect.
 */
final class OutgoingBody implements HttpRequest.BodyPublisher {
    private enum State {
        WAITING,
        LEFT,
        WITHHELD
    }

    private final AtomicReference<State> state = new AtomicReference<>(State.WAITING);
    private final HttpRequest.BodyPublisher bytes;

    OutgoingBody(byte[] bytes) {
        this.bytes = HttpRequest.BodyPublishers.ofByteArray(bytes);
    }

    /** Makes sure that the body never leaves. Returns false if it is too late for that. */
    boolean withhold() {
        return settle(State.WITHHELD);
    }

    @Override
    public long contentLength() {
        return bytes.contentLength();
    }

    @Override
    public void subscribe(Flow.Subscriber<? super ByteBuffer> subscriber) {
        // The client fails a request whose body is shorter than its stated length.
        (settle(State.LEFT) ? bytes : HttpRequest.BodyPublishers.noBody()).subscribe(subscriber);
    }

    private boolean settle(State wanted) {
        state.compareAndSet(State.WAITING, wanted);
        return state.get() == wanted;
    }
}
