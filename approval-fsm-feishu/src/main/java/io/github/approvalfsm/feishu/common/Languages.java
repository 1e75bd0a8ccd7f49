package io.github.approvalfsm.feishu.common;

import io.github.approvalfsm.chat.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;

/** Feishu's names for the languages of its clients. */
public final class Languages {
    private static final List<String> NAMES = List.of(
            "zh_cn", "zh_hk", "zh_tw", "en_us", "ja_jp", "id_id", "vi_vn", "th_th", "pt_br", "es_es", "ko_kr", "de_de",
            "fr_fr", "it_it", "ru_ru", "ms_my");

    private Languages() {}

    /** Returns the text under each language's name. A language that no client has is left out. */
    public static Map<String, String> byName(Words words) {
        Map<String, String> texts = new LinkedHashMap<>();
        words.byLanguage().forEach((language, text) -> nameOf(language).ifPresent(name -> texts.put(name, text)));
        return texts;
    }

    private static Optional<String> nameOf(Locale language) {
        String prefix = language.getLanguage() + "_";
        String exact = prefix + language.getCountry().toLowerCase(Locale.ROOT);
        return NAMES.contains(exact)
                ? Optional.of(exact)
                : NAMES.stream().filter(name -> name.startsWith(prefix)).findFirst();
    }
}
