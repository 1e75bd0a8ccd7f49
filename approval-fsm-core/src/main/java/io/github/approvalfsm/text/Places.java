package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Label.KEY;
import static io.github.approvalfsm.text.Label.NONE;
import static io.github.approvalfsm.text.Label.PASSWORD;
import static io.github.approvalfsm.text.Label.SECRET;
import static io.github.approvalfsm.text.Label.SEGMENT;
import static io.github.approvalfsm.text.Label.TOKEN;
import static io.github.approvalfsm.text.Values.before;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * Where a secret stands: after some word comes a gap, and then the value. Each place has an example, with the secret in
 * «», which a test runs. Every repeat in a pattern is bounded, so that a scan takes linear time.
 */
final class Places {
    private static final String PAD = "[ \t]{0,40}+";
    private static final String CLOSE = "[\"']?[\\])]?"; // The end of a quoted label.
    private static final String QUOTE = "(?=[\"'])";
    private static final String COMMA = "[\"'] ?,\\s{0,40}+" + QUOTE; // From one quoted argument to the next.
    private static final String STRING = "[\"'][^\\s\"']{3,200}+[\"']";
    private static final String ARG = "(?:[^\\s;|&<>`$()]{1,100}+ )"; // One word of a command.
    private static final String USER = "[\"']?[\\w.@+/\\\\${}-]{0,100}+";
    private static final String LATER = "(?=\\s)[^\n;|&]{0,300}?\\s"; // Any words of the same command.
    private static final String SHELL = "\\w{0,2}sh\\b";
    /** What may say that a password comes on the standard input. Most programs read their work there. */
    private static final String PASSWORD_INPUT =
            "(?:(?:pass[a-z]{0,6}|token|secret|key|sudo -|passwd [^\n;|&]{0,60})-stdin|-stdinpass|encrypt_string)";

    /** The operands of these commands are names, even one such as "mysql" or "db-password". */
    private static final String ON_NAMES = "find|grep|rg|ls|cat|cp|mv|rm|mkdir|tar|wget|mvn|cargo|pytest"
            + "|git (?:push|branch|checkout|merge|diff|log)|(?:kubectl|docker) (?:delete|get|rm|stop)";

    /** Holds after a word that is no operand of such a command, or is part of another command that it starts. */
    private static final String UNLESS_OPERAND = "(?:(?<=(?:-exec|-execdir| --) [^\n;|&]{1,200})"
            + "|(?<!(?:^|[\n;|&(`\"'] ?|sudo |xargs )(?:" + ON_NAMES + ") [^\n;|&(`\"']{1,200}))";

    private static final String PRINTED = " (?:-n |-e |[\"']?%s\\s?[\"']? )?"; // The options of echo or printf.
    private static final String OR_ELSE = "(?:\\s{1,40}+(?:\\|\\||\\?\\?|\\?:|or|\\{) | ?\\| ?default\\()" + QUOTE;
    private static final String CHINESE_IS =
            CLOSE + "(?:\\*\\*)? ?(?:[改设重置]{0,3}[是为為成])?(?:[:=]|(?<=\\| .{2,20} )\\|)?(?:\\*\\*)? ?(?:(?<=[:* ])`)?";
    private static final String IN_URL = "[\\w-]{16,200}+"; // A token within a URL.
    /** A password in a URL. Digits and a # are a port and a fragment. */
    private static final String BEFORE_HOST =
            "(?:" + Values.VARIABLE + "|(?!\\d{0,9}#)[\\w\\p{L}+.%~!^=#*$-]{1,100}+(?:@[\\w+%!^-]{0,64}+(?=@))?)(?=@)";
    /** After {@code NAME=} and a space comes a command, so that form allows no space. */
    private static final String ASSIGN = CLOSE + "(?:=|" + PAD + "(?::=|\\?=|\\|\\|=|:-?|(?<=\\s)=)" + PAD + ")";

    private static final String END_OF_COMMAND = "(?<=[\"'])|[\n\r;&|`)]|[.,?]{1,9}+[\\s\"']| ++[-&|>#;\n]";
    private static final String USUAL = "(?:" + Values.Shape.WELL_KNOWN_PASSWORD.pattern
            + "|(?:[a-z]{0,20}pass(?:word)?|secret|changeme)\\d{0,4}|admin|root)";

    static final Pattern ANY_VALUE = Pattern.compile(before(Values.FREE));

    /** What lies between a {@link Label} and its value. A literal place is one where no variable or prose can stand. */
    enum AfterLabel {
        ENCODED_VALUE("APP_KEY=base64:«Xk29fjq0Lm7z»", true, ASSIGN + "[\"']?base64:"),
        WRAPPED_STRING(
                "PASSWORD=N'«sunshine»'",
                true,
                ASSIGN
                        + "(?:[Nubr]|(?:Buffer\\.from|\\[]byte|(?i:md5|sha\\d{0,3}|password))\\(|[\"']?\\{\\{ ?)"
                        + QUOTE),
        SQL_USERS_PASSWORD("SET PASSWORD FOR app = '«sunshine»'", false, " (?:FOR|for) \\S{1,100}+ = "),
        SETTER("setPassword('«sunshine»')", true, "\\((?=" + STRING + "\\))"),
        TYPED_VARIABLE(
                "password: str = Field('«sunshine»')",
                false,
                "(?::? \\w{3,6}|: [\\w\\[\\]| ]{3,30}?) = (?:(?:Field|SecretStr)\\((?:default=)?" + QUOTE + ")?"),
        SECOND_ARGUMENT(
                "put('password', '«sun»')",
                true,
                "(?=[\"'],)(?<=\\( ?[\"'][\\w.:-]{1,80})" + COMMA + "(?=" + STRING + " ?\\))"),
        PHP_CONSTANT(
                "define('PASSWORD', '«open sesame»')", true, "(?=[\"'] ?,)(?<=define ?\\( ?[\"']\\w{1,80})" + COMMA),
        ARROW(
                "['password' => '«sunshine»']",
                true,
                CLOSE + PAD + "=>" + PAD + "(?=(?:" + STRING + "|\\$\\w{1,40}+)\\s{0,80}+[,)}\\]])"),
        XML_ELEMENT(
                "<password>«sunshine»</password>",
                true,
                "(?:[\"']| Type=\"\\w{1,40}+\")?>\\s{0,80}+(?:<[Vv]alue>)?(?=[^\\s<]{1,200}+\\s{0,80}+</)"),
        VALUE_FIELD(
                "name: PASSWORD\nvalue: «sun»",
                true,
                CLOSE + "[,\\s][\\s+]{0,80}+[\"']?(?:Parameter)?[Vv]alue" + ASSIGN),
        VALUE_PROPERTY("password.db.value=«sunshine1»", false, "(?:\\.\\w{1,20}){0,3}\\.value" + ASSIGN),
        VALUE_OPTION("set --name db-password --value «sunshine»", true, " (?:--value|--body)[ =]"),
        TERRAFORM_DEFAULT(
                "variable \"password\" { default = \"«sun»\" }",
                false,
                "(?:\"? \\{|: \\{| = env\\()[^{}]{0,200}?\\sdefault" + ASSIGN),
        DEFAULT_BELOW(
                "DbPassword:\n  Type: String\n  Default: «sun»",
                true,
                ":\n(?: {1,40}+\\w{1,40}+: [^\n]{1,200}+\n){0,6} {1,40}+Default: "),
        OWN_DEFAULT("-a ${DB_PASS:=«sunshine»}", true, "(?=:)(?<=\\$\\{[\\w.-]{1,80}):[-=]?+(?![?+])"),
        VARIABLES_DEFAULT("password: ${DB:«sun»}", true, ASSIGN + "[\"']?\\$\\{[\\w.-]{1,80}+:[-=]?+(?![?+])"),
        SHELL_DEFAULT(
                "--root-pw ${PW-«sunshine»}",
                true,
                "(?:" + ASSIGN + "| )[\"']?\\$\\{[A-Z\\d_]{1,80}+-(?![A-Z-]{1,80}+})"),
        OWN_FALLBACK("env.DB_PASS || '«sunshine»'", true, CLOSE + "\\)?" + OR_ELSE + "|[\"'], ?default ?= ?" + QUOTE),
        LOOKUPS_FALLBACK(
                "password: env('DB', '«sunshine»')",
                true,
                ASSIGN + "(?i:[\\w.]{0,20}env)[\\w.]{0,60}+(?:[(\\[][\"'][\\w.]{1,80}+[\"'][)\\]]?)?"
                        + "(?:(?<=[\"']), ?" + QUOTE + "|" + OR_ELSE + ")"),
        AFTER_USER("BASIC_AUTH=bob:«sunshine»", true, "(?<=(?i:auth))(?:=|: )" + USER + ":"),
        XML_PAIR(
                "<name>password</name><value>«sun»</value>",
                true,
                "</(?:name|param-name|key)>\\s{0,80}+<(?:value|param-value|string)>(?=[^\\s<]{2,200}+</)"),
        XML_TEXT("<password><![CDATA[«sunshine»]]>", true, "><!\\[CDATA\\["),
        ONE_USERS_ENTRY(
                "node['password']['bob'] = '«sunshine»'",
                true,
                "[\"']?]\\[[\"':]\\w{1,40}+[\"']?]" + PAD + "= " + QUOTE),
        C_ARRAY("char password[] = '«sunshine»'", true, "\\[\\d{0,3}] = " + QUOTE),
        UNENCODED("password={noop}«sunshine»", true, "(?:" + ASSIGN + "|\\()[\"']?\\{noop}"),
        FOLDED_YAML("password: >-\n  «sunshine»", true, ": [>|]-?\n {1,40}+(?=\\S{3,200}+\n)"),
        YAML_BELOW("password:\n  «sunshine1»", false, ":\n {1,40}+(?=[^\\s:]{3,200}+" + Values.LINE_END + ")"),
        YAML_TAG("password: !!str «sunshine»", true, ": (?:&\\w{1,40}+|!!str) "),
        ERLANG_BINARY("{password, <<\"«sunshine»\">>}", true, ", ?<<" + QUOTE),
        NUMBERED_PROPERTY("db.password.0=«sunshine»", true, "\\.\\d="),
        NUMBERED_KEY("Unseal Key 1: «Xk29fjq0Lm7zXk29»", false, "(?<=Key) \\d\\d?: "),
        ANSWER_TO_PROMPT("Secret Access Key [None]: «Xk29fjq0Lm7zXk29»", false, " \\[[\\w*]{1,40}+]: "),
        STRING_IN_BRACKETS("PASSWORD = (\n  '«sunshine»'\n)", true, " = \\(\n {1,40}+" + QUOTE),
        SECOND_STRING_IN_BRACKETS(
                "PASSWORD = (\n  '$PREFIX'\n  '«sunshine»'\n)",
                true,
                " = \\(\n {1,40}+" + STRING + "\n {1,40}+" + QUOTE),
        SPLICED_INTO_JSON("password:\"'\"«sunshine»\"'\"", true, CLOSE + ": ?\"'(?=\")"),

        SPACED_PROPERTY(
                "db.password= «sunshine»",
                true,
                "(?<=(?:^|[\n'\"])(?!self\\.|this\\.)[a-z.]{1,60}\\w\\.[\\w-]{1,60}) ?= (?=[\\w-]{3,100}+"
                        + Values.LINE_END + ")"),
        CHINESE_SENTENCE("password是«sunshine1»", false, " ?[是为為]:? ?"),
        ASSIGNMENT("password = «sunshine1»", false, ASSIGN),
        OPTION("deploy --password «sunshine1»", false, "(?:[ \t]{1,40}+(?![a-z]{1,2} )|" + COMMA + ")(?![\"']?-)"),
        SENTENCE(
                "the password is «sunshine1»",
                false,
                "(?= )(?<!passwd)" + UNLESS_OPERAND + " (?:(?:for \\S{1,60}+ )?(?:is:?|to|-) )?" + PAD + "(?!-)");

        final String example;
        final boolean isLiteral;
        final Pattern gap;

        AfterLabel(String example, boolean isLiteral, String gap) {
            this.example = example;
            this.isLiteral = isLiteral;
            this.gap = Pattern.compile(gap);
        }
    }

    /** A place that no label marks, but one of {@code words} does, such as a program's name. */
    record Place(String words, Label label, Pattern gap, Pattern value) {}

    /** Options that take a password in these programs only. One that ends in _ needs a space before its value. */
    static final String OPTIONS = """
            -p         | mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mysqlbinlog obclient
            -p         | mariadb mariadb-dump mariadb-admin 7z 7za rar unrar
            -p -p_     | login sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh twine
            -p -p_     | cypher-shell beeline rabbitmqadmin mycli mydumper useradd usermod unlock-keychain
            -k_ -p_    | openssl ossutil certutil
            /p:        | xfreerdp wfreerdp
            -P -P_     | sqlcmd bcp osql isql tsql mosquitto_pub mosquitto_sub ipmitool zip unzip
            -a_ --pass_ AUTH_ auth_ | redis-cli valkey-cli keydb-cli redis-benchmark
            -w -w_     | ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami ldappasswd add-generic-password
            -N_ -P_    | ssh-keygen
            -c_ -A_ -X_ | snmpwalk snmpbulkwalk snmpget snmpset
            """;

    /** For these, {@code --password} only asks for a prompt, and the next word is a database or a role. */
    private static final String PROMPTING =
            "psql dropdb createdb dropuser createuser vacuumdb reindexdb clusterdb pgcli "
                    + "pg_dump pg_dumpall pg_restore pg_basebackup mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh "
                    + "mariadb mariadb-dump mariadb-admin";

    /** The other places. The first that claims a value decides about it. */
    enum AfterWord {
        PROMPT(
                "dropdb --password shop_2",
                at(PROMPTING, NONE, LATER + "--password\\s{1,40}+|\",[^\\]]{0,300}?--password" + COMMA)),
        MYSQL_PROMPT("mysql -u root -p test", at("mysql mysqldump mariadb", NONE, LATER + "-p ")),
        NEW_PASSWORD("mysqladmin -u root password «sunshine»", at("mysqladmin", PASSWORD, LATER + "password ")),

        HTTP_USER(
                "curl -u bob:«sun»",
                option("curl http https ab", "(?:-[a-zA-Z]{0,4}u|-[UaA]|--user=?) ?" + USER + ":")),
        SHARE_USER("lftp -u bob,«sunshine»", option("smbclient rpcclient lftp", "(?:-[Uu] ?|--user=)" + USER + "[%,]")),
        USER_OPTION(
                "copy --creds bob:«sunshine1»",
                at(
                        "--user --proxy-user --auth --creds --src-creds --dest-creds",
                        PASSWORD,
                        "[ =]" + USER + ":(?=\\S{0,40}(?:[\\dA-Z]|pass|pw|secret))(?!\\d++\\s)")),
        KEY_AS_USER("curl -u «Xk29fjq0Lm7zXk29»:", at("curl", SEGMENT, LATER + "-u [\"']?", "[\\w.-]{16,1000}+(?=:)")),
        KEY_OPTION(
                "nuget push -k «Xk29fjq0Lm7zXk29»",
                at("nuget doctl codecov snyk vercel influx coscmd obsutil", KEY, LATER + "-[kst][ =]")),
        ANY_PROGRAMS_LOGIN("newdb -u bob -p «Xk29fjq0Lm7zXk29»", at("-u", KEY, " " + ARG + "-[pP] ")),
        ANY_PROGRAMS_USUAL_LOGIN(
                "newdb -u bob -p «admin»",
                at(
                        "-u --user --username",
                        PASSWORD,
                        " (?!-)" + ARG + "(?:-\\w " + ARG + "){0,4}-[pP] ",
                        USUAL + "(?=" + Values.FREE + ")")),
        ANY_PROGRAMS_REPEATED_LOGIN("newdb -u bob -p «bob»", at("-u", PASSWORD, " (\\w{2,40}+) -p (?=\\1[\\s\"'])")),
        MYSQL_NUMBER(
                "mysql -u bob -p«111» shop", at("mysql mysqldump", PASSWORD, LATER + "-u ?\\w{1,40}+ -p(?=\\d++\\s)")),
        LISTED_OPTION("[\"mysql\", \"-p«sun»\"]", at("mysql mysqladmin", PASSWORD, "\",[^\\]]{0,300}?\"-p(?=[\\w$])")),
        REDIS_LISTED_OPTION(
                "[\"redis-cli\", \"-a\", \"«sun»\"]", at("redis-cli", PASSWORD, "\",[^\\]]{0,300}?\"-a" + COMMA)),
        JOINED_LOGIN("$DB -uroot -p«sunshine»", at("-uroot", PASSWORD, " -p(?!\\s|[\\d.]{1,15}[:,\\s])")),
        SSHPASS_NUMBER("sshpass -p «1234» ssh", at("sshpass", PASSWORD, " -p ")),
        SENTINEL(
                "sentinel auth-pass main «sunshine»",
                at("auth-pass", PASSWORD, "(?<=sentinel auth-pass) " + ARG, before(END_OF_COMMAND))),
        USER_SETTING("user=bob:«sunshine1»", at("user", TOKEN, "=" + USER + ":")),
        ACCOUNT_SETTING(
                "stats auth bob:«sunshine»",
                at(
                        "auth admin_credentials stats_credentials credential",
                        PASSWORD,
                        "(?:(?<!auth)(?:=| = (?=[\"']))|(?<=stats\\s{1,40}auth) {1,40}+)" + USER + ":")),
        SECOND_ACCOUNT(
                "admin_credentials='ann:$A;bob:«moon»'",
                at("admin_credentials", PASSWORD, "=" + USER + ":[^\\s;]{1,100}+;" + USER + ":")),
        BASIC_SCHEME(
                "Basic «Ym9iOnN1bg==»",
                at(
                        "basic",
                        TOKEN,
                        "(?<=Basic) ",
                        "(?:[A-Za-z\\d+/]{4}){2,50}+(?:[A-Za-z\\d+/]{2,3}==?)?(?<![a-z]{5})(?=[\\s\"'`])")),
        SFTP_USER(
                "run sftp bob:«sunshine»:1001",
                at(
                        ":",
                        PASSWORD,
                        "(?<=[\\s\"'`=][a-z]\\w{1,30}:)(?<=(?is:sftp.{1,200}))",
                        "[\\w!@#]{3,100}+(?=::|:10\\d\\d\\b)")),
        REDIS_USER("ACL SETUSER bob on >«sunshine»", at("on", PASSWORD, "(?<=SETUSER \\S{1,60} on) >")),
        REDIS_CALL(
                "redis.auth('«sunshine»')",
                at("auth", PASSWORD, "(?<=(?i:redis|jedis|client)[.:]auth)\\(" + QUOTE, before("\\)"))),
        STORED_SECRET(
                "gh secret set A -b «sunshine1»",
                at("secret secrets put-parameter", TOKEN, LATER + "(?:--value|--body|-b)[ =]")),
        HTPASSWD(
                "htpasswd -bc users bob «sunshine»",
                at(
                        "htpasswd mosquitto_passwd",
                        PASSWORD,
                        " -\\w?(?:nb|bn)\\w? " + ARG + "| -\\w?\\w?b\\w?\\w? " + ARG + ARG)),
        SECOND_OPERAND(
                "add_user bob «sunshine»",
                at(
                        "add_user change_password authenticate_user wpa_passphrase",
                        PASSWORD,
                        " (?!-)" + ARG,
                        before(END_OF_COMMAND))),
        NET_USER("net user bob «sunshine1»", at("net", TOKEN, " user " + ARG + "| use " + ARG + "{1,2}/user:" + ARG)),
        SED_REPLACEMENT(
                "sed -i 's/A/PASS=«sunshine»/'",
                at(
                        "sed",
                        PASSWORD,
                        " -i \\S{1,100}(?i:pass\\w{0,4}|secret|token|api_key)=",
                        "[\\w!^+-]{4,100}+(?=[@/|#]g?[\"'])")),
        MINIO_ALIAS(
                "mc alias set s url bob «sun»", at("mc", PASSWORD, " (?:alias set|config host add) " + ARG + "{3}")),
        POETRY_LOGIN("http-basic.repo bob «sunshine»", at("http-basic", PASSWORD, "\\." + ARG + ARG)),
        ORACLE_LOGIN(
                "sqlplus scott/«tiger»@db",
                at(
                        "sqlplus sqlcl expdp impdp rman sqlldr",
                        PASSWORD,
                        " (?:-\\w |target )?[\"']?\\w{1,60}+/",
                        "[\\w#$!]{2,100}+(?=[@\\s\"'])")),
        ORACLE_ADDRESS(
                "conn scott/«tiger»@db:1521",
                at("/", PASSWORD, "(?<=[\\s\"'=]\\w{1,30}/)", "[\\w#$!]{2,100}+(?=@(?://|[\\w.-]{1,60}+:1521))")),
        POWERSHELL(
                "ConvertTo-SecureString '«sunshine»'",
                at("convertto-securestring", PASSWORD, " (?:-String |-AsPlainText |-Force ){0,3}(?=[\"'$])")),
        HERE_STRING(
                "sudo -S ls <<< «sunshine»",
                at(
                        "--password-stdin --stdin -s",
                        PASSWORD,
                        "(?<=" + PASSWORD_INPUT + "|sudo -S)(?! " + SHELL + ")[^\n;|&<]{0,100}+<<< ?")),
        PIPED_TO_LOGIN(
                "echo «sunshine» | kinit",
                at(
                        "echo printf",
                        PASSWORD,
                        PRINTED,
                        before(" ?\\|[^\n;|&]{0,200}?(?:" + PASSWORD_INPUT + "|sudo -k?S (?!" + SHELL
                                + ")|-with-token|kinit|vncpasswd|-fd 0|secrets? (?:create|set|versions add))"))),
        PIPED_TO_ENCODER(
                "echo -n «admin123» | base64", at("echo printf", PASSWORD, PRINTED, USUAL + "(?=[\"']? ?\\| ?base64)")),
        HASHED(
                "bcrypt('«sunshine»')",
                at(
                        "bcrypt crypt hashsync hash encode password_hash generate_password_hash make_password",
                        PASSWORD,
                        "(?:(?<!\\bhash|encode)|(?<=asswordEncoder\\.encode|bcrypt\\.hash)|::make)\\(" + QUOTE,
                        before("[,)]"))),
        DEBCONF(
                "mysql/root_password password «sunshine»",
                at("password", PASSWORD, "(?<=\\w/[\\w-]{1,40} password) ", before(END_OF_COMMAND))),
        PIPED_PAIR(
                "echo bob:«sunshine» | chpasswd",
                at(
                        "echo printf",
                        PASSWORD,
                        PRINTED + USER + ":",
                        before(" ?\\| ?(?:sudo )?(?:/[a-z/]{1,20}/)?(?:chpasswd|base64(?! -[dD-]))"))),
        SQL_USER(
                "CREATE USER a IDENTIFIED BY '«sunshine»'",
                at(
                        "identified",
                        PASSWORD,
                        "(?is)(?<=(?:user|grant|link) .{0,200})(?: with \\w{1,40})? by" + PAD
                                + "(?=[\"']|\\w{0,30}\\d|(?-i:(?<=BY )[a-z])|\\w++(?:;| default| account unlock| quota))")),

        OPENSSL("openssl rsa -passin pass:«sunshine»", at("-passin -passout -pass", PASSWORD, " [\"']?pass:")),
        NEXT_ITEM(
                "- --requirepass\n- «sunshine»",
                at("--requirepass --masterauth --password", PASSWORD, "[\"']?\n {0,40}+- ")),
        PHP_CONNECTION(
                "mysqli_connect('host', 'bob', '«sunshine»')",
                at(
                        "mysqli_connect mysqli mysql_connect pdo",
                        PASSWORD,
                        "\\( ?(?:(?:[\"'][^\\s\"']{1,200}+[\"']|\\$\\w{1,40}+), ?){2}" + QUOTE)),
        EGG_KEYS(
                "config.keys = app.name + '«_1648_7952»'",
                at("keys", PASSWORD, "(?<=config\\.keys) = [\\w.]{1,40}+ \\+ " + QUOTE)),
        ONE_DIGIT_IN_CONNECTION(
                "uid=sa;pwd=«1»;", at("pwd password", PASSWORD, "(?i)(?<=\\w;pwd|\\w;password)=", "\\d(?=[;\"'])")),
        KEY_OF_JWT_SECTION(
                "jwt:\n  issuer: shop\n  key: «sunshine»",
                at(
                        "jwt jwtsettings jwtconfig jwtoptions tokens token",
                        SECRET,
                        "(?:(?<!tokens?):|\": \\{)\n(?: {1,40}+(?!name|existing|secretName)\"?\\w{1,40}+\"?: [^\n{]{1,200}+\n){0,4}"
                                + " {1,40}+\"?[Kk]ey\"?: (?!\"?[\\w-]{1,100}+\\.[a-z]{3}\\b)")),
        JUPYTER(
                "lab --ServerApp.token=«sunshine»",
                at(
                        "serverapp notebookapp --serverapp --notebookapp --identityprovider",
                        SECRET,
                        "\\.token(?:=| = " + QUOTE + ")")),
        ROUTER(
                "enable secret «sunshine»",
                at(
                        "enable",
                        PASSWORD,
                        "(?<=(?:^|[\n\"'])enable) (?:password|secret) (?![a-z]{2,20}(?:tion|ing)\\b)",
                        before(Values.LINE_END))),
        ERLANG_OPTION("erl -setcookie «sunshine»", at("-setcookie", PASSWORD, " ")),
        ADMIN_OPTION(
                "start --admin=bob:«sunshine»",
                at("--admin --credentials --basic-auth", PASSWORD, "[ =]" + USER + ":(?![\\d/])")),
        HTPASSWD_IMAGE(
                "run a/htpasswd bob «sunshine»",
                at("htpasswd", PASSWORD, "(?<=\\w/htpasswd)(?<!bin/htpasswd) (?!-)" + ARG, before(END_OF_COMMAND))),
        NEO4J("NEO4J_AUTH=neo4j/«sunshine»", at("neo4j_auth", PASSWORD, "(?:=|: )[\"']?neo4j/")),
        LOGIN_CALL(
                "login('bob', '«sunshine»')",
                at(
                        "auth login getconnection httpbasicauth http_auth basic_auth networkcredential plaincredentials",
                        PASSWORD,
                        "=?\\((?:\\w{1,40}+, ?)?(?:[\"'][^\\s\"']{1,200}+" + COMMA + "){1,2}",
                        before("\\)"))),
        NEW_USER_CALL(
                "create_user('bob', 'bob@example.com', '«sunshine»')",
                at(
                        "create_user create_superuser",
                        PASSWORD,
                        "\\(" + STRING + ", ?[\"'][\\w.+-]{1,60}+@[\\w.-]{1,60}+" + COMMA)),
        SEQUELIZE(
                "new Sequelize('shop', 'bob', '«sunshine»')",
                at("sequelize", PASSWORD, "\\((?:[\"'][^\\s\"']{1,200}+" + COMMA + "){2}")),
        WIFI_CALL(
                "WiFi.begin('home', '«sunshine»')",
                at("wifi", PASSWORD, "\\.(?:begin|softAP)\\([^,()\n]{1,60}+, ?" + QUOTE)),
        JWT_CALL(
                "jwt.sign(a, '«sunshine1»')",
                at("jwt", TOKEN, "\\.\\w{4,6}\\((?:\\w{1,40}+|\\{[^{}]{0,200}+}), ?" + QUOTE)),
        CLIENT_CALL("Client('«Xk29fjq0Lm7zXk29»')", at("client", KEY, "\\(" + QUOTE, before("\\)"))),
        SECRET_HALF_OF_KEY(
                "build('cli_a5f8e2d9b7', '«Xk29fjq0Lm7zXk29»')",
                at(
                        "build newbuilder basiccredentials basicawscredentials",
                        KEY,
                        "\\([^()\n]{0,99}?(?:AKI|LTAI|cli_)\\w{9,40}+" + COMMA)),
        CHINESE_PASSWORD(
                "密码是«sunshine1»",
                at(
                        "码 碼 令",
                        PASSWORD,
                        "(?<=密码|密碼|口令)" + CHINESE_IS + "(?=[\"']|\\S{0,30}[\\d!@#-]|(?<=[:`]|: )\\w{3,40}+[`\n])")),
        CHINESE_KEY("密钥是«sunshine1»", at("钥 鑰 牌", TOKEN, "(?<=密钥|密鑰|秘钥|令牌)" + CHINESE_IS)),
        AUTHORIZATION(
                "Authorization: Basic «Ym9iOnN1bg==»",
                at("authorization proxy-authorization", TOKEN, ASSIGN + "[\"']?[A-Za-z-]{3,12} ")),
        BARE_KEY(
                "key: «Xk29fjq0Lm7zXk29»",
                at(
                        "key sk ak license",
                        KEY,
                        "=|: (?<!\\w \\w{3}: )| = |(?<=\"Key)\": |[\"'](?: value=|]\\s{1,20}+= )")),
        SESSION(
                "Bearer «Xk29fjq0Lm7zXk29»",
                at("bearer unseal login session sessionid jsessionid phpsessid sid csrf", KEY, "=|(?<=[rln]) ")),
        QUERY(
                "/a?sig=«Xk29fjq0Lm7zXk29»",
                at("key code ak appid sig signature x-amz-signature", KEY, "(?<=[?&][\\w-]{2,16})=")),
        K3S_TOKEN(
                "K10::server:«Xk29fjq0Lm7zXk29»",
                at("server agent node", SEGMENT, "(?<=\\w::\\w{4,6}):", "\\w{16,200}+")),
        URL_PASSWORD("ftp://bob:«sun»@host", at(":", PASSWORD, "//[\\w.+%${}@-]{0,100}+:", BEFORE_HOST)),
        DRIVER_PASSWORD(
                "bob:«sunshine»@tcp(db)",
                at(":", PASSWORD, "(?<=thin:)\\w{1,60}+/|(?=[^\\s:]{4,64}@(?:tcp|unix)\\()", BEFORE_HOST)),
        ADDRESS_WITHOUT_SCHEME(
                "bob:«sunshine»@localhost:22",
                at(
                        ":",
                        PASSWORD,
                        "(?=[^\\s:/]{1,64}@(?:[(/]|(?!sha)[\\w.-]{1,60}+:\\d{2,5}\\b))(?<=\\w:)(?<!(?i:mailto|mail|sip|ssh|host|url):)",
                        BEFORE_HOST)),
        AFTER_USERS_VARIABLE(
                "A_PASS=«sunshine»; a $A_USER:$A_PASS",
                at(":", NONE, "(?=\\$)(?<=\\$\\{?\\w{0,40}(?i:user|name|login)(?::-?[\\w.@-]{0,40})?}?:)")),
        PGPASS("db:5432:shop:bob:«sunshine1»", at(":", TOKEN, "\\d{4,5}:[\\w*-]{1,40}+:[\\w-]{1,40}+:")),
        URL_TOKEN(
                "ftp://«Xk29fjq0Lm7zXk29»@host", at(":", SEGMENT, "//(?=" + IN_URL + "(?::[\\w-]{0,40}+)?@)", IN_URL)),
        TELEGRAM("/bot1234567:«Xk29fjq0Lm7zXk29»", at(":", SEGMENT, "(?<=bot\\d{6,12}:)|(?=AA)(?<=\\d{8}:)", IN_URL)),
        BARK("https://api.day.app/«Xk29fjq0Lm7zXk29»", at(":", SEGMENT, "//api\\.day\\.app/", IN_URL)),
        WEBHOOK(
                "/hook/«Xk29fjq0Lm7zXk29»",
                at("hook hooks webhook webhooks", SEGMENT, "/(?:catch/)?(?:\\d{1,20}+/)?", IN_URL)),
        SLACK_WEBHOOK(
                "/services/T01/B01/«Xk29fjq0Lm7zXk29»",
                at("services workflows triggers", SEGMENT, "/T[A-Z0-9]{2,20}+/(?:[A-Z0-9]{3,20}+/){1,2}", IN_URL));

        final String example;

        @SuppressWarnings("ImmutableEnumChecker") // A record of immutable parts.
        final Place place;

        AfterWord(String example, Place place) {
            this.example = example;
            this.place = place;
        }
    }

    private Places() {}

    /** Returns the places by each of their words, which are in lower case. */
    static Map<String, List<Place>> byWord() {
        List<Place> places = new ArrayList<>();
        for (AfterWord row : AfterWord.values()) {
            places.add(row.place);
        }
        OPTIONS.lines().map(row -> row.split(" +\\| ", 2)).forEach(row -> {
            for (String option : row[0].split(" ", -1)) {
                places.add(option(row[1], option.replace('_', ' ')));
            }
        });
        for (int earlier = 0; earlier < 8; earlier++) { // Each of the first eight, as in "Cookie: a=1; sid=«…»".
            places.add(at(
                    "cookie set-cookie",
                    KEY,
                    ASSIGN + "[\"']?(?:[^\\s;\"']{1,400}+; ){" + earlier + "}[\\w.-]{1,60}+="));
            places.add(at(
                    "app_keys api_keys",
                    SECRET,
                    "(?<=KEYS)(?:=|: )[\"']?(?:[^\\s,\"']{1,200}+,){" + earlier + "}",
                    "[\\w+/=-]{6,200}+(?=[,\"'\n])"));
            places.add(at(
                    "required",
                    PASSWORD,
                    "(?<=LoginModule required)(?>[^;]{0,200}?\\suser_\\w{1,40}+=){" + (earlier + 1) + "}+"));
        }
        Map<String, List<Place>> byWord = new HashMap<>();
        for (Place place : places) {
            for (String word : place.words().split(" ", -1)) {
                byWord.computeIfAbsent(word, unused -> new ArrayList<>()).add(place);
            }
        }
        return byWord;
    }

    private static Place at(String words, Label label, String gap) {
        return new Place(words, label, Pattern.compile(gap), ANY_VALUE);
    }

    private static Place at(String words, Label label, String gap, String value) {
        return new Place(words, label, Pattern.compile(gap), Pattern.compile(value));
    }

    /** A file's extension and a profile are no programs, and a few digits after -p are a port. */
    private static Place option(String programs, String option) {
        return at(
                programs,
                PASSWORD,
                "(?=\\s)(?<!\\w\\.\\w{2,3}|--profile \\w{1,20})" + UNLESS_OPERAND + LATER + "(?>" + option
                        + ")(?![\\s-]|\\d{1,5}:|(?<=-p|-p )\\d{1,5}\\s)");
    }
}
