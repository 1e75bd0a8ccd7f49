package io.github.approvalfsm.springboot;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.util.Optional;
import org.springframework.beans.factory.ObjectProvider;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnWebApplication;
import org.springframework.context.annotation.Bean;
import org.springframework.http.MediaType;
import org.springframework.web.servlet.function.RouterFunction;
import org.springframework.web.servlet.function.RouterFunctions;
import org.springframework.web.servlet.function.ServerRequest;
import org.springframework.web.servlet.function.ServerResponse;

/** Serves the webhook in Spring MVC. */
@ConditionalOnWebApplication(type = ConditionalOnWebApplication.Type.SERVLET)
@ConditionalOnClass(RouterFunction.class)
final class ServletEndpoint {
    @Bean(Webhook.ROUTE_BEAN)
    RouterFunction<ServerResponse> route(ObjectProvider<Webhook> provider) {
        Webhook webhook = provider.getIfAvailable();
        if (webhook == null) {
            return request -> Optional.empty();
        }
        return RouterFunctions.route()
                .POST(webhook.path(), request -> answer(webhook, request))
                .build();
    }

    @Bean
    RawFormFilter approvalFsmRawFormFilter(ObjectProvider<Webhook> provider) {
        return new RawFormFilter(provider::getIfAvailable);
    }

    /** It reads and writes the bytes itself, so that the application's message converters play no part. */
    private static ServerResponse answer(Webhook webhook, ServerRequest request) throws IOException {
        byte[] body = RawFormFilter.bodyOf(request.servletRequest());
        Webhook.Response answer =
                webhook.handle(request.headers().asHttpHeaders().toSingleValueMap(), body);
        return ServerResponse.status(answer.status())
                .contentType(MediaType.APPLICATION_JSON)
                .build((servletRequest, response) -> {
                    response.getOutputStream().write(answer.body().getBytes(UTF_8));
                    return null;
                });
    }
}
