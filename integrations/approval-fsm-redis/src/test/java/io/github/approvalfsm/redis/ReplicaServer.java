package io.github.approvalfsm.redis;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.FeishuCallbacks;
import io.github.approvalfsm.feishu.FeishuInbox;
import io.github.approvalfsm.feishu.FeishuMessage;
import io.github.approvalfsm.feishu.FeishuMessenger;
import io.github.approvalfsm.model.ApprovalRequest;
import io.github.approvalfsm.model.Approvers;
import io.github.approvalfsm.model.Question;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Consumer;

/**
 * A replica as a process of its own. It prints its port and its instance id. For each chat that it then reads, it asks
 * there, and prints the chat and the outcome. It shuts down when its input ends.
 */
final class ReplicaServer {
    private ReplicaServer() {}

    public static void main(String[] args) throws IOException {
        Map<String, String> env = System.getenv();
        FeishuMessenger messenger = FeishuMessenger.builder(env.get("APP_ID"), env.get("APP_SECRET"))
                .baseUrl(URI.create(env.get("FEISHU_URL")))
                .build();
        URI redis = URI.create(env.get("REDIS_URL"));
        ExecutorService handlers = Executors.newCachedThreadPool();
        HttpServer server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        String sharedSecret = env.get("SHARED_SECRET");
        Approvals approvals = Approvals.builder(messenger).build();
        RedisRouter router = RedisRouter.start(approvals, redis, sharedSecret);
        FeishuCallbacks callbacks = FeishuCallbacks.builder(router::click)
                .verificationToken(env.get("TOKEN"))
                .encryptKey(env.get("ENCRYPT_KEY"))
                .build();
        Consumer<FeishuMessage> handler = message -> ask(approvals, message.chatId());
        FeishuInbox inbox = FeishuInbox.of(approvals, messenger, handler).amongReplicas(router);
        try (router;
                approvals) {
            server.createContext("/", exchange -> handle(callbacks, inbox, exchange));
            server.setExecutor(handlers);
            server.start();
            System.out.println(server.getAddress().getPort() + " " + approvals.instanceId());
            new BufferedReader(new InputStreamReader(System.in, UTF_8)).lines().forEach(chat -> ask(approvals, chat));
        } finally {
            server.stop(0);
            handlers.shutdown();
        }
    }

    private static void ask(Approvals approvals, String chat) {
        ApprovalRun run = approvals.open(chat, chat, Approvers.of("ou_alice"));
        if (chat.equals("oc_question")) {
            run.askQuestion(Question.builder("Where?")
                            .option("East")
                            .option("West")
                            .build())
                    .thenAccept(answer -> System.out.println(chat + " " + answer.choices()));
            return;
        }
        run.ask(ApprovalRequest.builder("bash")
                        .id("perm-1")
                        .target("rm -rf build")
                        .build())
                .thenAccept(outcome -> System.out.println(chat + " " + outcome.kind()));
    }

    private static void handle(FeishuCallbacks callbacks, FeishuInbox inbox, HttpExchange exchange) throws IOException {
        try (exchange) {
            Map<String, String> headers = new HashMap<>();
            exchange.getRequestHeaders().forEach((name, values) -> headers.put(name, values.get(0)));
            FeishuCallbacks.Response response =
                    callbacks.handle(headers, exchange.getRequestBody().readAllBytes());
            response.unhandled().ifPresent(inbox);
            exchange.sendResponseHeaders(response.status(), 0);
            exchange.getResponseBody().write(response.body().getBytes(UTF_8));
        }
    }
}
