package io.github.approvalfsm.redis;

import java.util.LinkedHashMap;
import java.util.Map;

/**
 * Who has each of the latest chat messages. Redis gives every replica the searches in the same order, so all that heard
 * the first search for a message agree on it, and nothing has to be stored in Redis.
 */
final class Takers {
    private static final int MOST_REMEMBERED = 10_000;
    private static final String HANDED_HERE = "";

    /** The call id of the first search for each message, oldest first. */
    private final Map<String, String> calls = new LinkedHashMap<>();

    /** Notes a search, and returns whether another came before it. A copy of the first search is still the first. */
    synchronized boolean isRepeat(String messageId, String callId) {
        if (!calls.containsKey(messageId)) {
            remember(messageId, callId);
        }
        return !callId.equals(calls.get(messageId));
    }

    synchronized void handedHere(String messageId) {
        remember(messageId, HANDED_HERE);
    }

    synchronized boolean wasHandedHere(String messageId) {
        return HANDED_HERE.equals(calls.get(messageId));
    }

    private void remember(String messageId, String callId) {
        calls.put(messageId, callId);
        if (calls.size() > MOST_REMEMBERED) {
            calls.remove(calls.keySet().iterator().next());
        }
    }
}
