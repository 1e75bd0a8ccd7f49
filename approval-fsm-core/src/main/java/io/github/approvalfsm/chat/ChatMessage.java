package io.github.approvalfsm.chat;

import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A message that the bot received, on any platform. Immutable. Its text is untrusted. */
public class ChatMessage {
    private final String id;
    private final String chatId;
    private final Operator sender;
    private final Instant sentAt;
    private final String conversation;
    private final @Nullable String thread;
    private final @Nullable String repliesTo;
    private final List<Operator> mentions;
    private final String text;
    private final boolean isFromPerson;
    private final boolean addressesBot;

    /** Makes the builder's message, for a binding whose own kind of message adds what only its platform has. */
    protected ChatMessage(Builder builder) {
        id = builder.id;
        chatId = builder.chatId;
        sender = builder.sender;
        sentAt = builder.sentAt;
        conversation = builder.conversation();
        thread = builder.thread;
        repliesTo = builder.repliesTo;
        mentions = builder.mentions.stream().distinct().toList();
        text = (builder.textWithoutAddress() + builder.attachments).strip();
        isFromPerson = builder.isFromPerson;
        addressesBot = builder.addressesBot && isFromPerson;
    }

    /**
     * Starts a message from a person, with no text, outside any thread.
     *
     * @param id the same in each delivery, unique across chats, and such that the messenger can reply to it
     * @param sentAt by the platform's clock
     * @throws IllegalArgumentException if an id is blank or over {@link Limits#ID_LENGTH}
     */
    public static Builder builder(String id, String chatId, Operator sender, Instant sentAt) {
        return new Builder(id, chatId, sender, sentAt);
    }

    /** Returns the message's id. A run that is opened on it puts its cards under the message. */
    public final String id() {
        return id;
    }

    /** Returns the chat that it was sent in, which a direct chat has too. */
    public final String chatId() {
        return chatId;
    }

    /**
     * Returns the name of its conversation, which is unique across chats, and so is a key for an agent's memory. A whole
     * direct chat is one conversation, and its name is the {@link #chatId()}. Elsewhere a thread or a chain of replies is
     * one, and its name is the id of its first message, which may be this one.
     */
    public final String conversation() {
        return conversation;
    }

    /** Returns the id of its thread's first message, which may be its own; empty outside any thread. */
    public final Optional<String> thread() {
        return Optional.ofNullable(thread);
    }

    /** Returns the id of the message that it replies to. In a thread that is the first message, whichever was meant. */
    public final Optional<String> repliesTo() {
        return Optional.ofNullable(repliesTo);
    }

    /** Returns its author, under every id that the platform gave. */
    public final Operator sender() {
        return sender;
    }

    /** Returns when it was sent, by the platform's clock. */
    public final Instant sentAt() {
        return sentAt;
    }

    /** Returns the people whom it mentions, once each and in order, without the bot. */
    public final List<Operator> mentions() {
        return mentions;
    }

    /** Returns false for a message from another bot. */
    public final boolean isFromPerson() {
        return isFromPerson;
    }

    /**
     * Returns whether a person mentioned the bot, or wrote in a direct chat with it. It is false for a message from
     * another bot, so that two bots cannot set each other off.
     */
    public final boolean addressesBot() {
        return addressesBot;
    }

    /**
     * Returns the text, without the mention of the bot that starts it, or else ends it. Any other mention reads
     * {@code @name}, a link {@code [label](address)}, struck text {@code ~~text~~} and a picture among words
     * {@code [image]}. A message that is only a picture or a file gives an empty string.
     */
    public final String text() {
        return text;
    }

    @Override
    public final String toString() {
        return getClass().getSimpleName() + "[" + sentAt + "]";
    }

    /** Collects a message. The methods that add text do so in the order of their calls. Not thread-safe. */
    public static final class Builder {
        private static final Pattern PUNCTUATION_AFTER_NAME = Pattern.compile("(?U)\\A\\s*+[,，:：、]?\\s*+");

        private final String id;
        private final String chatId;
        private final Operator sender;
        private final Instant sentAt;
        private final List<Operator> mentions = new ArrayList<>();
        private final StringBuilder text = new StringBuilder();
        private String attachments = "";
        private @Nullable String thread;
        private @Nullable String repliesTo;
        private @Nullable String firstOfChain;
        private boolean isDirect;
        private boolean isFromPerson = true;
        private boolean addressesBot;
        private @Nullable Span firstBotMention;
        private @Nullable Span lastBotMention;

        private record Span(int start, int end) {}

        private Builder(String id, String chatId, Operator sender, Instant sentAt) {
            this.id = Limits.checkId(id, "id");
            this.chatId = Limits.checkId(chatId, "chatId").strip();
            this.sender = Objects.requireNonNull(sender, "sender is null");
            this.sentAt = Objects.requireNonNull(sentAt, "sentAt is null");
        }

        /** Puts the message in the thread that starts with this message. */
        public Builder inThread(String rootId) {
            thread = Limits.checkId(rootId, "rootId");
            return this;
        }

        /** Makes it a reply to this message, under the id that the messenger gave it if it is a card. */
        public Builder replyingTo(String messageId) {
            repliesTo = Limits.checkId(messageId, "messageId");
            return this;
        }

        /** Puts it in the chain of replies that starts with this message. By default that is the one it replies to. */
        public Builder inChain(String firstId) {
            firstOfChain = Limits.checkId(firstId, "firstId");
            return this;
        }

        /** Says that its chat is between the sender and the bot alone, which addresses it to the bot. */
        public Builder inDirectChat() {
            isDirect = true;
            return addressingBot();
        }

        /** Says that it is meant for the bot, though it may not mention it. */
        public Builder addressingBot() {
            addressesBot = true;
            return this;
        }

        /** Says that its author is another bot. */
        public Builder fromBot() {
            isFromPerson = false;
            return this;
        }

        /** Adds words. */
        public Builder text(String words) {
            text.append(Objects.requireNonNull(words, "words is null"));
            return this;
        }

        /** Adds what {@code content} adds to this builder, and marks it as struck through. */
        public Builder struck(Runnable content) {
            text("~~");
            content.run();
            return text("~~");
        }

        /** Adds a link. Both parts are kept, since a label may hide where it leads. */
        public Builder link(String label, String address) {
            return text(label.isEmpty() || label.equals(address) ? address : "[" + label + "](" + address + ")");
        }

        /** Adds a block of code, in a fence, so that quoting a command does not give it. */
        public Builder code(String code) {
            return text("```\n" + code + (code.endsWith("\n") ? "" : "\n") + "```");
        }

        /** Adds a word in brackets for something that is not text, such as {@code image}. */
        public Builder placeholder(String kind) {
            return text("[" + kind + "]");
        }

        /** Sets the text of what is attached. It follows all the words, so a mention can still end those. */
        public Builder attachments(String asText) {
            attachments = Objects.requireNonNull(asText, "asText is null");
            return this;
        }

        /** Adds a mention of a person, or of a group if the operator has no id. */
        public Builder mention(Operator person, String name) {
            if (!person.ids().isEmpty()) {
                mentions.add(person);
            }
            return text("@" + name);
        }

        /** Adds a mention of the bot, which addresses the message to it. */
        public Builder mentionOfBot(String name) {
            int start = text.length();
            text("@" + name);
            lastBotMention = new Span(start, text.length());
            firstBotMention = Objects.requireNonNullElse(firstBotMention, lastBotMention);
            return addressingBot();
        }

        /** Returns the message. */
        public ChatMessage build() {
            return new ChatMessage(this);
        }

        private String conversation() {
            return isDirect
                    ? chatId
                    : Stream.of(thread, firstOfChain, repliesTo)
                            .filter(Objects::nonNull)
                            .findFirst()
                            .orElse(id);
        }

        /** Only one mention says whom the message is for. Any other is part of what it says. */
        private String textWithoutAddress() {
            if (firstBotMention != null
                    && text.substring(0, firstBotMention.start()).isBlank()) {
                return PUNCTUATION_AFTER_NAME
                        .matcher(text.substring(firstBotMention.end()))
                        .replaceFirst("")
                        .strip();
            }
            if (lastBotMention != null && text.substring(lastBotMention.end()).isBlank()) {
                return text.substring(0, lastBotMention.start()).strip();
            }
            return text.toString().strip();
        }
    }
}
