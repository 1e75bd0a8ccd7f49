package io.github.approvalfsm.engine;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;

class IndexTest {
    @Test
    void itAgreesWithAListWhicheverValuesAreRemoved() {
        Index<String, Integer> index = new Index<>();
        Map<Integer, Index<String, Integer>.Entry> entries = new HashMap<>();
        List<Integer> newestFirst = new ArrayList<>();
        Random random = new Random(1);

        for (int value = 0; value < 2_000; value++) {
            if (random.nextInt(8) >= newestFirst.size()) {
                entries.put(value, index.add("key", value));
                newestFirst.add(0, value);
            } else {
                entries.get(newestFirst.remove(random.nextInt(newestFirst.size())))
                        .remove();
            }

            assertThat(index.all("key")).isEqualTo(newestFirst);
            assertThat(index.newest("key", 2))
                    .isEqualTo(newestFirst.stream().limit(2).toList());
        }
        newestFirst.forEach(value -> entries.get(value).remove());
        assertThat(index.all("key")).isEmpty();
    }
}
