package io.github.approvalfsm.model;

/**
 * A card that has landed.
 *
 * @param id the id that the messenger gave it
 * @param chat the chat that holds it
 */
public record PostedCard(String id, String chat) {
    @Override
    public String toString() {
        return "PostedCard[]";
    }
}
