package io.github.approvalfsm.text;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** How sure it is that a value is a secret, to judge by what stands before it. */
enum Label {
    /** Any literal is a secret, and none of it may be shown. */
    PASSWORD,
    /** Any literal is a secret. */
    SECRET,
    /** Anything but words is a secret. */
    TOKEN,
    /** Often a name or a setting, so only a generated value is a secret. */
    KEY,
    /** Only a generated value is a secret, and the rest of a URL follows it. */
    SEGMENT,
    /** The value is no secret. */
    NONE;

    static final int LONGEST_NAME = 80;
    private static final List<String> STEMS =
            List.of("pass", "pw", "psk", "secret", "token", "key", "auth", "cred", "salt", "_pat");
    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|-");
    private static final Pattern VARIANT =
            Pattern.compile("(?:_?\\d|_prod|_dev|_local|_staging|_test|_base|_value|_data|_string)$");

    /** A switch, or the id of what is acted on. Feishu calls the id of a document a token. */
    private static final Pattern NO_SECRETS = name("(?:no|ask|use|with|show|has|is|reset|update|prompt|skip|forgot|by"
            + "|proxy(?=_pass$)|com|old(?=pwd))_?(?:pass\\w*|pwd|token)"
            + "|(?:file|folder|doc|document|node|obj|base|\\w*sheet|wiki|parent|source|target|space|block|image"
            + "|page|next|sync|continuation|starting|idempotency|request|lock|change|sequence)_?token|^_*app_?token");

    private static final Pattern PASSWORDS = name("\\w*(?:password|passwd|passphrase)|psk|\\w*cli_auth|masterauth"
            + "|(?:db|ssh|store|key|require|root|admin|user|smtp|mail|mysql|redis|auth|default)_?(?:pass|pwd|pw)");
    private static final Pattern SECRETS = name(
            "(?:client|app|api|jwt|session|cookie|webhook|signing|shared|consumer"
                    + "|\\w*auth|key)_?secret|(?:api|secret|secret_access|encrypt|encryption|jwt|aes|hmac)_?key|(?:access|auth|api|refresh|bearer|admin|bot|secret)_?token");
    private static final Pattern SHORT_FORMS = name("\\w*pass|passkey|passcode|pwd|pw");
    private static final Pattern TOKENS = name("\\w*token|(?:access|app|master)_?key|redis_auth|secret_string");
    private static final Pattern KEYS = name("\\w*secret|auth|authorization|credentials?|pat|salt"
            + "|(?:private|account|license|signing|auth\\w*|client|admin|service|subscription|shared)_?key");
    /** Any other key, unless it is public or says which object is meant. */
    private static final Pattern OTHER_KEYS =
            Pattern.compile("(?!.*(?:pub|host|object|file|image|cache|s3|gpg|recv|idempotency"
                    + "|row|sort|partition|project|primary|foreign|routing|issue|tenant)).*[a-z\\d]_key");
    /** In capitals this is a setting of the environment, which holds the secret itself and not its name. */
    private static final Pattern SECRET_VARIABLES = Pattern.compile("(?!.*(?:PULL|TLS|EXISTING))[A-Z\\d_]*SECRET");

    /** Judges a variable, a field, an option or an argument by its name. */
    static Label of(String word, String lowerCase) {
        if (word.length() > LONGEST_NAME || !hasStem(lowerCase)) {
            return NONE;
        }
        String whole = WORD_BREAK.matcher(word).replaceAll("_").toLowerCase(Locale.ROOT);
        String name = VARIANT.matcher(whole).replaceFirst("");
        if (NO_SECRETS.matcher(name).find()) {
            return NONE;
        } else if (PASSWORDS.matcher(name).find()) {
            return PASSWORD;
        } else if (SECRETS.matcher(name).find()) {
            return SECRET;
        } else if (SHORT_FORMS.matcher(name).find()) {
            return word.matches(".*_(?:PASS|PWD|PW)") ? PASSWORD : TOKEN;
        } else if (TOKENS.matcher(name).find()
                || TOKENS.matcher(whole).find()
                || SECRET_VARIABLES.matcher(word).matches()) {
            return TOKEN;
        }
        return KEYS.matcher(name).find() || OTHER_KEYS.matcher(name).matches() ? KEY : NONE;
    }

    private static boolean hasStem(String word) {
        for (String stem : STEMS) {
            if (word.contains(stem)) {
                return true;
            }
        }
        return false;
    }

    /** Matches the last words of a name in snake case. */
    private static Pattern name(String endings) {
        return Pattern.compile("(?<![a-z])(?:" + endings + ")$");
    }
}
