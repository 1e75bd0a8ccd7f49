package io.github.approvalfsm.check.feishu;

import io.github.approvalfsm.check.Assumption;

/** What the binding takes for granted about the platform. The manual lists the same names, with what each affects. */
enum FeishuAssumption implements Assumption {
    BOT_ID("The credentials work, and the bot can look up its own id"),
    WRONG_SECRET("A wrong App Secret is recognised as one"),
    CARD("The card is accepted and can be updated"),
    REPEATED_KEY("A repeated uuid gives the first message"),
    REFUSED_KEY("A refused send does not use up its uuid"),
    CHAT_OF("The answer to a send names the chat"),
    LARGE_CARD("A card of nearly 30 KB is accepted"),
    UNKNOWN_PERSON("A mention of an unknown person costs neither card nor reminder"),
    DATA_AUDIT("A card with contact details gets through, masked if need be"),
    FILE("A file can be uploaded and posted"),
    MENTION("A mention on a new card notifies"),
    NAMES("The card shows people's names"),
    PLAIN_TEXT("Plain text keeps its spaces and indentation, and is never markup"),
    CODE_BLOCK("A folded block opens as code, with nothing interpreted"),
    REMINDER("A reminder notifies"),
    LARGE_REPLY("A reply that nearly fills the binding's limit is accepted"),
    REPLY("A reply is never markup"),
    RICH_REPLY("A rich reply keeps its styles and lists, and is never markup"),
    DRAFT("An update keeps a half-typed reason"),
    CLICK("A click arrives with its ticket, card and person"),
    CLICK_LOCK("The engine's repaints outlast a click's lock on the card"),
    FORM("The form's button carries the ticket and the reason"),
    TASK_CARD("A task card is accepted under a message, and can be updated and ended"),
    PROGRESS("New progress notifies nobody, and is never markup"),
    STOP("A press of Stop arrives with its ticket, card and person"),
    MESSAGE("A message that mentions the bot arrives as typed"),
    CLOCK("This machine's clock agrees with Feishu's");

    private final String claim;

    FeishuAssumption(String claim) {
        this.claim = claim;
    }

    @Override
    public String claim() {
        return claim;
    }
}
