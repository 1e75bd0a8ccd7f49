package io.github.approvalfsm.check.feishu;

import com.lark.oapi.core.utils.Jsons;
import com.lark.oapi.event.EventDispatcher;
import com.lark.oapi.service.im.ImService;
import com.lark.oapi.service.im.v1.model.P2MessageReceiveV1;
import com.lark.oapi.ws.Client;
import com.lark.oapi.ws.exception.ClientException;
import io.github.approvalfsm.check.Environment;
import io.github.approvalfsm.check.Webhook;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.feishu.FeishuSdkBridge;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import java.io.IOException;
import java.net.URI;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;

/** The app that the environment names, and the two ways in which Feishu can reach it. */
record FeishuApp(Environment environment) {
    /** An open way for clicks and messages to arrive. */
    record Connection(String description, Runnable stop) implements AutoCloseable {
        @Override
        public void close() {
            stop.run();
        }
    }

    String id() {
        return environment.required("FEISHU_APP_ID");
    }

    URI baseUrl() {
        return environment.optional("FEISHU_BASE_URL").map(URI::create).orElse(FeishuMessenger.FEISHU);
    }

    FeishuMessenger.Builder messenger() {
        return FeishuMessenger.builder(id(), secret()).baseUrl(baseUrl());
    }

    /** Serves a webhook if a Verification Token is set, and otherwise opens a long connection. */
    Connection connect(Function<Click, ClickResult> clicks, Consumer<String> events) throws IOException {
        Optional<String> token = environment.optional("FEISHU_VERIFICATION_TOKEN");
        return token.isPresent() ? webhook(token.get(), clicks, events) : longConnection(dispatcher(clicks, events));
    }

    static EventDispatcher dispatcher(Function<Click, ClickResult> clicks, Consumer<String> events) {
        return EventDispatcher.newBuilder("", "")
                .onP2CardActionTrigger(FeishuSdkBridge.of(clicks))
                .onP2MessageReceiveV1(new ImService.P2MessageReceiveV1Handler() {
                    @Override
                    public void handle(P2MessageReceiveV1 event) {
                        events.accept(Jsons.DEFAULT.toJson(event));
                    }
                })
                .build();
    }

    private String secret() {
        return environment.required("FEISHU_APP_SECRET");
    }

    private Connection webhook(String token, Function<Click, ClickResult> clicks, Consumer<String> events)
            throws IOException {
        FeishuCallbacks.Builder builder = FeishuCallbacks.builder(clicks).verificationToken(token);
        environment.optional("FEISHU_ENCRYPT_KEY").ifPresent(builder::encryptKey);
        FeishuCallbacks callbacks = builder.build();
        Webhook webhook =
                new Webhook(environment.port(), "/feishu", FeishuCallbacks.MAX_BODY_BYTES, (headers, body) -> {
                    FeishuCallbacks.Response response = callbacks.handle(headers, body);
                    response.unhandled().ifPresent(events);
                    return new Webhook.Response(response.status(), response.body());
                });
        return new Connection(webhook.address(), webhook::close);
    }

    private Connection longConnection(EventDispatcher dispatcher) {
        try {
            new Client.Builder(id(), secret())
                    .domain(baseUrl().toString().replaceFirst("/$", ""))
                    .eventHandler(dispatcher)
                    .build()
                    .start();
        } catch (ClientException refused) {
            throw new IllegalArgumentException(
                    "Feishu refused the long connection (" + refused
                            + "); for a webhook, set FEISHU_VERIFICATION_TOKEN",
                    refused);
        }
        return new Connection("the long connection", () -> {}); // The SDK has no way to close it.
    }
}
