package io.github.approvalfsm.feishu;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.Approvals;
import io.github.approvalfsm.chat.Feedback;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.feishu.TypedDecisions.Reply;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.feishu.typed.Command;
import io.github.approvalfsm.feishu.typed.Target;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.RecentEnding;
import io.github.approvalfsm.model.RequestState;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.TypedIn;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Takes typed commands to the engine, and words the answers. Its callers drop repeated messages. */
record TypedCommands(Wording phrases) {
    private static final int MOST_HINTS = 3;

    /** Returns nothing for a message that is the bot's own to handle. */
    Optional<Reply> answer(Approvals approvals, FeishuMessage message) {
        if (!message.mayBeCommand()) {
            return Optional.empty();
        }
        Optional<Command> command = Command.in(message.commandText());
        return command.flatMap(it -> answerKnownId(approvals, message, it))
                .or(() -> answerBareWord(approvals, message))
                .or(() -> command.flatMap(it -> answerUnknownId(approvals, message, it)));
    }

    /** Answers a command whose id a run in the chat has seen, or that has just ended there. */
    private Optional<Reply> answerKnownId(Approvals approvals, FeishuMessage message, Command command) {
        List<Target> stated = approvals.runsIn(message.chatId()).stream()
                .flatMap(run -> Target.of(command, run).stream())
                .filter(Target::statesDecision)
                .toList();
        List<Target> pending =
                stated.stream().filter(target -> target.askedAt().isPresent()).toList();
        // Endings are read after the runs, so that a request which ends meanwhile is in one or the other.
        Stream<String> ids =
                Stream.concat(command.statedIds().stream(), stated.stream().map(Target::requestId));
        Optional<RecentEnding> ending = lastEnding(approvals, message.chatId(), ids);
        if (pending.size() > 1 || (pending.size() == 1 && overlap(pending.get(0), ending))) {
            return Optional.of(say(Phrase.ANSWER_AMBIGUOUS));
        }
        return Stream.concat(pending.stream(), stated.stream())
                .findFirst()
                .map(target -> submit(target, command.decision(), message.raw()))
                .or(() -> ending.map(it -> new Reply(
                        Optional.empty(),
                        inBothLanguages(Feedback.ended(it.kind(), phrases).text()))));
    }

    /** Answers "yes" and the like, when it is said to the bot while a request is shown. */
    private Optional<Reply> answerBareWord(Approvals approvals, FeishuMessage message) {
        return message.addressesBot() && Command.isBareAnswer(message.commandText())
                ? hint(approvals.runsIn(message.chatId()), id -> true)
                : Optional.empty();
    }

    /** Answers what is plainly a command, though its id is mistyped or from before a restart. */
    private Optional<Reply> answerUnknownId(Approvals approvals, FeishuMessage message, Command command) {
        return command.loneId()
                .flatMap(word -> hint(approvals.runsIn(message.chatId()), id -> Target.isSlipOf(word, id)))
                .or(() -> message.addressesBot() && command.namesLoneId()
                        ? Optional.of(say(Phrase.ANSWER_UNKNOWN_REQUEST))
                        : Optional.empty());
    }

    /** If both waited at once, the message may have been typed for the one that someone else has since decided. */
    private static boolean overlap(Target pending, Optional<RecentEnding> other) {
        return other.isPresent() && !other.get().at().isBefore(pending.askedAt().orElseThrow());
    }

    /** Returns each id that the message would decide if a request had it. */
    static List<String> idsStatedBy(FeishuMessage message) {
        Optional<Command> command = message.mayBeCommand() ? Command.in(message.commandText()) : Optional.empty();
        return spellings(command.stream().flatMap(it -> it.statedIds().stream()))
                .toList();
    }

    /** The engine knows an ended id only exactly, so each is also tried in lower and in upper case. */
    private static Stream<String> spellings(Stream<String> ids) {
        return ids.flatMap(id -> Stream.of(id, Inputs.fold(id), Inputs.fold(id).toUpperCase(Locale.ROOT)))
                .filter(Inputs::isId)
                .distinct();
    }

    private static Optional<RecentEnding> lastEnding(Approvals approvals, String chat, Stream<String> ids) {
        return spellings(ids)
                .flatMap(id -> approvals.recentEnding(chat, id).stream())
                .max(Comparator.comparing(RecentEnding::at));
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
                inBothLanguages(Feedback.of(result, decision, phrases).text()));
    }

    Reply say(Phrase phrase, Object... values) {
        return new Reply(Optional.empty(), inBothLanguages(phrases.text(phrase, values)));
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

    private static String inBothLanguages(Words text) {
        return text.joined("\n");
    }
}
