package io.github.approvalfsm.spi;

import io.github.approvalfsm.machine.text.Credentials;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;

/** Masks the secrets that the host names, before another masker reads the text. */
final class SecretsMasker implements Masker {
    private static final int SHORTEST = 6;

    private final List<String> secrets = new ArrayList<>();
    private final Masker next;

    SecretsMasker(Collection<String> named, Masker next) {
        for (String secret : named) {
            if (secret == null || secret.strip().length() < SHORTEST) {
                String fault = secret == null ? "null" : secret.isBlank() ? "blank" : "too short";
                throw new IllegalArgumentException("secret %d of %d is %s: a secret needs at least %d characters"
                        .formatted(secrets.size() + 1, named.size(), fault, SHORTEST));
            }
            secrets.add(secret.strip());
        }
        // One list, so that a secret which holds another is still masked whole.
        if (next instanceof SecretsMasker earlier) {
            secrets.addAll(earlier.secrets);
        }
        this.next = next instanceof SecretsMasker earlier ? earlier.next : next;
    }

    @Override
    public String mask(String text) {
        return next.mask(Credentials.maskExactly(secrets, text));
    }

    @Override
    public List<String> maskAll(List<Part> parts) {
        return next.maskAll(parts.stream()
                .map(part -> new Part(part.label(), Credentials.maskExactly(secrets, part.text())))
                .toList());
    }
}
