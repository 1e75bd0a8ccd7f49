package io.github.approvalfsm.spi;

import io.github.approvalfsm.text.Credentials;
import java.util.List;

/** The default masker. */
enum CredentialsMasker implements Masker {
    INSTANCE;

    @Override
    public String mask(String text) {
        return maskAll(List.of(new Part("", text))).get(0);
    }

    @Override
    public List<String> maskAll(List<Part> parts) {
        return maskAll(parts, List.of());
    }

    /** Finds both kinds of secret in the original text, where a mark for one cannot break up the other's place. */
    static List<String> maskAll(List<Part> parts, List<String> named) {
        return Credentials.mask(
                parts.stream().map(Part::label).toList(),
                parts.stream().map(Part::text).toList(),
                named);
    }
}
