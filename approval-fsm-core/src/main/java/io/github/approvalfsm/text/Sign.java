package io.github.approvalfsm.text;

import java.util.EnumSet;
import java.util.Set;
import java.util.regex.Pattern;

/** What the text around a label or a value tells. Each pattern is tried where its example has a ‸, and a test does so. */
enum Sign {
    // What looks like a label is none, or a shell would run a word of its value.
    IN_PATH("/data/‸token=a", "(?<=\\S/)[\\w-]++(?!>)"),
    AS_HOST("ssh ‸password=a@b", "(?<=ssh )"),
    BEFORE_COMMAND("X=‸token: reboot", "(?<=\\w=|(?:sudo|env|exec) -\\w )[\\w-]++:?\\s"),
    DEPENDENCY(
            "\"‸auth-token\": \"^4.0.1\"",
            "(?<=[\"/])[a-z\\d]++-[a-z\\d-]++\": ?\"[~^]?\\d{1,3}+\\.\\d{1,3}+\\.[\\dx]{1,4}+[\"-]"),
    ERROR_CODE(
            "‸ER_WRONG_PASSWORD = 1133",
            "(?:ER|ERR|ERROR)_\\w++ ?[=:]? ?\\d{1,5}+(?!\\w)|(?i)err(?:or)?_?(?:invalid|wrong|bad|weak)"),
    SPLIT_AGAIN("ssh db ‸PASS='a reboot'", "(?=\\w++=[\"'][^\\s\"';&|]{1,200}+[ ;&|])(?<=(?:ssh|eval) .{0,200})"),

    // A plain word after this label is no variable of source code.
    ENVIRONMENT("‸DB_PASS=word", "[A-Z\\d_]++(?:=| [?:]= )|(?<=ENV |SetEnv |setx )\\w++ "),
    OPTION(
            "deploy ‸--password word",
            "-[\\w-]++(?:=| (?! |(?:options?|flags?|argument|parameter|the|and|for|are|was|with|when|will|can|must|not)\\b))"),
    END_OF_OPTION("dump --server.‸password word", "(?<=\\s--[\\w.-]{1,60}\\.)[\\w-]++ "),
    SPACED_SETTING(
            "‸requirepass word", "(?:requirepass|masterauth|(?<=^|[\n'\"])\\w+_password) ++\\S{1,100}+(?:'?\n|\"[,}])"),
    PARAMETER(
            "/shop?‸password=word",
            "(?<![(,]|, |self\\.|this\\.|SET |WHERE |AND )[\\w-]++]?=[\\w-]{1,100}+(?!\\.\\w|\\s{0,80}+(?:\\)|,\\s))"),
    HEADER("curl -H '‸X-Api-Key: word'", "(?<=(?:-H|--header) [\"'])"),
    HELM_VALUE("--set a=b,‸password=word", "(?=[\\w-]++=)(?<=--set[ =]\\S{1,200})"),
    SETTING(
            "db:\n  ‸password: word",
            "(?=[\\w-]++(?:=| ?: {1,20})[\\w-]{1,100}+(?:@[\\w.-]{1,60}+)?(?:'? {0,40}+[\n\r](?!\\s{0,80}+[})])|\"[,}]| ++#))"
                    + "(?:(?<=(?:^|[\n\r]|\":[\"'])[\\w.:\\s#*+-]{0,60})(?<!\\w |self\\.|this\\.)|(?<=\\b[A-Z][a-z]{1,12} )|(?=[A-Z]))"),

    // A plain word that ends its line is no variable either, if the line is unindented or no source code is near.
    // An alias, a constant and a field are no plain words, and a remark may follow.
    LAST_ON_LINE(
            "# db.‸password  = word ; a remark",
            "(?<!param |@)[\\w-]++(?:[ \t]*+:[ \t]++|[ \t]++=[ \t]*+|(?<=\\w\\.[\\w-]{1,60})[=:])"
                    + "(?!\\*|[A-Z\\d]++_[A-Z]|\\w++\\.[A-Za-z_]|\\w+_password\\b)[^\\s\"']{1,100}+"
                    + "(?<!,)(?:[ \t]*+(?:'?[\n\r](?!\\s{0,80}+\\)|\\s{0,80}+}(?<=: .{1,100}\\s{1,80}}))|\"[,}])"
                    + "|[ \t]++(?:[#;]|//))"),
    UNINDENTED(
            "db.‸password = word",
            "(?=[\\w-]++ *+= *+[A-Za-z\\d]++(?![\\w.]))(?<=(?:^|\n|\":[\"'])[\\w.]{0,60})(?<!self\\.|this\\.)"),
    SOURCE_CODE(
            "‸return stored",
            "\\w\\((?!s\\))|(?<!=\\w{1,40});\\s*+\n|\\b(?:self\\.|this\\.|UPDATE \\w{1,60}+\\sSET)|(?m:^|(?<=[\"']))[ \t+-]*+(?:return|def|let|var|val|const|class|import|if|else|func|function) "),

    // A label that could name something else means a secret here.
    SECRET_SETTING(
            "jwt.‸secret: word",
            "(?i)(?!-|[\\w-]*?(?:pull|tls|existing|has|is_|use))(?=[\\w-]*secret\"?(?:: (?:str = )?|[ \t]*+=[ \t]*+)(?!\\S{0,200}/))"
                    + "(?<=(?:^|\n|\":[\"'])[\\w.\\s\"#*+-]{0,60})(?<!^\")"),
    SECRET_VARIABLE(
            "‸GH_TOKEN=word",
            "(?!\\w*(?:PULL|TLS|EXISTING))(?:[A-Z\\d_]*(?:TOKEN|SECRET|(?:ACCESS|APP|AUTH|SIGNING|LICENSE|ADMIN)_?KEY)|PASS)(?:=|:(?! ?[A-Z][a-z])|\n *+value:)"),
    SHORT_PASSWORD(
            "{ ‸pass: 'word' }",
            "(?i)(?<![\\w-] )(?!(?-i:PASS): )(?:pass|pwd|pw)(?:[\"']?: |:[\"']|(?:\\[])?[ \t]*+=)|(?<![a-z]s )(?:\\w{1,40}_)?(?-i:[Pp]ass|pwd?)[\"']?: |(?:pass|pwd)(?:\\[])? = [\"']|(?<=define\\( ?[\"'])pass[\"']"),
    AFTER_USERS_OPTION("install --dbuser bob ‸--pass word", "(?=--pass[ =])(?<=--\\w{0,9}user[ =][^\n;|&]{1,120})"),
    CALLS_ITSELF_SECRET(
            "‸session_key: my-secret",
            "(?i)(?!-)(?:[\\w-]*(?:token|salt)|(?:[\\w-]*(?:session|cookie|private|shared|auth|sign|app)[_-]?)?key)(?:=|: |(?:[\"']:| ?=| ?:) ?(?=[\"']))"
                    + "[\"']?(?=[\\w -]{1,100}+(?![./]))(?:[\\w -]{0,60}?secret|password\\b|my[_-]?(?:token|salt))"),
    QUOTED_SECRET(
            "{ ‸salt: 'word' }",
            "\\w*(?:secret|salt)(?:'?:| ?=) ?[\"'](?<!-secret=.)|pepper\"?: [\"']|(?<=-s )secret="),

    // The word "key" is a label only as the end of a longer one.
    TWO_WORDS("Secret ‸Key: word", "(?i)(?<=(?:secret|access|api|app|encrypt|jwt|unseal)[ .:])"),

    // A value, or a token with an issuer's prefix, is a name.
    TAG("vault-token‸:latest", ":[\\w-]"),
    FILE_OPERAND(
            "rm -rf ‸sk-a",
            "(?<=(?<![\\w$.-])(?:rm|rmdir|mv|cp|ln|shred|unlink|truncate|chmod|chown|mkdir|Remove-Item) [^\n;|&,]{0,200})"),
    PART_OF_NAME("/data/‸sk-a", "(?<=[$%.@~*?\\]}/\\\\]|\\$[{(]|\\s> |(?i:path|file|dir|host)[\"':=]{1,3})"),
    COMMAND_OR_HOST("sudo ‸sk-a", "(?<=(?:ssh|ping|sudo|then|[;|&]) )"),

    // What a text does with a variable. Assigning to it, testing it and giving it to a PHP function are no reads.
    READ("echo ‸$NAME", "(?:\\$(?:env:|\\{)?|%(?=\\w++%)|printenv )(\\w++)(?! ?=|:=|->|\\[|\"? ])"),
    IN_REMARK("# see ‸$NAME", "(?<=(?:^|\n)[ \t]{0,40}# [^\n]{0,200})"),
    ARGUMENT_OF_CALL("connect($host, ‸$NAME)", "(?=\\$\\w++[,)])(?<=\\w\\([^;&|`\n]{0,200})"),
    NOT_COPIED(
            "-p ‸$NAME",
            Values.VARIABLE + "(?!\"?(?:[;\n]| &&)(?<=\\w=\"?\\$\\S{1,60} ?[;\n&]&?)(?<! --\\S{1,100} ?[;\n&]&?))"),
    WITH_DEFAULT("‸${NAME:-word}", "\\$\\{[\\w.-]{1,80}+:"),
    ASSIGNED("NAME=‸word1", "(?<=[\\w\"'] {0,20}[=:] {0,20}[\"']?)"),
    RAW_VALUE("A='‸k,7(z'", "(?<=\")[^\"\n]{1,200}+(?=\")|(?<=')[^'\n]{1,200}+(?=')|\\S{1,200}+"),
    AFTER_EMPTY_VALUE("NAME= ‸reboot", "(?<=\\w= {1,20})"),
    ENDS_SETTING("a = 'word‸', # a remark", "[\"']?[,;]?[ \t]{0,80}+[\r\n#]"),
    LAST_WORD("a ‸value='", "(?<![\\w-])([\\w-]++)\\W{0,5}+\\z"),

    // Secrets on the lines below their label.
    KEY_HEADER(
            "-----BEGIN‸ EC PRIVATE KEY-----", " [A-Z ]{0,10}PRIVATE KEY[A-Z ]{0,6}-----(?:\\s.{1,20}: .{1,60}){0,2}"),
    KEY_BLOCK("‸keyfile_content: |", "(?i)(?![\\w-]{0,80}pub)[\\w-]{1,80}+: [|>]-?"),
    KEY_FOOTER("‸\n-----END", "[\r\n]++[-+]?[ \t]*+-{4,5}END"),
    KEY_LINE("‸\n  TUlJRQ==\n", "[\r\n]++[-+]?[ \t]*+([A-Za-z0-9+/]++=*+)(?=[\r\n])");

    private static final Set<Sign> NO_LABEL = EnumSet.of(AS_HOST, BEFORE_COMMAND, DEPENDENCY, ERROR_CODE);

    static final Set<Sign> LITERAL = EnumSet.range(ENVIRONMENT, SETTING);
    static final Set<Sign> SURE = EnumSet.range(SECRET_SETTING, QUOTED_SECRET);

    final String example;
    final Pattern pattern;

    Sign(String example, String pattern) {
        this.example = example;
        this.pattern = Pattern.compile(pattern);
    }

    /** Returns whether the word at {@code start} only looks like a label, in a setting and in prose alike. */
    static boolean isNoLabel(CharSequence text, int start) {
        return NO_LABEL.stream().anyMatch(sign -> sign.end(text, start) >= 0);
    }

    /** Returns where this sign ends if it begins at {@code start}, or -1. */
    int end(CharSequence text, int start) {
        return Unescaped.end(pattern, text, start);
    }
}
