package io.github.approvalfsm.feishu.common;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;

/** A thread-safe map that forgets its oldest entry when it is full. */
public final class RecentValues {
    private final Map<String, String> values = new LinkedHashMap<>();
    private final int capacity;

    public RecentValues(int capacity) {
        this.capacity = capacity;
    }

    public synchronized void put(String key, String value) {
        values.put(key, value);
        if (values.size() > capacity) {
            values.remove(values.keySet().iterator().next());
        }
    }

    public synchronized Optional<String> get(String key) {
        return Optional.ofNullable(values.get(key));
    }
}
