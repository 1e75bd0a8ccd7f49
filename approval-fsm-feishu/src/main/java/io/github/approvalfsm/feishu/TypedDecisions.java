package io.github.approvalfsm.feishu;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.feishu.callback.SeenDeliveries;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.typed.Command;
import io.github.approvalfsm.feishu.typed.Target;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Limits;
import java.util.Objects;
import java.util.Optional;

/**
 * Decisions typed into the chat, for a host that finds the run itself. Most hosts want {@link FeishuInbox}, which also
 * finds the run and posts the answer. Make one for each bot and keep it, since it remembers the commands that it has
 * seen. Thread-safe.
 *
 * <pre>
 * 允许 &lt;id&gt;             同意 &lt;id&gt;                approve &lt;id&gt;           allow &lt;id&gt;
 * 拒绝 &lt;id&gt; [comment]    不同意 &lt;id&gt; [comment]    reject &lt;id&gt; [comment]   deny &lt;id&gt; [comment]
 * </pre>
 *
 * <p>The command may be in any letter case or width, with a mention of the bot before or after it. "@bob approve x" is
 * no command. Only punctuation or thanks may follow the id of an approval. A question or a condition decides nothing.
 *
 * <p>Feishu may deliver a message twice, or hours late. So a copy of any of the last 10,000 commands is ignored, and
 * so is a command that was sent before a card showed its request, by the engine's clock.
 *
 * <p>An id that the run has seen is taken exactly. Any other may stand for a request whose id differs from it only in
 * letter case or width, if there is just one such.
 */
public final class TypedDecisions {
    private final SeenDeliveries seen = new SeenDeliveries(2);
    private final String botOpenId;
    private final TypedCommands commands;

    private TypedDecisions(String botOpenId, Wording wording) {
        this.botOpenId = Inputs.setting(botOpenId, "botOpenId");
        commands = new TypedCommands(Objects.requireNonNull(wording, "wording is null"));
        if (!this.botOpenId.startsWith("ou_")) {
            throw new IllegalArgumentException(
                    "botOpenId must be the bot's open id, ou_..., which FeishuMessenger.botOpenId gives");
        }
    }

    /**
     * Returns a parser that replies in the built-in words.
     *
     * @param botOpenId the bot's own open id, which tells a mention of it from one of a person
     * @throws IllegalArgumentException unless it starts with {@code ou_}
     */
    public static TypedDecisions forBot(String botOpenId) {
        return forBot(botOpenId, Wording.standard());
    }

    /** Returns a parser that replies in these words. */
    public static TypedDecisions forBot(String botOpenId, Wording wording) {
        return new TypedDecisions(botOpenId, wording);
    }

    /**
     * Feeds a command to {@link ApprovalRun#decide}, under the same checks as a click. It does not block. A comment
     * over {@link Limits#COMMENT_LENGTH} is cut.
     *
     * <p>One message may be offered to several runs in turn. The first that knows its id, and has had a card in its chat,
     * takes it; to any later one that knows the id it is a repeat.
     *
     * @param message any message; it need not be addressed to the bot
     * @return empty if the message is no command, or is from another chat than the run's. If the run was opened in an
     *     {@code oc_} chat, that includes the chats of copies and escalations
     */
    public Optional<Reply> decide(ApprovalRun run, TextMessage message) {
        Objects.requireNonNull(run, "run is null");
        Objects.requireNonNull(message, "message is null");
        if (run.chat().startsWith("oc_") && !run.chat().equals(message.chatId())) {
            return Optional.empty();
        }
        return Command.in(message.textWithout(botOpenId)).flatMap(command -> decide(run, message, command));
    }

    private Optional<Reply> decide(ApprovalRun run, TextMessage message, Command command) {
        Optional<Target> known = Target.of(command, run);
        Target target = known.or(() -> command.loneId().map(id -> new Target(run, id, "", Optional.empty(), true)))
                .filter(Target::statesDecision)
                .orElse(null);
        if (target == null) {
            return Optional.empty();
        }
        // An id that this run lacks may be another run's, so only this run has then seen the message.
        String offer = message.id() + " " + run.id().generation();
        if (!seen.remember(offer) || (known.isPresent() && !seen.remember(message.id()))) {
            return Optional.of(commands.say(Phrase.ANSWER_REPEATED_MESSAGE));
        }
        Reply reply = commands.submit(target, command.decision(), message);
        if (reply.result().flatMap(ClickResult::reason).equals(Optional.of(ClickResult.Reason.WRONG_CARD))) {
            seen.forget(offer);
            known.ifPresent(any -> seen.forget(message.id()));
            return Optional.empty();
        }
        return Optional.of(reply);
    }

    /**
     * The answer to a command.
     *
     * @param result what the engine did; empty for a copy, and for a message from before the request was shown.
     *     {@code UNKNOWN_REQUEST} may also mean a short task such as "reject spam"
     * @param text says in Chinese and in English whether the decision was taken or ignored; it repeats nothing that
     *     was typed, so it is safe to post
     */
    public record Reply(Optional<ClickResult> result, String text) {}
}
