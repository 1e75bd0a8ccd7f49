package io.github.approvalfsm.chat.inbox;

import static io.github.approvalfsm.chat.binding.Inputs.fold;

import io.github.approvalfsm.chat.binding.Inputs;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A message that starts with a deciding verb. Whether it decides anything depends on the requests that exist, since an
 * id may hold spaces and punctuation, and an ordinary sentence may start with the same verb.
 *
 * @param rest what follows the verb, as it was typed
 * @param spaced whether anything parts it from the verb; in Chinese a sentence runs on from the verb, as an id may
 */
record Command(Decision decision, String rest, boolean spaced) {
    private static final String ALLOW = "允许|允許|同意|批准|批準|准许|准許|通过|通過";
    private static final String REJECT = "拒绝|拒絕|驳回|駁回|否决|否決|不(?:" + ALLOW + ")";
    private static final String ALLOW_WORD = "approve|allow|accept";
    private static final String REJECT_WORD = "reject|deny|decline";
    private static final String WORD_END = "(?=[\\s:#,;!。、👍]|\\.(?!\\S)|\\z)";
    private static final String COURTESY =
            "(?:[\\s,!~、]|[.。](?![.。])|👍|谢谢|謝謝|多谢|多謝|感谢|感謝|辛苦了|吧" + "|thank you|thanks|thx|please|pls)*+";

    private static final Pattern VERB = pattern("\\s*+/?(?:(?<allow>" + ALLOW + "|(?:" + ALLOW_WORD + ")" + WORD_END
            + ")|" + REJECT + "|(?:" + REJECT_WORD + ")" + WORD_END + ")[\\s:]*+");

    private static final Pattern VAGUE = pattern("\\s*+/?(?:" + String.join("|", ALLOW, REJECT, ALLOW_WORD, REJECT_WORD)
            + "|approved|allowed|rejected|denied|yes|yep|y|okay|ok|sure|go ahead|lgtm|no|n"
            + "|好的|好|可以|不可以|行|不行|是的|是|确认|確認|没问题|沒問題|👍)"
            + "(?: it| this| that|了)?" + COURTESY);

    private static final Pattern STOP =
            pattern("\\s*+/?(?:(?:please|pls),?\\s++|请|請)?(?:(?:stop|停止)[\\s,.!。…]*+)++" + COURTESY);

    /** Where an id may end. ASCII punctuation counts only at the end of a word, because ids contain it. */
    private static final Pattern ID_END =
            pattern("\\s|[，。：；！？、～]|[,.:;!?~]++(?=\\s|\\p{IsHan}|\\z)|(?<=\\P{IsHan})(?=\\p{IsHan}|👍)|\\z");

    private static final Pattern SEPARATOR = pattern("\\A[，。：；！、,.:;!]*+\\s*+");
    private static final Pattern ONLY_COURTESY = pattern(COURTESY);

    /** A question mark counts anywhere but inside a URL, since an emoji, thanks or a doubt may follow it. */
    private static final Pattern QUESTION = pattern(
            "\\?(?![a-z0-9_]{1,40}=)|[吗嗎]|可不可以|行不行|好不好|对不对|對不對|要不要|是不是" + "|(?:[么麼呢]|怎么样|怎麼樣|如何)\\P{L}{0,9}\\z");

    /** A condition counts in the first clause. In a later one it belongs to the reason. */
    private static final Pattern CONDITION = pattern("\\A[\\s,:;、]*+(?:or\\b|若|还是|還是|[^,;.!。\\n]*?"
            + "(?:(?<![a-z])(?:if|unless|when|once|in case)(?![a-z])|如果|要是|假如|倘若|万一|萬一|除非|的话|的話))");

    private static final Pattern PUNCTUATION = pattern("\\s*+[,.:;!。、]");

    /** A first word with a digit in it, such as perm-4. It may be an id that is mistyped or that a restart has lost. */
    private static final Pattern MAY_BE_AN_ID = pattern("\\P{Alnum}*+[a-z_-]*+[0-9]");

    /** Words that make the verb and the id the subject of a sentence. */
    private static final Pattern REMARK_ABOUT_IT = pattern("[是的会會后後]|之[后後]|以[后後]");

    private static final String OPENERS = "\"'`“‘「『(（[【<《";
    private static final String CLOSERS = "\"'`”’」』)）]】>》";

    /** More than the longest id and the longest reason together. */
    private static final int LONGEST_REST = 2 * (Limits.ID_LENGTH + Limits.COMMENT_LENGTH);

    /** The id that a command names, if the message is read with the id ending here, and what comes after it. */
    record Reading(String id, String after) {
        String reason() {
            return SEPARATOR.matcher(after).replaceFirst("");
        }
    }

    static Optional<Command> in(String text) {
        String folded = fold(text);
        Matcher verb = VERB.matcher(folded);
        if (!verb.lookingAt()) {
            return Optional.empty();
        }
        String rest = text.substring(verb.end());
        if (rest.length() > LONGEST_REST) {
            // The rest is read again for each place where an id may end, so a long one keeps only whether it asks.
            boolean asks = QUESTION.matcher(folded).find(verb.end());
            rest = rest.substring(0, LONGEST_REST) + (asks ? "…?" : "…");
        }
        return Optional.of(new Command(
                verb.group("allow") != null ? Decision.ALLOW_ONCE : Decision.REJECT,
                rest,
                !Character.isIdeographic(text.charAt(verb.end() - 1))));
    }

    /** Returns whether a text is only a word such as "yes" or "同意", which does not say what it is about. */
    static boolean isVague(String text) {
        return VAGUE.matcher(fold(text)).matches();
    }

    /** Returns whether a text only says "stop". With an object, as in "stop nginx" or "stop it", it is a task. */
    static boolean isStop(String text) {
        return STOP.matcher(fold(text)).matches();
    }

    /** Returns the reason, or an empty string, if the command would decide a card that it replies to without an id. */
    Optional<String> asReplyToCard() {
        String after = fold(rest);
        if (ONLY_COURTESY.matcher(after).matches()) {
            return Optional.of("");
        }
        boolean rejects = !decision.allows()
                && isAttempt()
                && !CONDITION.matcher(after).lookingAt()
                && !MAY_BE_AN_ID.matcher(after).lookingAt()
                && !REMARK_ABOUT_IT.matcher(after).lookingAt();
        return rejects ? Optional.of(new Reading("", rest).reason()) : Optional.empty();
    }

    /** Returns whether the verb stands apart from what follows it, and the whole is no question. */
    boolean isAttempt() {
        String after = fold(rest);
        return (spaced || PUNCTUATION.matcher(after).lookingAt())
                && !QUESTION.matcher(after).find();
    }

    /** Returns the word, if the command is a verb and one word and so can hardly be a sentence. */
    Optional<String> loneWord() {
        return readings().stream()
                .filter(reading -> spaced && reading.id().codePoints().noneMatch(Character::isWhitespace))
                .reduce((longer, shorter) -> shorter)
                .filter(reading -> ONLY_COURTESY.matcher(fold(reading.after())).matches())
                .map(Reading::id);
    }

    /** Returns every way to read the id, longest first. An id may itself start with # or a quote. */
    List<Reading> readings() {
        List<Reading> readings = new ArrayList<>(unquoted(rest));
        int quote = rest.isEmpty() ? -1 : OPENERS.indexOf(rest.charAt(0));
        int end = quote < 0 ? -1 : rest.indexOf(CLOSERS.charAt(quote), 1);
        if (end > 0 && Inputs.isId(rest.substring(1, end))) {
            readings.add(new Reading(rest.substring(1, end).strip(), rest.substring(end + 1)));
        } else if (rest.startsWith("#") || rest.startsWith("＃")) {
            readings.addAll(unquoted(rest.substring(1)));
        }
        return readings;
    }

    /** Returns whether what follows the id leaves the decision standing. Nothing may qualify an approval. */
    boolean isStatedBy(Reading reading) {
        String after = fold(reading.after());
        if (ONLY_COURTESY.matcher(after).matches()) {
            return true;
        }
        if (decision.allows()
                || QUESTION.matcher(after).find()
                || CONDITION.matcher(after).lookingAt()) {
            return false;
        }
        if (reading.id().chars().allMatch(Character::isDigit)) {
            // Words straight after a number are what it counts, as in "reject 3 pending CSRs".
            return PUNCTUATION.matcher(after).lookingAt();
        }
        return !Character.isIdeographic(after.charAt(0))
                || (spaced && !REMARK_ABOUT_IT.matcher(after).lookingAt());
    }

    /** Returns whether one wrong, missing or extra key parts a typed word from an id that is long enough to tell. */
    static boolean isSlipOf(String word, String requestId) {
        String typed = fold(word);
        String id = fold(requestId);
        int shorter = Math.min(typed.length(), id.length());
        int head = 0;
        while (head < shorter && typed.charAt(head) == id.charAt(head)) {
            head++;
        }
        int tail = 0;
        while (head + tail < shorter && typed.charAt(typed.length() - 1 - tail) == id.charAt(id.length() - 1 - tail)) {
            tail++;
        }
        return id.length() >= 4 && head + tail + 1 >= Math.max(typed.length(), id.length());
    }

    private static List<Reading> unquoted(String text) {
        // Longer than any id, so that the cut is never taken for the id's end.
        String start = text.substring(0, Math.min(text.length(), Limits.ID_LENGTH + 2));
        List<Reading> readings = new ArrayList<>();
        ID_END.matcher(start)
                .results()
                .map(end -> start.substring(0, end.start()))
                .filter(Inputs::isId)
                .forEach(id -> readings.add(0, new Reading(id, text.substring(id.length()))));
        return readings;
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS);
    }
}
