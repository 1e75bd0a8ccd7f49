package io.github.approvalfsm.text;

import io.github.approvalfsm.text.Variables.Secret;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;

/** Puts marks in the place of secrets. A text that holds none is returned as the same instance. */
public final class Credentials {
    private Credentials() {}

    /** Masks the texts of one request together, since one may run what another assigns. Each has a label, or "". */
    public static List<String> mask(List<String> labels, List<String> texts, List<String> named) {
        Variables variables = new Variables();
        List<Unescaped> readings = new ArrayList<>();
        List<List<Secret>> found = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            readings.add(new Unescaped(labels.get(i), texts.get(i)));
            found.add(new CredentialScan(readings.get(i).text.toString(), variables).scan());
        }
        found.forEach(secrets -> secrets.removeIf(variables::mayRun));
        List<String> masked = new ArrayList<>();
        for (int i = 0; i < texts.size(); i++) {
            Unescaped reading = readings.get(i);
            BitSet hidden = occurrences(named, texts.get(i));
            found.get(i).forEach(secret -> reading.cover(secret.start(), secret.end(), hidden));
            masked.add(marked(texts.get(i), hidden));
        }
        return masked;
    }

    /** Masks each of {@code named} wherever it stands, also where it is escaped or has invisible characters in it. */
    public static String maskExactly(List<String> named, String text) {
        return marked(text, occurrences(named, text));
    }

    private static BitSet occurrences(List<String> named, String text) {
        BitSet hidden = new BitSet();
        if (named.isEmpty()) {
            return hidden;
        }
        Unescaped reading = new Unescaped("", text);
        for (String secret : named) {
            for (int at = text.indexOf(secret); at >= 0; at = text.indexOf(secret, at + 1)) {
                hidden.set(at, at + secret.length());
            }
            for (int at = reading.text.indexOf(secret); at >= 0; at = reading.text.indexOf(secret, at + 1)) {
                reading.cover(at, at + secret.length(), hidden);
            }
        }
        return hidden;
    }

    private static String marked(String text, BitSet hidden) {
        StringBuilder out = new StringBuilder();
        int end = 0;
        for (int start = hidden.nextSetBit(0); start >= 0; start = hidden.nextSetBit(end)) {
            out.append(text, end, start);
            end = hidden.nextClearBit(start);
            out.append("‹masked ").append(end - start).append('›');
        }
        return end == 0 ? text : out.append(text, end, text.length()).toString();
    }
}
