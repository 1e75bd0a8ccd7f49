package io.github.approvalfsm.spi;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.github.approvalfsm.text.Credentials;
import java.net.URLEncoder;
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
        // A password in a connection URL is percent-encoded.
        for (String secret : List.copyOf(secrets)) {
            String encoded = URLEncoder.encode(secret, UTF_8).replace("+", "%20");
            if (!encoded.equals(secret)) {
                secrets.add(encoded);
            }
        }
        // One list, so that a secret which holds another is still masked whole.
        if (next instanceof SecretsMasker earlier) {
            secrets.addAll(earlier.secrets);
        }
        this.next = next instanceof SecretsMasker earlier ? earlier.next : next;
    }

    @Override
    public String mask(String text) {
        if (next == CredentialsMasker.INSTANCE) {
            return maskAll(List.of(new Part("", text))).get(0);
        }
        return next.mask(Credentials.maskExactly(secrets, text));
    }

    @Override
    public List<String> maskAll(List<Part> parts) {
        if (next == CredentialsMasker.INSTANCE) {
            return CredentialsMasker.maskAll(parts, secrets);
        }
        return next.maskAll(parts.stream()
                .map(part -> new Part(part.label(), Credentials.maskExactly(secrets, part.text())))
                .toList());
    }
}
