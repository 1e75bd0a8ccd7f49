package io.github.approvalfsm.feishu.typed;

import static io.github.approvalfsm.feishu.common.Inputs.fold;

import io.github.approvalfsm.feishu.common.Inputs;
import io.github.approvalfsm.model.Decision;
import io.github.approvalfsm.model.Limits;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A message that starts with a verb of decision. Whether it is a command depends on the ids that exist, since an id
 * may hold spaces and punctuation, and an ordinary sentence may start with the same verb.
 *
 * @param rest what follows the verb, as it was typed
 * @param spaced whether anything parts it from the verb; in Chinese a sentence runs on from the verb, as an id may
 */
public record Command(Decision decision, String rest, boolean spaced) {
    private static final String ALLOW = "允许|允許|同意|批准|批準|准许|准許|通过|通過";
    private static final String REJECT = "拒绝|拒絕|驳回|駁回|否决|否決|不(?:" + ALLOW + ")";
    private static final String ALLOW_WORD = "approve|allow|accept";
    private static final String REJECT_WORD = "reject|deny|decline";
    private static final String COURTESY =
            "(?:[\\s,!~、]|[.。](?![.。])|👍|谢谢|謝謝|多谢|多謝|感谢|感謝|辛苦了|吧" + "|thank you|thanks|thx|please|pls)*+";

    private static final Pattern VERB = pattern("\\s*+/?(?:(?<allow>" + ALLOW + "|(?:" + ALLOW_WORD + ")(?=[\\s:#]))|"
            + REJECT + "|(?:" + REJECT_WORD + ")(?=[\\s:#]))[\\s:]*+");

    private static final Pattern BARE_ANSWER =
            pattern("\\s*+/?(?:" + String.join("|", ALLOW, REJECT, ALLOW_WORD, REJECT_WORD)
                    + "|approved|allowed|rejected|denied|yes|yep|y|okay|ok|sure|go ahead|lgtm|no|n"
                    + "|好的|好|可以|不可以|行|不行|是的|是|确认|確認|没问题|沒問題|👍)"
                    + "(?: it| this| that|了)?" + COURTESY);

    /** Where an id may end. ASCII punctuation counts only at the end of a word, because ids contain it. */
    private static final Pattern ID_END =
            pattern("\\s|[，。：；！？、～]|[,.:;!?~]++(?=\\s|\\p{IsHan}|\\z)|(?<=\\P{IsHan})(?=\\p{IsHan}|👍)|\\z");

    private static final Pattern SEPARATOR = pattern("[，。：；！、,.:;!]*+\\s*+");
    private static final Pattern ONLY_COURTESY = pattern(COURTESY);

    /** A question mark counts anywhere but inside a URL, since an emoji, thanks or a doubt may follow it. */
    private static final Pattern QUESTION = pattern(
            "\\?(?![a-z0-9_]{1,40}=)|[吗嗎]|可不可以|行不行|好不好|对不对|對不對|要不要|是不是" + "|(?:[么麼呢]|怎么样|怎麼樣|如何)\\P{L}{0,9}\\z");

    /** A condition counts in the first clause. In a later one it belongs to the reason. */
    private static final Pattern CONDITION = pattern("\\A[\\s,:;、]*+(?:or\\b|若|还是|還是|[^,;.!。\\n]*?"
            + "(?:(?<![a-z])(?:if|unless|when|once|in case)(?![a-z])|如果|要是|假如|倘若|万一|萬一|除非|的话|的話))");

    private static final Pattern PUNCTUATION = pattern("\\s*+[,.:;!。、]");

    /** Letters and digits together, as in perm-4 and in the ids that the library makes. */
    private static final Pattern LIKE_AN_ID = pattern("(?=.*[0-9])(?=.*[a-z])[a-z0-9_-]++");

    /** Words that make the verb and the id the subject of a sentence. */
    private static final Pattern REMARK_ABOUT_IT = pattern("[是的会會后後]|之[后後]|以[后後]");

    private static final String OPENERS = "\"'`“‘「『(（[【<《";
    private static final String CLOSERS = "\"'`”’」』)）]】>》";

    /** The id that a command names, if the message is read with the id ending here, and the comment after it. */
    record Reading(String id, String after) {
        String comment() {
            return SEPARATOR.matcher(after).replaceFirst("");
        }
    }

    /** Takes a message's text without the mention of the bot. */
    public static Optional<Command> in(String text) {
        Matcher verb = VERB.matcher(fold(text));
        if (!verb.lookingAt()) {
            return Optional.empty();
        }
        return Optional.of(new Command(
                verb.group("allow") != null ? Decision.ALLOW_ONCE : Decision.REJECT,
                text.substring(verb.end()),
                !Character.isIdeographic(text.charAt(verb.end() - 1))));
    }

    /** Returns whether a text is only a word such as "yes" or "同意", which answers a request without naming it. */
    public static boolean isBareAnswer(String text) {
        return BARE_ANSWER.matcher(fold(text)).matches();
    }

    /** Returns the id, if the command is a verb and one word and so can hardly be a sentence. */
    public Optional<String> loneId() {
        return readings().stream()
                .filter(reading -> spaced && reading.id().codePoints().noneMatch(Character::isWhitespace))
                .reduce((longer, shorter) -> shorter)
                .filter(reading -> ONLY_COURTESY.matcher(fold(reading.after())).matches())
                .map(Reading::id);
    }

    /** Returns whether the command is a verb and one word that is shaped like a request's id. */
    public boolean namesLoneId() {
        return loneId().filter(id -> LIKE_AN_ID.matcher(fold(id)).matches()).isPresent();
    }

    /** Returns each id for which the message would state a decision, longest first. */
    public List<String> statedIds() {
        return readings().stream().filter(this::isStatedBy).map(Reading::id).toList();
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
