package io.github.approvalfsm.engine;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;

/** Keeps any number of values under each key, in the order of their arrival. Thread-safe. */
final class Index<K, V> {
    /** The values of a key are only touched while the outer map holds that key's lock. */
    private final Map<K, NavigableMap<Long, V>> byKey = new ConcurrentHashMap<>();

    private final AtomicLong arrivals = new AtomicLong();

    /** Returns what takes the value out again. */
    Runnable add(K key, V value) {
        Long arrival = arrivals.incrementAndGet();
        byKey.compute(key, (same, before) -> {
            NavigableMap<Long, V> values = before == null ? new TreeMap<>() : before;
            values.put(arrival, value);
            return values;
        });
        return () -> byKey.computeIfPresent(key, (same, values) -> {
            values.remove(arrival);
            return values.isEmpty() ? null : values;
        });
    }

    List<V> all(K key) {
        return newest(key, Integer.MAX_VALUE);
    }

    List<V> newest(K key, int most) {
        List<V> found = new ArrayList<>();
        byKey.computeIfPresent(key, (same, values) -> {
            values.descendingMap().values().stream().limit(most).forEach(found::add);
            return values;
        });
        return found;
    }
}
