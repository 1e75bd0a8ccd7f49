package io.github.approvalfsm.feishu.callback;

import com.fasterxml.jackson.databind.node.ObjectNode;
import io.github.approvalfsm.chat.Phrase;
import io.github.approvalfsm.chat.Wording;
import io.github.approvalfsm.chat.Words;
import io.github.approvalfsm.feishu.card.Heading;
import io.github.approvalfsm.feishu.common.Json;
import io.github.approvalfsm.feishu.common.Languages;
import io.github.approvalfsm.model.ClickResult;
import io.github.approvalfsm.model.Decision;

/** What a person is told about their decision. Only a request that has ended counts as a success. */
public record Toast(String type, Words text) {

    public static Toast of(ClickResult result, Decision decision, Wording wording) {
        if (result.ending().isPresent()) {
            Words ending = wording.text(Heading.of(result.ending().get()).title());
            return new Toast("warning", wording.text(Phrase.ANSWER_ENDED, ending));
        }
        if (!result.isAccepted()) {
            return warning(phraseFor(result.reason().orElseThrow()), wording);
        }
        return switch (result.progress().orElseThrow()) {
            case DECIDED -> new Toast("success", wording.text(verdict(decision)));
            case CONFIRMING -> new Toast("info", wording.text(Phrase.ANSWER_CONFIRMING));
            case VOTE_COUNTED -> new Toast("info", wording.text(Phrase.ANSWER_VOTE_COUNTED));
        };
    }

    public static Toast warning(Phrase phrase, Wording wording) {
        return new Toast("warning", wording.text(phrase));
    }

    /** The response holds no card: one there could overwrite a newer write, and the engine repaints anyway. */
    public String responseBody() {
        ObjectNode body = Json.object();
        body.putObject("toast")
                .put("type", type)
                .put("content", text.fallback())
                .set("i18n", Json.tree(Languages.byName(text)));
        return body.toString();
    }

    private static Phrase verdict(Decision decision) {
        return switch (decision) {
            case ALLOW_ONCE -> Phrase.ANSWER_ALLOWED;
            case ALLOW_FOR_RUN -> Phrase.ANSWER_ALLOWED_FOR_RUN;
            case REJECT -> Phrase.ANSWER_REJECTED;
        };
    }

    private static Phrase phraseFor(ClickResult.Reason refusal) {
        return switch (refusal) {
            case MALFORMED_TICKET -> Phrase.ANSWER_BAD_BUTTON;
            case OTHER_INSTANCE -> Phrase.ANSWER_OTHER_INSTANCE;
            case UNKNOWN_RUN, RUN_ENDED -> Phrase.ANSWER_NOT_ACTIVE;
            case WRONG_CARD -> Phrase.ANSWER_WRONG_CARD;
            case UNKNOWN_REQUEST -> Phrase.ANSWER_UNKNOWN_REQUEST;
            case ALREADY_DECIDED -> Phrase.ANSWER_ALREADY_DECIDED;
            case EXPIRED -> Phrase.ANSWER_EXPIRED;
            case WITHDRAWN -> Phrase.ANSWER_WITHDRAWN;
            case QUEUED -> Phrase.ANSWER_QUEUED;
            case BEING_CONFIRMED -> Phrase.ANSWER_BEING_CONFIRMED;
            case NOT_SHOWN_YET -> Phrase.ANSWER_NOT_SHOWN_YET;
            case SENT_BEFORE_SHOWN -> Phrase.ANSWER_OLD_MESSAGE;
            case NOT_APPROVER -> Phrase.ANSWER_NOT_APPROVER;
            case REQUESTER -> Phrase.ANSWER_REQUESTER;
            case NOT_OFFERED -> Phrase.ANSWER_NOT_OFFERED;
            case TOO_SOON -> Phrase.ANSWER_TOO_SOON;
            case ALREADY_VOTED -> Phrase.ANSWER_ALREADY_VOTED;
        };
    }
}
