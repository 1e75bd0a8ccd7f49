package io.github.approvalfsm.springboot;

/**
 * A verified request that is neither a message nor a click on an approval card, such as a click on one of the bot's own
 * messages. Listeners get it on a thread of the starter's, and Slack gets an empty response. Slack may deliver one twice.
 *
 * @param payload its JSON, or the form of a slash command that came over HTTP. It holds tokens, so do not log it
 */
public record SlackEvent(String payload) {
    @Override
    public String toString() {
        return "SlackEvent[]";
    }
}
