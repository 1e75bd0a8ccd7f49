package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.feishu.EventSender;
import io.github.approvalfsm.testkit.feishu.FeishuApi;
import io.github.approvalfsm.testkit.feishu.MessageEndpoints;
import io.github.approvalfsm.testkit.feishu.PersonIds;
import io.github.approvalfsm.testkit.feishu.Tenant;
import io.github.approvalfsm.testkit.feishu.TenantSettings;
import io.github.approvalfsm.testkit.feishu.TokenIssuer;
import io.github.approvalfsm.testkit.feishu.Webhook;
import io.github.approvalfsm.testkit.platform.ApiServer;
import io.github.approvalfsm.testkit.platform.CallScript;
import io.github.approvalfsm.testkit.platform.Durations;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.PlatformThreads;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for the Feishu open platform: an HTTP server on 127.0.0.1 that issues tokens, takes messages and files,
 * refuses the cards that Feishu is documented to refuse, and clicks the buttons that it finds in them.
 *
 * <pre>{@code
 * try (FakeFeishu feishu = FakeFeishu.start()) {
 *     // Give the bot feishu.baseUrl(), appId(), appSecret() and verificationToken(), then:
 *     feishu.sendCallbacksTo(URI.create("http://127.0.0.1:8080/feishu"));
 *     FeishuCard card = feishu.chat("oc_team").awaitCard(FeishuCard::hasButtons);
 *     FeishuAnswer answer = card.click("ou_alice", "Allow");
 * }
 * }</pre>
 *
 * <p>It follows the platform's documentation and has never been compared with the platform itself. Where the
 * documentation names no code for a refusal, it uses 230001, or 230099 for a card. CardKit and the long connection are
 * absent. Chats and people exist as soon as they are named: {@code ou_alice}, {@code on_alice}, the user id {@code alice}
 * and {@code alice@example.com} are one person.
 *
 * <p>It runs on real threads, and any thread may call it. Unless the system property {@code sun.net.httpserver.nodelay}
 * is set, starting one sets it to true. The JDK reads it once, so if another {@code HttpServer} was created first, every
 * reply may take 40 ms longer.
 */
public final class FakeFeishu implements AutoCloseable {
    private final TenantSettings settings;
    private final PlatformThreads threads = new PlatformThreads("fake-feishu");
    private final Map<String, FeishuChat> chats = new ConcurrentHashMap<>();
    private final CallScript<FeishuCall> script;
    private final TokenIssuer tokens;
    private final Webhook webhook;
    private final Tenant tenant;
    private final ApiServer<FeishuCall> server;

    private FakeFeishu(TenantSettings settings) {
        this.settings = settings;
        script = new CallScript<>(settings.patience());
        tokens = new TokenIssuer(settings);
        webhook = new Webhook(settings, threads.workers());
        tenant = new Tenant(settings, new EventSender(settings, webhook), script, id -> chat(id).screen);
        server = ApiServer.start(
                "FakeFeishu", new FeishuApi(tokens, new MessageEndpoints(settings, tenant)), script, threads.workers());
    }

    /** Starts one with every default, on a free port. */
    public static FakeFeishu start() {
        return builder().start();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** {@code http://127.0.0.1:port}, with no trailing slash. */
    public URI baseUrl() {
        return server.baseUrl();
    }

    /** Differs for every instance, because the official SDK caches tokens by app id for the whole JVM. */
    public String appId() {
        return settings.appId();
    }

    public String appSecret() {
        return settings.appSecret();
    }

    public String verificationToken() {
        return settings.verificationToken();
    }

    /** Present after {@link Builder#encryptKey}. */
    public Optional<String> encryptKey() {
        return Optional.ofNullable(settings.encryptKey());
    }

    /** The group with this {@code oc_} id, or the bot's direct chat with this person. */
    public FeishuChat chat(String chatOrPersonId) {
        return chats.computeIfAbsent(
                Tenant.chatId(Objects.requireNonNull(chatOrPersonId, "chatOrPersonId")),
                id -> new FeishuChat(id, tenant, settings.patience(), threads.watchers()));
    }

    /**
     * Posts callbacks and events to this address from now on.
     *
     * @throws IllegalArgumentException unless it is an http address on 127.0.0.1, [::1] or localhost
     */
    public void sendCallbacksTo(URI address) {
        webhook.sendTo(address);
    }

    /** Hands callbacks and events to this handler from now on, on the thread that clicks and with no time limit. */
    public void sendCallbacksTo(Handler handler) {
        Objects.requireNonNull(handler, "handler");
        webhook.sendTo((headers, body) -> handler.handle(headers, body).answer);
    }

    /** Checks the callback address as the developer console does on saving it. The bot must echo the challenge. */
    public FeishuAnswer verifyUrl(String challenge) {
        return new FeishuAnswer(tenant.events().verifyUrl(challenge));
    }

    /** Answers the next call of this kind with the fault. Faults and holds queue up, and each serves one call. */
    public void failNext(FeishuCall call, FeishuFault fault) {
        script.failNext(call, Objects.requireNonNull(fault, "fault").reply);
    }

    /** Stalls the next call of this kind until the hold is closed. It then takes effect, even if its caller has left. */
    public Hold holdNext(FeishuCall call) {
        return new Hold(script.holdNext(call));
    }

    /** Makes every token issued so far invalid (99991663). */
    public void revokeTokens() {
        tokens.revokeAll();
    }

    /** How many calls of this kind have arrived, whatever their result. */
    public int calls(FeishuCall call) {
        return script.calls(call);
    }

    /** The last 100 calls that broke one of the platform's rules, each as kind, code and message. Scripted faults are left out. */
    public List<String> refusals() {
        return script.refusals();
    }

    /** Stops the server and drops the calls that are still held. */
    @Override
    public void close() {
        server.stop();
        threads.stop();
    }

    /** A bot's callback endpoint, without the web server. What it throws reaches the code that clicked. */
    @FunctionalInterface
    public interface Handler {
        FeishuAnswer handle(Map<String, String> headers, byte[] body);
    }

    /** The app's and the tenant's settings. */
    public static final class Builder {
        private @Nullable String encryptKey;
        private @Nullable Set<String> people;
        private Set<String> outsiders = Set.of();
        private boolean userIdScope;
        private boolean fileScope = true;
        private boolean dataAudit;
        private boolean rateLimits;
        private Duration clickLock = Duration.ZERO;
        private Duration callbackTimeout = Duration.ofSeconds(3);
        private Duration patience = Duration.ofSeconds(10);
        private InstantSource clock = InstantSource.system();

        private Builder() {}

        /** Encrypts and signs callbacks with this key. By default they are plain and unsigned. */
        public Builder encryptKey(String key) {
            if (key.isBlank()) {
                throw new IllegalArgumentException("encryptKey is blank");
            }
            encryptKey = key;
            return this;
        }

        /** Only these people exist: a message to anyone else, or one that names them, is refused. By default everyone does. */
        public Builder people(String... ids) {
            people = Set.copyOf(List.of(ids).stream().map(PersonIds::nameOf).toList());
            return this;
        }

        /** These people belong to another tenant, as guests in an external group do. By default nobody does. */
        public Builder outsiders(String... ids) {
            outsiders = Set.copyOf(List.of(ids).stream().map(PersonIds::nameOf).toList());
            return this;
        }

        /** Grants the scope that adds {@code user_id} to callbacks. By default they carry the open id and the union id. */
        public Builder userIdScope() {
            userIdScope = true;
            return this;
        }

        /** Takes away the scope {@code im:resource}, so that uploads are refused (99991672). By default the app has it. */
        public Builder withoutFileScope() {
            fileScope = false;
            return this;
        }

        /** Refuses content that shows an e-mail address or a Chinese mobile or hotline number (230028). Off by default. */
        public Builder dataAudit() {
            dataAudit = true;
            return this;
        }

        /**
         * Allows 50 calls a second and 1,000 a minute of each kind (99991400), and 5 a second to one chat or one card
         * (230020). Off by default.
         */
        public Builder rateLimits() {
            rateLimits = true;
            return this;
        }

        /** A card refuses patches while a click on it is being answered, and for this long afterwards. Zero by default. */
        public Builder clickLock(Duration afterAnswer) {
            clickLock = Durations.notNegative(afterAnswer, "clickLock");
            return this;
        }

        /** How long a callback over HTTP may take. 3 seconds by default, as on the platform. */
        public Builder callbackTimeout(Duration timeout) {
            callbackTimeout = Durations.notNegative(timeout, "callbackTimeout");
            return this;
        }

        /** How long an {@code await} method waits, in real time, before it fails. 10 seconds by default. */
        public Builder patience(Duration limit) {
            patience = Durations.notNegative(limit, "patience");
            return this;
        }

        /** The time by which tokens, uuids, cards, locks and rate limits age. The system's by default. */
        public Builder clock(InstantSource source) {
            clock = Objects.requireNonNull(source, "clock");
            return this;
        }

        public FakeFeishu start() {
            return new FakeFeishu(new TenantSettings(
                    PlatformJson.newId("cli_"),
                    PlatformJson.newId(""),
                    PlatformJson.newId(""),
                    encryptKey,
                    people,
                    outsiders,
                    userIdScope,
                    fileScope,
                    dataAudit,
                    rateLimits,
                    clickLock,
                    callbackTimeout,
                    patience,
                    clock));
        }
    }
}
