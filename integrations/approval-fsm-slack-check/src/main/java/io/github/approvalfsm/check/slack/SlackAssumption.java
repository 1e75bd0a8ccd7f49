package io.github.approvalfsm.check.slack;

import io.github.approvalfsm.check.Assumption;

/** What the binding takes for granted about the platform. The manual lists the same names, with what each affects. */
enum SlackAssumption implements Assumption {
    BOT_ID("The token works, and the bot can look up its own id"),
    CARD("The card is accepted and can be updated"),
    MEMBER("Slack tells the bot that you are a full member, and no guest"),
    BARE_CARD("An update may take the request off a card"),
    LARGE_CARD("A card that nearly fills the binding's limit is accepted"),
    UNKNOWN_PERSON("A mention of an unknown person costs neither card nor reminder"),
    FILE("A file can be uploaded and shared"),
    DIRECT_CHAT("A card and a file reach a person's id, and the card can be updated"),
    MENTION("A mention on a new card notifies"),
    PLAIN_TEXT("A request keeps its spaces, entities and emoji codes, and is never markup"),
    CODE_BLOCK("A long block can be read whole, with nothing interpreted"),
    DRAFT("An update keeps a half-typed reason"),
    QUIET_UPDATE("An update notifies nobody"),
    NAMES("An updated card shows people's names"),
    REMINDER("A reminder notifies"),
    LARGE_REPLY("A reply that nearly fills the binding's limit is accepted"),
    REPLY("A reply is never markup"),
    RICH_REPLY("A rich reply keeps its styles and lists, and is never markup"),
    LINKS("No link is fetched, in a new card, an update or a reply"),
    CLICK("A click arrives with its ticket, card and person, who is no outsider"),
    FORM("The form's button carries the ticket and the reason"),
    PRIVATE_MESSAGE("A person whose click is refused is told in private"),
    TICK_BOXES("A question's button carries the boxes that were ticked"),
    TASK_CARD("A task card is accepted under a message, and can be updated and ended"),
    PROGRESS("New progress notifies nobody, and is never markup"),
    STOP("A press of Stop arrives with its ticket, card and person"),
    MESSAGE("A message that mentions the bot arrives as typed"),
    CLOCK("This machine's clock agrees with Slack's"),
    THREAD_MESSAGE("A mention in a card's thread arrives, and names that card");

    private final String claim;

    SlackAssumption(String claim) {
        this.claim = claim;
    }

    @Override
    public String claim() {
        return claim;
    }
}
