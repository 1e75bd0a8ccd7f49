package io.github.approvalfsm.springboot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Map;
import org.springframework.beans.factory.DisposableBean;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.core.io.buffer.DataBuffer;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.MediaType;
import org.springframework.web.reactive.function.BodyExtractors;
import org.springframework.web.reactive.function.server.RouterFunction;
import org.springframework.web.reactive.function.server.RouterFunctions;
import org.springframework.web.reactive.function.server.ServerRequest;
import org.springframework.web.reactive.function.server.ServerResponse;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Scheduler;
import reactor.core.scheduler.Schedulers;

/** Serves the webhook in Spring WebFlux. */
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.REACTIVE)
final class ReactiveEndpoint implements DisposableBean {
    /**
     * A forwarded click blocks, so it must leave the event loop. Reactor's shared pool will not do: streaming agents wait
     * on it for the very clicks that would queue behind them.
     */
    private final Scheduler threads = Schedulers.newBoundedElastic(200, 1_000, "approval-fsm-webhook", 60, true);

    @Bean(Webhook.ROUTE_BEAN)
    RouterFunction<ServerResponse> route(ObjectProvider<Webhook> provider) {
        Webhook webhook = provider.getIfAvailable();
        if (webhook == null) {
            return request -> Mono.empty();
        }
        return RouterFunctions.route()
                .POST(webhook.path(), request -> answer(webhook, request))
                .build();
    }

    @Override
    public void destroy() {
        threads.dispose();
    }

    private Mono<ServerResponse> answer(Webhook webhook, ServerRequest request) {
        Map<String, String> headers = request.headers().asHttpHeaders().toSingleValueMap();
        return DataBufferUtils.join(DataBufferUtils.takeUntilByteCount(
                        request.body(BodyExtractors.toDataBuffers()), Webhook.BYTES_TO_READ))
                .map(ReactiveEndpoint::drain)
                .defaultIfEmpty(new byte[0])
                .publishOn(threads)
                .map(body -> webhook.handle(headers, body))
                .flatMap(answer -> ServerResponse.status(answer.status())
                        .contentType(MediaType.APPLICATION_JSON)
                        .bodyValue(answer.body().getBytes(UTF_8)));
    }

    private static byte[] drain(DataBuffer buffer) {
        byte[] bytes = new byte[buffer.readableByteCount()];
        buffer.read(bytes);
        DataBufferUtils.release(buffer);
        return bytes;
    }
}
