package io.github.approvalfsm.engine;

import io.github.approvalfsm.spi.RecentMap;

/**
 * The chats behind addresses that are not chats themselves, such as the first message of a topic. All topics of a group
 * share that group's limits, and what cannot go under a recalled message goes to its chat. Any thread may call it.
 */
final class Addresses {
    private record Place(String chat, boolean isGone) {}

    private final RecentMap<String, Place> places = new RecentMap<>();

    void remember(String address, String chat) {
        if (!address.equals(chat)) {
            var unused = places.putIfAbsent(address, new Place(chat, false));
        }
    }

    /** From now on, whatever is posted to this address goes to the chat. */
    void divert(String address, String chat) {
        places.put(address, new Place(chat, true));
    }

    /** Returns the address itself if no chat is known for it. */
    String chatOf(String address) {
        return places.get(address).map(Place::chat).orElse(address);
    }

    /** Returns where to post what is meant for this address. */
    String destinationOf(String address) {
        return places.get(address).filter(Place::isGone).map(Place::chat).orElse(address);
    }
}
