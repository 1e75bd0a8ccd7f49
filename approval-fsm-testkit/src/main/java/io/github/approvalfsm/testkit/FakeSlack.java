package io.github.approvalfsm.testkit;

import io.github.approvalfsm.testkit.platform.ApiServer;
import io.github.approvalfsm.testkit.platform.BotResponse;
import io.github.approvalfsm.testkit.platform.CallScript;
import io.github.approvalfsm.testkit.platform.Durations;
import io.github.approvalfsm.testkit.platform.PlatformJson;
import io.github.approvalfsm.testkit.platform.PlatformThreads;
import io.github.approvalfsm.testkit.slack.Backstage;
import io.github.approvalfsm.testkit.slack.Deliveries;
import io.github.approvalfsm.testkit.slack.Payloads;
import io.github.approvalfsm.testkit.slack.SlackApi;
import io.github.approvalfsm.testkit.slack.Sockets;
import io.github.approvalfsm.testkit.slack.Workspace;
import io.github.approvalfsm.testkit.slack.WorkspaceSettings;
import java.net.URI;
import java.time.Duration;
import java.time.InstantSource;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;
import org.jspecify.annotations.Nullable;

/**
 * A stand-in for Slack: a Web API on 127.0.0.1 that takes messages and files, refuses the blocks that Slack is documented
 * to refuse, and clicks the buttons that it finds in them, over signed HTTP or Socket Mode.
 *
 * <pre>{@code
 * try (FakeSlack slack = FakeSlack.start()) {
 *     // Give the bot slack.baseUrl(), botToken() and signingSecret(), then:
 *     slack.sendCallbacksTo(URI.create("http://127.0.0.1:8080/slack/callback"));
 *     SlackCard card = slack.chat("CTEAM").awaitCard(SlackCard::hasButtons);
 *     card.click("UALICE", "Allow");
 * }
 * }</pre>
 *
 * <p>It follows the platform's documentation and has never been compared with the platform itself. It has no modals,
 * {@code response_url}, menus, images or attachments, and shows a file at once. Channels and people exist as soon as
 * they are named, in capitals and digits: a person's id starts with U or W, a public channel's with C, a private one's
 * with G, and a direct chat's with D.
 *
 * <p>It runs on real threads, and any thread may call it. Like {@link FakeFeishu}, it sets the system property
 * {@code sun.net.httpserver.nodelay}.
 */
public final class FakeSlack implements AutoCloseable {
    /** The bot's own user id. {@code <@UBOT>} in a message mentions it. */
    public static final String BOT = WorkspaceSettings.BOT_USER;

    private final PlatformThreads threads = new PlatformThreads("fake-slack");
    private final Map<String, SlackChat> chats = new ConcurrentHashMap<>();
    private final WorkspaceSettings settings;
    private final Sockets sockets;
    private final Backstage backstage;
    private final SlackApi api;
    private final ApiServer<SlackCall> server;

    private FakeSlack(WorkspaceSettings settings) {
        this.settings = settings;
        sockets = new Sockets(settings, threads.workers());
        Workspace workspace = new Workspace(settings, id -> chat(id).screen);
        backstage = new Backstage(
                workspace,
                new Payloads(settings, workspace),
                new Deliveries(settings, sockets, threads.workers()),
                new CallScript<>(settings.patience()));
        api = new SlackApi(settings, workspace, sockets);
        server = ApiServer.start("FakeSlack", api, backstage.script(), threads.workers());
    }

    /** Starts one with every default, on a free port. */
    public static FakeSlack start() {
        return builder().start();
    }

    public static Builder builder() {
        return new Builder();
    }

    /** {@code http://127.0.0.1:port}, which ends before {@code /api}. */
    public URI baseUrl() {
        return server.baseUrl();
    }

    public String botToken() {
        return settings.botToken();
    }

    /** The app-level token, which opens a socket. */
    public String appToken() {
        return settings.appToken();
    }

    public String signingSecret() {
        return settings.signingSecret();
    }

    /**
     * The channel with this id, or the bot's direct chat with this person.
     *
     * @throws IllegalArgumentException if Slack has no ids of this shape
     */
    public SlackChat chat(String channelOrUserId) {
        String channel = Workspace.channelOf(channelOrUserId)
                .orElseThrow(() -> new IllegalArgumentException(
                        channelOrUserId + " is no id of a channel, such as CTEAM, or of a person, such as UALICE"));
        return chats.computeIfAbsent(
                channel, id -> new SlackChat(id, backstage, settings.patience(), threads.watchers()));
    }

    /**
     * Posts clicks and events to this address from now on, except while a socket is open.
     *
     * @throws IllegalArgumentException unless it is an http address on 127.0.0.1, [::1] or localhost
     */
    public void sendCallbacksTo(URI address) {
        backstage.deliveries().sendTo(address);
    }

    /** Hands clicks and events to this handler instead, on the thread that clicks and with no time limit. */
    public void sendCallbacksTo(Handler handler) {
        Objects.requireNonNull(handler, "handler");
        backstage.deliveries().sendTo((headers, body) -> {
            SlackAnswer answer = handler.handle(headers, body);
            return new BotResponse(answer.status(), answer.body());
        });
    }

    /** Checks the request URL as Slack does on saving it. The bot must echo the challenge. */
    public SlackAnswer verifyUrl(String challenge) {
        return SlackAnswer.of(backstage.deliveries().verifyUrl(challenge));
    }

    /**
     * Waits until a bot has connected in Socket Mode. Clicks and events then go to the open sockets in turn.
     *
     * @throws AssertionError if none does in time
     */
    public void awaitSocket() {
        try {
            Awaitility.await()
                    .dontCatchUncaughtExceptions()
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(5))
                    .atMost(settings.patience())
                    .until(() -> openSockets() > 0);
        } catch (ConditionTimeoutException late) {
            throw new AssertionError(
                    "No socket was opened in " + settings.patience().toMillis() + " ms.\n"
                            + backstage.script().describe(),
                    late);
        }
    }

    public int openSockets() {
        return sockets.count();
    }

    /** Tells every socket to connect anew, as Slack does every few hours. The old ones get nothing more. */
    public void refreshSockets() {
        sockets.refresh();
    }

    /** Answers the next call of this kind with the fault. Faults and holds queue up, and each serves one call. */
    public void failNext(SlackCall call, SlackFault fault) {
        backstage.script().failNext(call, Objects.requireNonNull(fault, "fault").reply);
    }

    /** Stalls the next call of this kind until the hold is closed. It then takes effect, even if its caller has left. */
    public Hold holdNext(SlackCall call) {
        return new Hold(backstage.script().holdNext(call));
    }

    /** How many calls of this kind have arrived, whatever their result. */
    public int calls(SlackCall call) {
        return backstage.script().calls(call);
    }

    /**
     * The arguments of the last call of this kind that no fault stopped, as a JSON object.
     *
     * @throws AssertionError if there was none
     */
    public String lastRequest(SlackCall call) {
        return api.lastRequest(call)
                .orElseThrow(() -> new AssertionError(
                        "No " + call + " call came.\n" + backstage.script().describe()));
    }

    /** The last 100 calls that broke one of the platform's rules, each as kind and error. Scripted faults are left out. */
    public List<String> refusals() {
        return backstage.script().refusals();
    }

    /** The scopes that the calls so far needed, whether the app has them or not. */
    public Set<String> scopesUsed() {
        return api.scopesUsed();
    }

    /** Stops the server, closes the sockets and drops the calls that are still held. */
    @Override
    public void close() {
        server.stop();
        sockets.stop();
        threads.stop();
    }

    /** A bot's request URL, without the web server. What it throws reaches the code that clicked. */
    @FunctionalInterface
    public interface Handler {
        SlackAnswer handle(Map<String, String> headers, byte[] body);
    }

    /** The app's and the workspace's settings. */
    public static final class Builder {
        private @Nullable Set<String> scopes;
        private @Nullable Set<String> channels;
        private Set<String> outsiders = Set.of();
        private Set<String> guests = Set.of();
        private boolean rateLimits;
        private Duration callbackTimeout = Duration.ofSeconds(3);
        private Duration patience = Duration.ofSeconds(10);
        private InstantSource clock = InstantSource.system();

        private Builder() {}

        /** The bot has only these scopes, and gets only the events that they allow. By default it has all. */
        public Builder scopes(String... names) {
            scopes = Set.copyOf(List.of(names));
            return this;
        }

        /** The bot is a member of only these channels. By default it is in every one. */
        public Builder channels(String... ids) {
            channels = Set.copyOf(List.of(ids));
            return this;
        }

        /** These people belong to another organisation, with which every channel is then shared. By default nobody does. */
        public Builder outsiders(String... ids) {
            outsiders = Set.copyOf(List.of(ids));
            return this;
        }

        /** These people are guests of the workspace, and so outsiders, which only {@code users.info} tells. By default nobody is. */
        public Builder guests(String... ids) {
            guests = Set.copyOf(List.of(ids));
            return this;
        }

        /**
         * Allows 3 messages in 3 seconds to one channel, 50 updates, deletions or reads of history a minute, and 100 calls
         * a minute of any other kind. Off by default.
         */
        public Builder rateLimits() {
            rateLimits = true;
            return this;
        }

        /** How long the bot may take over a click or an event. 3 seconds by default, as on the platform. */
        public Builder callbackTimeout(Duration timeout) {
            callbackTimeout = Durations.notNegative(timeout, "callbackTimeout");
            return this;
        }

        /** How long an {@code await} method waits, in real time, before it fails. 10 seconds by default. */
        public Builder patience(Duration limit) {
            patience = Durations.notNegative(limit, "patience");
            return this;
        }

        /** The time of messages, signatures and rate limits. The system's by default. */
        public Builder clock(InstantSource source) {
            clock = Objects.requireNonNull(source, "clock");
            return this;
        }

        public FakeSlack start() {
            return new FakeSlack(new WorkspaceSettings(
                    PlatformJson.newId("xoxb-"),
                    PlatformJson.newId("xapp-"),
                    PlatformJson.newId(""),
                    scopes,
                    channels,
                    outsiders,
                    guests,
                    rateLimits,
                    callbackTimeout,
                    patience,
                    clock));
        }
    }
}
