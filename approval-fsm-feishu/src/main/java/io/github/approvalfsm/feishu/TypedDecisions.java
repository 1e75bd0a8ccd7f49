package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.Arguments.fold;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Operator;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decisions typed into the chat, for when buttons do not work. Immutable and thread-safe.
 *
 * <pre>
 * 允许 &lt;id&gt;             approve &lt;id&gt;           allow &lt;id&gt;
 * 拒绝 &lt;id&gt; [reason]    reject &lt;id&gt; [reason]   deny &lt;id&gt; [reason]
 * </pre>
 *
 * <p>The command may be in any letter case or width, and follow one mention. Only a full stop or an exclamation mark
 * may follow the id of an approval, so a condition or a question allows nothing.
 *
 * <p>An id that the run has seen is taken exactly. Any other may stand for a request whose id differs from it only in
 * letter case or width, if there is just one such.
 */
public final class TypedDecisions {
    private static final int FLAGS = Pattern.UNICODE_CHARACTER_CLASS;

    /** Events give a mention as {@code @_user_1}; a host may have replaced that by a name or a tag. */
    private static final Pattern COMMAND = Pattern.compile(
            "\\s*+(?:@_user_[0-9]++|@\\S++|<at\\s[^<>]*+>[^<>]*+</at>)?+\\s*+"
                    + "(?:(?<allow>允许|(?:approve|allow)(?=[\\s:]))|拒绝|(?:reject|deny)(?=[\\s:]))[\\s:]*+",
            FLAGS);

    /** Where an id may end. ASCII punctuation counts only at the end of a word, because ids contain it. */
    private static final Pattern ID_END = Pattern.compile("\\s|[，。：；！、]|[,.:;!]++(?=\\s|\\p{IsHan}|\\z)|\\z", FLAGS);

    private static final Pattern SEPARATOR = Pattern.compile("[，。：；！、,.:;!]*+\\s*+", FLAGS);
    private static final Pattern FULL_STOP = Pattern.compile("[。！.!]?\\s*+", FLAGS);
    private static final Pattern QUESTION = Pattern.compile("[吗么呢?？\\s]++", FLAGS);

    private final Wording wording;

    private TypedDecisions(Wording wording) {
        this.wording = wording;
    }

    /** Returns a parser that replies in the built-in words. */
    public static TypedDecisions standard() {
        return with(Wording.standard());
    }

    /** Returns a parser that replies in these words. */
    public static TypedDecisions with(Wording wording) {
        return new TypedDecisions(Objects.requireNonNull(wording, "wording is null"));
    }

    /**
     * Feeds a command to {@link ApprovalRun#decide}, under the same checks as a click. It does not block.
     *
     * <p>Pass only messages that are addressed to the bot: the text of a mention does not say whose it is, and
     * "@bob approve x" is no approval. A reason over {@link Limits#COMMENT_LENGTH} is cut.
     *
     * @param run the run of the chat that the message was sent in
     * @param sender the ids of the message's sender, from the verified event
     * @param message the message's text
     * @return empty if the message is no command, in which case the run was not touched
     */
    public Optional<Reply> decide(ApprovalRun run, Operator sender, String message) {
        Objects.requireNonNull(run, "run is null");
        Objects.requireNonNull(sender, "sender is null");
        Matcher command = COMMAND.matcher(fold(Objects.requireNonNull(message, "message is null")));
        if (!command.lookingAt()) {
            return Optional.empty();
        }
        Decision decision = command.group("allow") != null ? Decision.ALLOW_ONCE : Decision.REJECT;
        // In Chinese an ordinary sentence runs on from the verb, just as an id may.
        boolean spaced = !Character.isIdeographic(message.charAt(command.end() - 1));
        return split(run, message.substring(command.end()))
                .filter(typed -> (spaced || typed.isKnown()) && typed.states(decision))
                .map(typed -> {
                    ClickResult result = run.decide(typed.id(), sender, decision, Arguments.comment(typed.reason()));
                    Wording.Text text = Toast.of(result, decision, wording).text();
                    return new Reply(result, text.chinese() + "\n" + text.english());
                });
    }

    /** An id may hold spaces and punctuation, so the longest start that names a request wins; else the shortest. */
    private static Optional<Typed> split(ApprovalRun run, String rest) {
        // Longer than any id, so that the cut is never taken for the id's end.
        String start = rest.substring(0, Math.min(rest.length(), Limits.ID_LENGTH + 2));
        List<String> candidates = ID_END.matcher(start)
                .results()
                .map(end -> start.substring(0, end.start()))
                .filter(id -> !id.isBlank() && id.length() <= Limits.ID_LENGTH)
                .toList();
        if (candidates.isEmpty()) {
            return Optional.empty();
        }
        List<String> listed = listedIds(run.snapshot());
        for (int i = candidates.size() - 1; i >= 0; i--) {
            String typed = candidates.get(i);
            String folded = fold(typed);
            List<String> matches = run.stateOf(typed).isPresent()
                    ? List.of(typed)
                    : listed.stream()
                            .filter(id -> id.length() == folded.length() && fold(id).equals(folded))
                            .toList();
            if (!matches.isEmpty()) {
                String id = matches.size() == 1 ? matches.get(0) : typed;
                return Optional.of(new Typed(id, rest.substring(typed.length()), true));
            }
        }
        return Optional.of(
                new Typed(candidates.get(0), rest.substring(candidates.get(0).length()), false));
    }

    /** Recent outcomes count too: an id that could mean one of them must not decide a pending request. */
    private static List<String> listedIds(RunSnapshot run) {
        return Stream.concat(
                        Stream.concat(run.active().stream(), run.queued().stream())
                                .map(RunSnapshot.Pending::id),
                        run.recent().stream().map(Outcome::requestId))
                .distinct()
                .toList();
    }

    private record Typed(String id, String after, boolean isKnown) {
        boolean states(Decision decision) {
            return decision.allows()
                    ? FULL_STOP.matcher(after).matches()
                    : !QUESTION.matcher(reason()).matches();
        }

        String reason() {
            return SEPARATOR.matcher(after).replaceFirst("");
        }
    }

    /**
     * The answer to a command.
     *
     * @param result what the engine did; {@code UNKNOWN_REQUEST} may also mean a sentence such as "reject that idea"
     * @param text says in Chinese and in English whether the decision was taken or ignored; it repeats nothing that
     *     was typed, so it is safe to post
     */
    public record Reply(ClickResult result, String text) {}
}
