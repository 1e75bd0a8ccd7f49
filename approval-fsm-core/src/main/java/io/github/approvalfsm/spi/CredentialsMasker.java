package io.github.approvalfsm.spi;

import io.github.approvalfsm.machine.text.Credentials;
import java.util.List;

/** The default masker. */
enum CredentialsMasker implements Masker {
    INSTANCE;

    @Override
    public String mask(String text) {
        return Credentials.mask(List.of(""), List.of(text)).get(0);
    }

    @Override
    public List<String> maskAll(List<Part> parts) {
        return Credentials.mask(
                parts.stream().map(Part::label).toList(),
                parts.stream().map(Part::text).toList());
    }
}
