package io.github.approvalfsm.redis;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** The four messages that forward one click, and the three that forward one chat message, each in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(value = Message.Knock.class, name = "knock"),
    @JsonSubTypes.Type(value = Message.Permit.class, name = "permit"),
    @JsonSubTypes.Type(value = Message.Forward.class, name = "forward"),
    @JsonSubTypes.Type(value = Message.Answer.class, name = "answer"),
    @JsonSubTypes.Type(value = Message.Search.class, name = "search"),
    @JsonSubTypes.Type(value = Message.Claim.class, name = "claim"),
    @JsonSubTypes.Type(value = Message.Handover.class, name = "handover")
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
            List<String> operatorIds,
            Decision decision,
            String comment)
            implements Message {

        static Forward of(String callId, String sender, String permit, Click click) {
            return new Forward(
                    callId,
                    sender,
                    permit,
                    click.ticket().orElseThrow(),
                    click.cardId().orElse(""),
                    click.operator().ids(),
                    click.decision(),
                    click.comment());
        }

        Click toClick() {
            // Operator.of drops the blank id, so this holds for no ids too.
            Operator operator = Operator.of("", operatorIds.toArray(String[]::new));
            return Click.of(ticket, cardId, operator, decision).withComment(comment);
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

    /** Asks every replica whether it has heard of this message, and what it knows of these ids in this chat. */
    record Search(String callId, String sender, String messageId, String chat, List<String> requestIds)
            implements Message {}

    /** One replica's reply. Its permit is empty unless it can answer the command. */
    record Claim(String callId, String sender, String permit, boolean isRepeat, Sighting sighting) implements Message {}

    /** The chat message itself. */
    record Handover(String callId, String permit, String messageId, String event) implements Message {}
}
