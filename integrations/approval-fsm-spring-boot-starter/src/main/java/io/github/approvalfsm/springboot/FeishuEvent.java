package io.github.approvalfsm.springboot;

/**
 * A verified callback that is neither a message nor a click on an approval card, such as a click on one of the bot's
 * own cards. Listeners get it on a thread of the starter's, after Feishu has been answered. Feishu may deliver one twice.
 *
 * @param json the decrypted callback. It may hold the Verification Token, so do not log it
 */
public record FeishuEvent(String json) {
    @Override
    public String toString() {
        return "FeishuEvent[]";
    }
}
