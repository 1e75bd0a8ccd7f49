package io.github.approvalfsm.feishu;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.feishu.TypedDecisions.Reply;
import io.github.approvalfsm.feishu.callback.Toast;
import io.github.approvalfsm.feishu.card.Bilingual;
import io.github.approvalfsm.feishu.card.Phrasebook;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.typed.Command;
import io.github.approvalfsm.feishu.typed.Target;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.TypedIn;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes typed commands to the engine, and words the answers. Its callers drop repeated messages. */
record TypedCommands(Phrasebook phrases) {
    private static final int MOST_HINTS = 3;

    /** Returns empty if the message is not about a request of its chat, and so is the bot's own business. */
    Optional<Reply> answer(Approvals approvals, FeishuMessage message) {
        String text = message.commandText();
        Command command = Command.in(text).orElse(null);
        boolean isBareAnswer = message.addressesBot() && Command.isBareAnswer(text);
        if (command == null && !isBareAnswer) {
            return Optional.empty();
        }
        List<ApprovalRun> runs = approvals.runsIn(message.chatId());
        // A request that has ended counts too: someone else may have decided it while this message was on its way.
        List<Target> targets = command == null
                ? List.of()
                : runs.stream().flatMap(run -> Target.of(command, run).stream()).toList();
        if (command == null || targets.isEmpty()) {
            Optional<String> word = Optional.ofNullable(command).flatMap(Command::loneId);
            return hint(
                    runs,
                    id -> isBareAnswer
                            || word.filter(typed -> Target.isSlipOf(typed, id)).isPresent());
        }
        List<Target> stated = targets.stream().filter(Target::statesDecision).toList();
        if (stated.size() > 1) {
            return Optional.of(say(Phrase.ANSWER_AMBIGUOUS));
        }
        return stated.stream().findFirst().map(target -> submit(target, command.decision(), message.raw()));
    }

    Reply submit(Target target, Decision decision, TextMessage message) {
        ClickResult result = target.run()
                .decide(
                        target.requestId(),
                        message.sender(),
                        decision,
                        Inputs.comment(target.comment()),
                        new TypedIn(message.chatId(), message.sentAt()));
        boolean isOld = result.reason().equals(Optional.of(ClickResult.Reason.SENT_BEFORE_SHOWN));
        return new Reply(
                isOld ? Optional.empty() : Optional.of(result),
                inBothLanguages(Toast.of(result, decision, phrases).text()));
    }

    Reply say(Phrase phrase) {
        return new Reply(Optional.empty(), inBothLanguages(phrases.text(phrase)));
    }

    private Optional<Reply> hint(List<ApprovalRun> runs, Predicate<String> mayBeMeant) {
        String hints = runs.stream()
                .flatMap(TypedCommands::shownId)
                .filter(mayBeMeant)
                .distinct()
                .limit(MOST_HINTS)
                .map(id -> inBothLanguages(phrases.text(Phrase.ANSWER_HINT, id)))
                .collect(Collectors.joining("\n"));
        return hints.isEmpty() ? Optional.empty() : Optional.of(new Reply(Optional.empty(), hints));
    }

    private static Stream<String> shownId(ApprovalRun run) {
        return run.snapshot().active().stream()
                .filter(request -> request.state() == RequestState.DISPLAYING_PENDING)
                .map(RunSnapshot.Pending::id);
    }

    private static String inBothLanguages(Bilingual text) {
        return text.chinese() + "\n" + text.english();
    }
}
