package io.github.approvalfsm.testkit.slack;

import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Every channel and message. Its lock makes each write one step. */
public final class Workspace {
    private static final Pattern PERSON = Pattern.compile("[UW][A-Z0-9]+");
    private static final Pattern CHANNEL = Pattern.compile("[CGD][A-Z0-9]+");
    private static final long MICROS = 1_000_000;

    private final Map<String, Map<String, Message>> channels = new HashMap<>();
    private final WorkspaceSettings settings;
    private final Function<String, ChannelScreen> screens;
    private long lastMicros;

    public Workspace(WorkspaceSettings settings, Function<String, ChannelScreen> screens) {
        this.settings = settings;
        this.screens = screens;
    }

    public static boolean isPerson(String id) {
        return PERSON.matcher(id).matches();
    }

    /** The channel with this id, or the bot's direct chat with this person. */
    public static Optional<String> channelOf(String id) {
        return Optional.of(isPerson(id) ? "D" + id : id).filter(CHANNEL.asMatchPredicate());
    }

    /** How the names of the scopes for this kind of channel begin. */
    static String scopeFamily(String channel) {
        if (channel.startsWith("D")) {
            return "im";
        }
        return channel.startsWith("G") ? "groups" : "channels";
    }

    /** As {@link #joined}, for the methods that also take a person. */
    String addressed(String channelOrPerson) {
        return joined(channelOf(channelOrPerson).orElse(""));
    }

    String joined(String channel) {
        if (!CHANNEL.matcher(channel).matches()) {
            throw SlackErrors.refusal("channel_not_found");
        }
        if (!channel.startsWith("D")
                && settings.channels() != null
                && !settings.channels().contains(channel)) {
            throw SlackErrors.refusal(channel.startsWith("G") ? "channel_not_found" : "not_in_channel");
        }
        return channel;
    }

    ChannelScreen screen(String channel) {
        return screens.apply(channel);
    }

    synchronized String newTs() {
        lastMicros = Math.max(
                lastMicros + 1,
                ChronoUnit.MICROS.between(Instant.EPOCH, settings.clock().instant()));
        return String.format(Locale.ROOT, "%d.%06d", lastMicros / MICROS, lastMicros % MICROS);
    }

    /** Adds a message of plain words. It is in the thread of {@code parentTs}, if that names a message. */
    public synchronized Message add(String channel, String parentTs, String user, String text) {
        return put(new Message(channel, newTs(), rootOf(channel, parentTs), user, text, true, "[]", "", false));
    }

    synchronized Message put(Message message) {
        messagesOf(message.channel()).put(message.ts(), message);
        return message;
    }

    public synchronized Optional<Message> find(String channel, String ts) {
        return Optional.ofNullable(messagesOf(channel).get(ts));
    }

    Optional<String> rootOf(String channel, String ts) {
        return find(channel, ts).map(parent -> parent.threadTs().orElse(parent.ts()));
    }

    /** Oldest first. */
    synchronized List<Message> all(String channel) {
        return List.copyOf(messagesOf(channel).values());
    }

    public synchronized void delete(Message message) {
        messagesOf(message.channel()).remove(message.ts());
        screen(message.channel()).remove(message.ts());
    }

    private Map<String, Message> messagesOf(String channel) {
        return channels.computeIfAbsent(channel, unused -> new LinkedHashMap<>());
    }
}
