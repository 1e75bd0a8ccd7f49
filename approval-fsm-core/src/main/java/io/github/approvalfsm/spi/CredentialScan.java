package io.github.approvalfsm.spi;

import java.util.regex.Pattern;

/** Masks the password in a URL. */
final class CredentialScan {
    private static final Pattern USER_INFO = Pattern.compile("(://[\\w.-]*+:)([\\w-]++)@");

    private CredentialScan() {}

    static String mask(String text) {
        return text.indexOf('@') < 0
                ? text
                : USER_INFO
                        .matcher(text)
                        .replaceAll(m -> "$1‹masked " + m.group(2).length() + "›@");
    }
}
