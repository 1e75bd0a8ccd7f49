package io.github.approvalfsm.text;

import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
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
    /** Only four to eight digits are a secret, since a chip has pins too. */
    PIN,
    /** Only a generated value is a secret, and the rest of a URL follows it. */
    SEGMENT,
    /** The value is no secret. */
    NONE;

    static final int LONGEST_NAME = 80;
    /** Every {@link Ending} holds one of these, so most words need no pattern. */
    private static final List<String> STEMS = List.of("""
            pas psw pw psk secret hash token key auth cred salt pepper _pat cookie pin jwt
            senha contrasena sifre haslo wachtwoord kennwort""".split("\\s+", -1));

    private static final Pattern WORD_BREAK = Pattern.compile("(?<=[a-z])(?=[A-Z])|-");
    /** What may follow a name without changing its meaning, as in {@code API_KEY_2}. */
    private static final Pattern VARIANT = Pattern.compile(
            "(?:_?\\d|_(?:prod|dev|local|staging|test|base|value|data|string|str|confirm|confirmation|plain|default)?)$");
    /** A setting such as {@code MY_SECRET} or {@code --secret-string} holds the secret, and not its name. */
    private static final Pattern SECRET_ITSELF =
            Pattern.compile("(?!.*(?:PULL|TLS|EXISTING))[A-Z\\d_]*SECRET|(?i:.*secret[_-]?string)");

    /** How a name ends, once it is in snake case. The first row that fits decides, and a test runs each example. */
    enum Ending {
        SWITCH(
                "skip_password",
                NONE,
                "(?:no|ask|(?<=__)ask_[a-z]++|allow_empty|use|with|show|has|is|reset|update|prompt|skip|forgot|by)_?(?:pass\\w*|pwd|token)"),
        OTHER_MEANING("proxy_pass", NONE, "proxy_pass|com_?(?:pass\\w*|pwd|token)|oldpwd"),
        FEISHU_ID(
                "folder_token",
                NONE,
                "(?:file|folder|doc|document|node|obj|base|\\w*sheet|wiki|parent|source|target|space|block|image|^_*app)_?token"),
        CURSOR(
                "page_token",
                NONE,
                "(?:page|next|sync|continuation|starting|idempotency|request|lock|change|sequence)_?token"),
        FULL_PASSWORD(
                "db_password",
                PASSWORD,
                "\\w*(?:pass_?word|passwd|passphrase)|psk|\\w*cli_auth|masterauth|basic_?auth|bind_?credentials?|authtok"),
        MISTYPED_PASSWORD("db_pasword", PASSWORD, Vocabulary.MISTYPED + "|pswd?|passw"),
        FOREIGN_PASSWORD(
                "db_senha", PASSWORD, "senha|contrasena|sifre|haslo|wachtwoord|passwort|kennwort|mot_?de_?passe"),
        SHORT_PASSWORD_OF(
                "smtp_pw",
                PASSWORD,
                "(?:db|\\w*sql|pg|postgres|mongo|redis|ldap|ftp|ssh|smtp|e?mail|\\w*mq|rabbit|\\w*store|key|wifi|require|control|dashboard"
                        + "|root|admin|user|login|sudo|become|bind|auth|default)_?(?:pass|pwd|pw)"),
        SECRET_OF(
                "client_secret",
                SECRET,
                "(?:client|admin|app|api|jwt|session|cookie|webhook|signing|shared|consumer|\\w*auth|key)_?secret"),
        ERLANG_COOKIE("erlang_cookie", SECRET, "erlang_?cookie"),
        SECRET_KEY(
                "api_key",
                SECRET,
                "(?:api|secret|secret_access|secret_or|encrypt|encryption|signing|jwt|token|aes|hmac|pre_?shared|(?<!kms_)master|security)_{0,2}key"),
        PIN("admin_pin", Label.PIN, "pin"),
        SECRET_TOKEN(
                "bot_token",
                SECRET,
                "(?:access|auth|api|refresh|bearer|admin|bot|secret|root|vault)_?token|root_token_id"),
        SHORT_PASSWORD("pass", TOKEN, "\\w*pass|passkey|passcode|\\w*pwd|pw"),
        ANY_TOKEN("gh_token", TOKEN, "\\w*token|api_tokens|(?:access|app|master|shared)_?key|redis_auth"),
        SECRET_OR_ITS_NAME(
                "tls_secret",
                KEY,
                "\\w*secret|auth|authorization|credentials?|pat|salt|pepper|jwt|api_hash|auth_?code"),
        KEY_OF("license_key", KEY, "(?:private|account|license|auth\\w*|client|admin|service|subscription)_?key"),
        KEY_NEITHER_PUBLIC_NOR_AN_ID(
                "maps_key",
                KEY,
                "^(?!.*(?:pub|object|file|image|cache|s3|gpg|recv|idempotency"
                        + "|row|sort|partition|project|primary|foreign|routing|issue|tenant|websocket|web_socket)).*(?:[a-z\\d]_?key|(?:api|app)_?key_(?!id|name|hash|sha)[a-z]+)");

        final String example;
        final Label label;
        private final Pattern pattern;

        Ending(String example, Label label, String lastWords) {
            this.example = example;
            this.label = label;
            this.pattern = Pattern.compile("(?<![a-z])(?:" + lastWords + ")$");
        }

        static Optional<Ending> of(String name) {
            return Arrays.stream(values())
                    .filter(row -> row.pattern.matcher(name).find())
                    .findFirst();
        }
    }

    /** Returns whether any literal after such a label is a secret. */
    boolean isSure() {
        return this == PASSWORD || this == SECRET;
    }

    /** Returns whether such a label often stands before a name or a setting, too. */
    boolean isInDoubt() {
        return this == TOKEN || this == KEY;
    }

    /** Judges a variable, a field, an option or an argument by its name. */
    static Label of(String word, String lowerCase) {
        if (word.length() > LONGEST_NAME || !hasStem(lowerCase)) {
            return NONE;
        }
        String name = WORD_BREAK.matcher(word).replaceAll("_").toLowerCase(Locale.ROOT);
        Label label = Ending.of(VARIANT.matcher(name).replaceFirst(""))
                .map(row -> row.label)
                .orElse(NONE);
        if (label == TOKEN && word.matches(".*_(?:PASS|PW)|.+PWD|--.*-(?:pass|pwd)|-pw")) {
            return PASSWORD;
        }
        return label == KEY && SECRET_ITSELF.matcher(word).matches() ? TOKEN : label;
    }

    private static boolean hasStem(String word) {
        for (String stem : STEMS) {
            if (word.contains(stem)) {
                return true;
            }
        }
        return false;
    }
}
