package io.github.approvalfsm.feishu.card;

import java.util.Map;

/** One text in both of the binding's languages. */
public record Bilingual(String chinese, String english) {
    Bilingual plus(String suffix) {
        return new Bilingual(chinese + suffix, english + suffix);
    }

    public Map<String, String> byLocale() {
        return Map.of("zh_cn", chinese, "en_us", english);
    }
}
