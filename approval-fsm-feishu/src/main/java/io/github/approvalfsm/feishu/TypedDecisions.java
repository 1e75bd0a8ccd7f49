package io.github.approvalfsm.feishu;

import static io.github.approvalfsm.feishu.common.Inputs.fold;

import io.github.approvalfsm.ApprovalRun;
import io.github.approvalfsm.feishu.callback.SeenDeliveries;
import io.github.approvalfsm.feishu.callback.Toast;
import io.github.approvalfsm.feishu.card.Bilingual;
import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import io.github.approvalfsm.model.Outcome;
import io.github.approvalfsm.model.RunSnapshot;
import io.github.approvalfsm.model.TypedIn;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Decisions typed into the chat, for when buttons do not work. Make one for each bot and keep it, since it
 * remembers the commands that it has seen. Thread-safe.
 *
 * <pre>
 * 允许 &lt;id&gt;             approve &lt;id&gt;           allow &lt;id&gt;
 * 拒绝 &lt;id&gt; [comment]    reject &lt;id&gt; [comment]   deny &lt;id&gt; [comment]
 * </pre>
 *
 * <p>The command may be in any letter case or width, with a mention of the bot before or after it. "@bob approve x" is
 * no command. Only a full stop or an exclamation mark may follow the id of an approval, so a condition or a question
 * allows nothing.
 *
 * <p>Feishu may deliver a message twice, or hours late. So a copy of any of the last 10,000 commands is ignored, and
 * so is a command that was sent before a card showed its request, by the engine's clock.
 *
 * <p>An id that the run has seen is taken exactly. Any other may stand for a request whose id differs from it only in
 * letter case or width, if there is just one such.
 */
public final class TypedDecisions {
    private static final int FLAGS = Pattern.UNICODE_CHARACTER_CLASS;

    private static final Pattern LEADING_MENTION = Pattern.compile("\\A\\s*+(@_user_[0-9]++)", FLAGS);
    private static final Pattern TRAILING_MENTION = Pattern.compile("(@_user_[0-9]++)\\s*+\\z", FLAGS);

    private static final Pattern COMMAND = Pattern.compile(
            "\\s*+(?:(?<allow>允许|(?:approve|allow)(?=[\\s:]))|拒绝|(?:reject|deny)(?=[\\s:]))[\\s:]*+", FLAGS);

    /** Where an id may end. ASCII punctuation counts only at the end of a word, because ids contain it. */
    private static final Pattern ID_END = Pattern.compile("\\s|[，。：；！、]|[,.:;!]++(?=\\s|\\p{IsHan}|\\z)|\\z", FLAGS);

    private static final Pattern SEPARATOR = Pattern.compile("[，。：；！、,.:;!]*+\\s*+", FLAGS);
    private static final Pattern FULL_STOP = Pattern.compile("[。！.!]?\\s*+", FLAGS);
    private static final Pattern QUESTION = Pattern.compile("[吗么呢?？\\s]++", FLAGS);

    private final SeenDeliveries commands = new SeenDeliveries();
    private final String botOpenId;
    private final Wording wording;

    private TypedDecisions(String botOpenId, Wording wording) {
        this.botOpenId = Inputs.setting(botOpenId, "botOpenId");
        this.wording = Objects.requireNonNull(wording, "wording is null");
        if (!this.botOpenId.startsWith("ou_")) {
            throw new IllegalArgumentException(
                    "botOpenId must be the bot's open id, ou_..., which GET /open-apis/bot/v3/info gives");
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
     * @param run the run of the chat that the message was sent in
     * @param message any message; it need not be addressed to the bot
     * @return empty if the message is no command, or if the run was opened in an {@code oc_} chat and the message is
     *     from another; the run was then not touched
     */
    public Optional<Reply> decide(ApprovalRun run, TextMessage message) {
        Objects.requireNonNull(run, "run is null");
        if (isFromAnotherChat(run, Objects.requireNonNull(message, "message is null"))) {
            return Optional.empty();
        }
        String text = withoutBot(message);
        Matcher command = COMMAND.matcher(fold(text));
        if (!command.lookingAt()) {
            return Optional.empty();
        }
        Decision decision = command.group("allow") != null ? Decision.ALLOW_ONCE : Decision.REJECT;
        // In Chinese an ordinary sentence runs on from the verb, just as an id may.
        boolean spaced = !Character.isIdeographic(text.charAt(command.end() - 1));
        return split(run, text.substring(command.end()))
                .filter(typed -> (spaced || typed.isKnown()) && typed.states(decision))
                .map(typed -> submit(run, message, typed, decision));
    }

    /** A run that was opened on a person or a message does not know its chat's id. */
    private static boolean isFromAnotherChat(ApprovalRun run, TextMessage message) {
        String chat = run.chat().strip();
        return chat.startsWith("oc_") && !chat.equals(message.chatId());
    }

    private String withoutBot(TextMessage message) {
        String text = message.text();
        for (Pattern end : List.of(LEADING_MENTION, TRAILING_MENTION)) {
            Matcher mention = end.matcher(text);
            if (mention.find() && botOpenId.equals(message.mentions().get(mention.group(1)))) {
                text = mention.replaceFirst("");
            }
        }
        return text;
    }

    private Reply submit(ApprovalRun run, TextMessage message, Typed typed, Decision decision) {
        if (!commands.remember(message.id())) {
            return reply(Optional.empty(), wording.phrasebook().text(Phrase.ANSWER_REPEATED_MESSAGE));
        }
        ClickResult result = run.decide(
                typed.id(),
                message.sender(),
                decision,
                Inputs.comment(typed.comment()),
                new TypedIn(message.chatId(), message.sentAt()));
        boolean isOld = result.reason().equals(Optional.of(ClickResult.Reason.SENT_BEFORE_SHOWN));
        return reply(
                isOld ? Optional.empty() : Optional.of(result),
                Toast.of(result, decision, wording.phrasebook()).text());
    }

    private static Reply reply(Optional<ClickResult> result, Bilingual text) {
        return new Reply(result, text.chinese() + "\n" + text.english());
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
                        pending(run).map(RunSnapshot.Pending::id),
                        run.recent().stream().map(Outcome::requestId))
                .distinct()
                .toList();
    }

    private static Stream<RunSnapshot.Pending> pending(RunSnapshot run) {
        return Stream.concat(run.active().stream(), run.queued().stream());
    }

    private record Typed(String id, String after, boolean isKnown) {
        boolean states(Decision decision) {
            return decision.allows()
                    ? FULL_STOP.matcher(after).matches()
                    : !QUESTION.matcher(comment()).matches();
        }

        String comment() {
            return SEPARATOR.matcher(after).replaceFirst("");
        }
    }

    /**
     * The answer to a command.
     *
     * @param result what the engine did; empty for a copy, and for a message from before the request was shown.
     *     {@code UNKNOWN_REQUEST} may also mean a sentence such as "reject that idea"
     * @param text says in Chinese and in English whether the decision was taken or ignored; it repeats nothing that
     *     was typed, so it is safe to post
     */
    public record Reply(Optional<ClickResult> result, String text) {}
}
