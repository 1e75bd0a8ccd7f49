package io.github.approvalfsm.redis;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.chat.Replicas;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The four messages that forward one click, and the four that forward one chat message, each in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(value = Message.Knock.class, name = "knock"),
    @JsonSubTypes.Type(value = Message.Permit.class, name = "permit"),
    @JsonSubTypes.Type(value = Message.Forward.class, name = "forward"),
    @JsonSubTypes.Type(value = Message.Answer.class, name = "answer"),
    @JsonSubTypes.Type(value = Message.RollCall.class, name = "rollCall"),
    @JsonSubTypes.Type(value = Message.Present.class, name = "present"),
    @JsonSubTypes.Type(value = Message.Command.class, name = "command"),
    @JsonSubTypes.Type(value = Message.Acted.class, name = "acted")
})
sealed interface Message {
    /** A random id that a question and its reply share. */
    String callId();

    /** Asks the owner whether it is there. It says nothing of the click. */
    record Knock(String callId, String sender) implements Message {}

    /** The owner's leave to send one click, soon. */
    record Permit(String callId, String permit) implements Message {}

    /** The click itself. */
    record Forward(
            String callId,
            String sender,
            String permit,
            String ticket,
            String cardId,
            Person operator,
            @Nullable Decision decision,
            String comment,
            Click.@Nullable Response response,
            boolean stops)
            implements Message {

        static Forward of(String callId, String sender, String permit, Click click) {
            return new Forward(
                    callId,
                    sender,
                    permit,
                    click.ticket().orElseThrow(),
                    click.cardId().orElse(""),
                    Person.of(click.operator()),
                    click.action() instanceof Decision decision ? decision : null,
                    click.comment(),
                    click.action() instanceof Click.Response response ? response : null,
                    click.action() instanceof Click.Stop);
        }

        Click toClick() {
            Click.Action action =
                    stops ? new Click.Stop() : response != null ? response : Objects.requireNonNull(decision);
            return Click.of(ticket, cardId, operator.toOperator(), action).withComment(comment);
        }

        @Override
        public String toString() {
            return "Forward[" + decision + "]";
        }
    }

    /** What the owner's engine made of the click. */
    record Answer(
            String callId,
            ClickResult.@Nullable Progress progress,
            ClickResult.@Nullable Reason reason,
            Outcome.@Nullable Kind ending)
            implements Message {

        static Answer of(String callId, ClickResult result) {
            return new Answer(
                    callId,
                    result.progress().orElse(null),
                    result.reason().orElse(null),
                    result.ending().orElse(null));
        }

        ClickResult toResult() {
            return new ClickResult(
                    Optional.ofNullable(progress),
                    Optional.ofNullable(reason),
                    Optional.empty(),
                    Optional.ofNullable(ending));
        }
    }

    /** Asks every replica whether it has heard of this key before. Without a key, it asks each for a permit. */
    record RollCall(String callId, String sender, @Nullable String key) implements Message {}

    /** What a replica sends back to one of several that were asked. */
    sealed interface Reply extends Message {
        String sender();
    }

    /** A replica's reply to a roll call. */
    record Present(String callId, String sender, String permit, boolean isRepeat) implements Reply {}

    /** Has a replica act on a chat message. */
    record Command(String callId, String sender, String permit, Typed message, Replicas.Reach reach)
            implements Message {}

    /** What that replica did. */
    record Acted(
            String callId,
            String sender,
            Replicas.Kind kind,
            @Nullable Answer answer) implements Reply {
        static Acted of(String callId, String sender, Replicas.Response response) {
            Answer answer =
                    response.result().map(result -> Answer.of(callId, result)).orElse(null);
            return new Acted(callId, sender, response.kind(), answer);
        }

        Replicas.Response toResponse() {
            return new Replicas.Response(kind, Optional.ofNullable(answer).map(Answer::toResult));
        }
    }

    /** An operator, as JSON can carry one. */
    record Person(List<String> ids, boolean isOutsider) {
        static Person of(Operator operator) {
            return new Person(operator.ids(), operator.isOutsider());
        }

        Operator toOperator() {
            // Operator.of drops the blank id, so this holds for no ids too.
            Operator operator = Operator.of("", ids.toArray(String[]::new));
            return isOutsider ? operator.asOutsider() : operator;
        }
    }

    /** As much of a person's message as tells what it decides. */
    record Typed(
            String id,
            String chat,
            String conversation,
            Person sender,
            String sentAt,
            @Nullable String thread,
            @Nullable String repliesTo,
            boolean addressesBot,
            String text) {

        static Typed of(ChatMessage message) {
            return new Typed(
                    message.id(),
                    message.chatId(),
                    message.conversation(),
                    Person.of(message.sender()),
                    message.sentAt().toString(),
                    message.thread().orElse(null),
                    message.repliesTo().orElse(null),
                    message.addressesBot(),
                    message.text());
        }

        ChatMessage toMessage() {
            ChatMessage.Builder message = ChatMessage.builder(id, chat, sender.toOperator(), Instant.parse(sentAt))
                    .text(text);
            if (conversation.equals(chat)) {
                message.inDirectChat();
            } else {
                message.inChain(conversation);
            }
            Optional.ofNullable(thread).ifPresent(message::inThread);
            Optional.ofNullable(repliesTo).ifPresent(message::replyingTo);
            return (addressesBot ? message.addressingBot() : message).build();
        }

        @Override
        public String toString() {
            return "Typed[" + sentAt + "]";
        }
    }
}
