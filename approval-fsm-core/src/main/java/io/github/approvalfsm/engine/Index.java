package io.github.approvalfsm.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Keeps any number of values under each key, in the order of their arrival. Thread-safe. */
final class Index<K, V> {
    /** The entries of a key are a linked list, which is only touched while this map holds that key's lock. */
    private final Map<K, Entry> newestByKey = new ConcurrentHashMap<>();

    /** One value under one key. */
    final class Entry {
        private final K key;
        private final V value;
        private @Nullable Entry older;
        private @Nullable Entry newer;

        private Entry(K key, V value) {
            this.key = key;
            this.value = value;
        }

        /** Takes the value out of the index. It must be called only once. */
        void remove() {
            newestByKey.computeIfPresent(key, (same, newest) -> {
                if (older != null) {
                    older.newer = newer;
                }
                if (newer != null) {
                    newer.older = older;
                }
                return newest == this ? older : newest;
            });
        }
    }

    Entry add(K key, V value) {
        Entry entry = new Entry(key, value);
        newestByKey.merge(key, entry, (newest, same) -> {
            newest.newer = entry;
            entry.older = newest;
            return entry;
        });
        return entry;
    }

    List<V> all(K key) {
        return newest(key, Integer.MAX_VALUE);
    }

    List<V> newest(K key, int most) {
        List<V> found = new ArrayList<>();
        newestByKey.computeIfPresent(key, (same, newest) -> {
            for (Entry entry = newest; entry != null && found.size() < most; entry = entry.older) {
                found.add(entry.value);
            }
            return newest;
        });
        return found;
    }
}
