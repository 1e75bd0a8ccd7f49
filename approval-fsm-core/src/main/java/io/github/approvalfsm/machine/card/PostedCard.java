package io.github.approvalfsm.machine.card;

/**
 * A card whose id is known.
 *
 * @param requestId the request that it is about, as the host named it
 * @param address where it was sent
 * @param chat where it landed, as incoming messages name that chat
 */
public record PostedCard(String cardId, String requestId, String address, String chat) {
    @Override
    public String toString() {
        return "PostedCard[" + requestId + "]";
    }
}
