package io.github.approvalfsm.chat.inbox;

import static io.github.approvalfsm.chat.binding.Inputs.fold;

import io.github.approvalfsm.chat.binding.Codes;
import io.github.approvalfsm.model.Decision;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What the words of a message say, whatever runs and requests there are. Letter case and width make no difference. */
sealed interface Command {
    /** Only "stop", whatever is attached to it. With an object, as in "stop nginx", it is no command. */
    record Stop() implements Command {}

    /**
     * A message that starts with a deciding verb.
     *
     * @param code the code that follows the verb, as a card shows it
     * @param isExact false after "please" or in quotes, and for an approval that goes on, since the rest may take it back
     * @param isLone whether the verb stands alone, courtesy aside
     */
    record Verb(Decision decision, Optional<String> code, boolean isExact, boolean isLone, String reason)
            implements Command {}

    /** Only a word such as "yes" or "no", which never decides. */
    record Yes() implements Command {}

    record Other() implements Command {}

    // Before another Chinese character, 通过 means "by way of".
    String ALLOW = "允许|允許|同意|批准|批準|准许|准許|通[过過](?![\\p{IsHan}&&[^了吧]])";
    String REJECT = "拒绝|拒絕|驳回|駁回|否决|否決|不(?:" + ALLOW + ")";
    String WORD_END = "(?![-_./']?[\\p{IsLatin}\\d])";
    String PLEASE = "(?:(?:please|pls),?\\s++|请|請)";
    String COURTESY = "(?:[\\s,.!~、。…]|👍|谢谢|謝謝|多谢|多謝|感谢|感謝|辛苦了|吧|thank you|thanks|thx|please|pls)*+";

    /** How the bindings write what is sent along with the words. */
    String ATTACHED = "(?:\\[(?:image|file)]\\s*+)*+(?:\\[(?:forwarded message|table)]\\n(?s:.*+))?";

    Pattern VERB = pattern("/?(?:(?<allow>" + ALLOW + "|(?:approve|allow|accept)" + WORD_END + ")|" + REJECT
            + "|(?:reject|deny|decline)" + WORD_END + ")");

    /** A code may be quoted or styled. */
    Pattern CODE = pattern("[\\s:,#\"'`*_“‘「『(\\[【<]*+" + Codes.SHAPE + "[\"'`*_”’」』)\\]】>]*+");

    Pattern END_OF_APPROVAL = pattern("\\s*+(?:[.。]|!*+)");
    Pattern BEFORE_REASON = pattern("[,.:;!。、…\\p{Pd}]*+\\s*+");
    Pattern LONE = pattern("(?: it| this| that|了)?" + COURTESY);
    Pattern POLITE_OR_QUOTED_VERB = pattern("(?:" + PLEASE + "|[`*_\"“]{1,3})" + VERB);
    Pattern STOP = pattern("/?" + PLEASE + "?(?:(?:stop|停止)[\\s,.!。…]*+)++" + COURTESY + ATTACHED);
    Pattern YES = pattern("/?(?:approved|allowed|rejected|denied|yes|yep|y|okay|ok|sure|go ahead|lgtm|no|n"
            + "|好的|好|可以|不可以|行|不行|是的|是|确认|確認|没问题|沒問題|👍)" + LONE);

    static Command in(String typed) {
        String text = typed.strip();
        String folded = fold(text);
        Matcher verb = VERB.matcher(folded);
        if (verb.lookingAt()) {
            return afterVerb(verb.group("allow") != null, text.substring(verb.end()));
        }
        Matcher indirect = POLITE_OR_QUOTED_VERB.matcher(folded);
        if (indirect.lookingAt()) {
            // This may be written to a colleague, so it decides nothing. With a code it is no task either.
            Verb asked = afterVerb(indirect.group("allow") != null, text.substring(indirect.end()));
            return asked.code().isPresent() ? new Verb(asked.decision(), asked.code(), false, false, "") : new Other();
        }
        if (STOP.matcher(folded).matches()) {
            return new Stop();
        }
        return YES.matcher(folded).matches() ? new Yes() : new Other();
    }

    private static Verb afterVerb(boolean allows, String typed) {
        Matcher named = CODE.matcher(fold(typed));
        Optional<String> code =
                named.lookingAt() ? Optional.of(named.group(1) + "-" + named.group(2)) : Optional.empty();
        String rest = code.isPresent() ? typed.substring(named.end()) : typed;
        String folded = fold(rest);
        boolean saysNoMore = LONE.matcher(folded).matches();
        if (allows) {
            boolean isExact = END_OF_APPROVAL.matcher(folded).matches();
            return new Verb(Decision.ALLOW_ONCE, code, isExact, code.isEmpty() && saysNoMore, "");
        }
        Matcher gap = BEFORE_REASON.matcher(folded);
        String reason = saysNoMore || !gap.lookingAt() ? "" : rest.substring(gap.end());
        return new Verb(Decision.REJECT, code, true, code.isEmpty() && saysNoMore, reason);
    }

    private static Pattern pattern(String regex) {
        return Pattern.compile(regex, Pattern.UNICODE_CHARACTER_CLASS);
    }
}
