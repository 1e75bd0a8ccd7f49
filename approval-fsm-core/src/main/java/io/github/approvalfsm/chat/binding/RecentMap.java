package io.github.approvalfsm.chat.binding;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** A map that forgets all but its newest 10,000 entries, for what a binding remembers of its traffic. Thread-safe. */
public final class RecentMap<K, V> {
    private static final int CAPACITY = 10_000;

    private final Map<K, V> oldestFirst = new LinkedHashMap<>();

    /** Makes an empty map. */
    public RecentMap() {}

    /** Stores a value as the newest entry, in place of any that the key had. */
    public synchronized void put(K key, V value) {
        oldestFirst.remove(key);
        oldestFirst.put(key, value);
        if (oldestFirst.size() > CAPACITY) {
            oldestFirst.remove(oldestFirst.keySet().iterator().next());
        }
    }

    /** Stores a value unless the key has one, and returns whether it did. */
    public synchronized boolean putIfAbsent(K key, V value) {
        boolean isNew = !oldestFirst.containsKey(key);
        if (isNew) {
            put(key, value);
        }
        return isNew;
    }

    /** Returns the key's value, unless it was never stored or has been forgotten. */
    public synchronized Optional<V> get(K key) {
        return Optional.ofNullable(oldestFirst.get(key));
    }

    /** Forgets the key, and returns the value that it had. */
    public synchronized Optional<V> remove(K key) {
        return Optional.ofNullable(oldestFirst.remove(key));
    }

    /** Returns a copy of the values, oldest first. */
    public synchronized List<V> values() {
        return List.copyOf(oldestFirst.values());
    }
}
