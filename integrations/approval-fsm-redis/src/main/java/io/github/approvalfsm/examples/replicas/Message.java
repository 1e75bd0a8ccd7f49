package io.github.approvalfsm.examples.replicas;

import com.fasterxml.jackson.annotation.JsonSubTypes;
import com.fasterxml.jackson.annotation.JsonTypeInfo;
import io.github.approvalfsm.model.Click;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Operator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The four messages that forward one click, in order. */
@JsonTypeInfo(use = JsonTypeInfo.Id.NAME)
@JsonSubTypes({
    @JsonSubTypes.Type(value = Message.Knock.class, name = "knock"),
    @JsonSubTypes.Type(value = Message.Permit.class, name = "permit"),
    @JsonSubTypes.Type(value = Message.Forward.class, name = "forward"),
    @JsonSubTypes.Type(value = Message.Answer.class, name = "answer")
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
    record Answer(String callId, ClickResult.@Nullable Progress progress, ClickResult.@Nullable Reason reason)
            implements Message {

        static Answer of(String callId, ClickResult result) {
            return new Answer(
                    callId, result.progress().orElse(null), result.reason().orElse(null));
        }

        ClickResult toResult() {
            return progress != null
                    ? ClickResult.accepted(progress)
                    : ClickResult.refused(Objects.requireNonNull(reason));
        }
    }
}
