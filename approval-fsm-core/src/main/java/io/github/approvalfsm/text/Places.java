package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.Label.KEY;
import static io.github.approvalfsm.text.Label.NONE;
import static io.github.approvalfsm.text.Label.PASSWORD;
import static io.github.approvalfsm.text.Label.SEGMENT;
import static io.github.approvalfsm.text.Label.TOKEN;
import static io.github.approvalfsm.text.Unescaped.at;
import static io.github.approvalfsm.text.Unescaped.end;
import static io.github.approvalfsm.text.Values.before;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Where a secret stands. Every repeat in a pattern is bounded, so that a scan takes linear time. */
final class Places {
    /** What lies between a word and its value. {@code isLiteral} says that no variable, type or prose stands there. */
    record Place(Label label, Pattern gap, Pattern value, boolean isLiteral) {}

    static final String FILE_COMMANDS = "rm|rmdir|mv|cp|ln|shred|unlink|truncate|chmod|chown|mkdir|Remove-Item";
    static final Pattern IN_FILE_COMMAND =
            Pattern.compile("(?<=(?<![\\w$.-])(?:" + FILE_COMMANDS + ") [^\n;|&,]{0,200})");
    /** After these an issued token is a variable, a host, a file or a command. */
    static final Pattern ISSUED_AS_NAME = Pattern.compile(
            "(?<=[$%.@~*?\\]}/\\\\]|\\$[{(]|\\s> |(?i:path|file|dir|host)[\"':=]{1,3}|(?:ssh|ping|sudo|then|[;|&]) )");

    static final Pattern LAST_WORD = Pattern.compile("(?<![\\w-])([\\w-]++)\\W{0,5}+\\z");
    static final Pattern KEY_HEADER =
            Pattern.compile(" [A-Z ]{0,10}PRIVATE KEY[A-Z ]{0,6}-----(?:\\s.{1,20}: .{1,60}){0,2}");
    static final Pattern KEY_LINE = Pattern.compile("[\r\n]++[-+]?[ \t]*+([A-Za-z0-9+/]++=*+)(?=[\r\n])");

    private static final Map<String, List<Place>> AFTER_WORD = new HashMap<>();

    private static final int MOST_COOKIES = 8;
    private static final String PAD = "[ \t]{0,40}+";
    private static final String CLOSE = "[\"']?\\]?";
    private static final String ARG = "(?:[^\\s;|&<>`$()]{1,100}+ )";
    private static final String USER = "[\"']?[\\w.@+/\\\\${}-]{0,100}+";
    private static final String COMMA = "[\"'],\\s{0,40}+(?=[\"'])";
    private static final String PRINTED = " (?:-n |-e |[\"']?%s\\s?[\"']? )?";
    private static final String LATER_IN_COMMAND = "(?=\\s)[^\n;|&]{0,300}?\\s";
    /** After {@code NAME=} and a space comes a command, so that form allows no space. */
    private static final String ASSIGN = CLOSE + "(?:=|" + PAD + "(?::=|\\?=|:-?|(?<=\\s)=)" + PAD + ")";

    /** Between a label and its value, in any syntax. */
    private static final Pattern AFTER_LABEL = Pattern.compile(String.join(
            "|",
            "=base64:|=N(?=')|\\((?=[\"'][^\\s\"']{4,200}+.\\))|:? \\w{3,6} = ",
            "(?=[\"'],)(?<=\\([\"'][\\w.-]{1,80})" + COMMA + "(?=.[^\\s\"']{4,200}+.\\))",
            "(?:" + CLOSE + PAD + "=>" + PAD + "(?=[\"'][^\\s\"']{4,200}+.[,)}\\]]))|>(?=[^\\s<]{4,200}+</)",
            ASSIGN,
            // The value has a field of its own, as in Kubernetes, XML and Terraform.
            "(?:" + CLOSE
                    + "[,\\s][\\s+]{0,80}+[\"']?(?:Parameter)?[Vv]alue|(?:\\.\\w{1,20}){0,3}\\.value|\" \\{[^{}]{0,200}?\\sdefault(?= ))"
                    + ASSIGN,
            " (?:--value|--body)[ =]| (?:FOR|for) \\S{1,100}+ = | ?[是为為]:? ?"));

    private static final Pattern AFTER_OPTION = Pattern.compile("[ \t]{1,40}+|" + COMMA);
    private static final Pattern IN_PROSE = Pattern.compile("(?<!passwd) (?:(?:for \\S{1,60}+ )?(?:is:?|to) )?" + PAD);
    private static final Pattern ANY_VALUE = Pattern.compile(before(Values.FREE));

    /** A label that is part of a path, or after which a shell would run or connect to a word of the value. */
    private static final Pattern NO_LABEL = Pattern.compile(
            "(?<=\\S/)[\\w-]++(?!>)|(?<=ssh )"
                    + "|(?<=\\w=|(?:sudo|env|exec) -\\w )[\\w-]++:?\\s|(?=\\w++=[\"'][^\\s\"']{1,200}+ )(?<=(?:ssh|eval) .{0,200})");
    /** A variable of the environment, an option that surely takes a value, or a whole line of settings. */
    private static final Pattern BEFORE_LITERAL = Pattern.compile(
            "[A-Z\\d_]++=|-[\\w-]++=|--\\w++-[\\w-]++ [\\w.-]{1,100}+(?: -|[\n\r\"'])|(?=[\\w-]++(?:=|: )[\\w-]{1,100}+"
                    + "(?:'?[\n\r]|\"[,}]| ++#))(?<=(?:^|[\n\r]|\":[\"'])[\\w.:\\s+-]{0,60})(?<!\\w )");
    /** A variable, unless it is copied to another, under whose name it could be run. */
    static final Pattern PASSED_ON =
            Pattern.compile(Values.VARIABLE + "(?!\"?(?:[;\n]| &&)(?<=\\w=\"?\\$\\S{1,60} ?[;\n&]&?))");

    static {
        // For these, --password only asks for a prompt, and the next word is a database or a role.
        String prompts = LATER_IN_COMMAND + "--password\\s{1,40}+|\",[^\\]]{0,300}?--password" + COMMA;
        String mysql = "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlsh mariadb mariadb-dump mariadb-admin";
        after("psql dropdb createdb dropuser createuser vacuumdb reindexdb clusterdb pgcli", NONE, prompts);
        after("pg_dump pg_dumpall pg_restore pg_basebackup " + mysql, NONE, prompts);

        option(mysql + " mysqlbinlog obclient 7z 7za rar unrar", "-p");
        option("login sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport cqlsh twine", "-p ?");
        option("cypher-shell beeline rabbitmqadmin mycli mydumper useradd usermod unlock-keychain", "-p ?");
        option("openssl ossutil certutil", "-[kp] ");
        option("xfreerdp wfreerdp", "/p:");
        option("sqlcmd bcp osql isql tsql mosquitto_pub mosquitto_sub ipmitool zip unzip", "-P ?");
        option("redis-cli valkey-cli keydb-cli redis-benchmark", "(?:-a|AUTH|auth) ");
        option("ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password", "-w ?");
        option("ssh-keygen", "-[NP] ");
        option("snmpwalk snmpbulkwalk snmpget snmpset", "-[cAX] ");
        option("curl http https ab", "(?:-[a-zA-Z]{0,4}u|-[UaA]) ?" + USER + ":");
        after(
                "--user --proxy-user --auth --creds --src-creds --dest-creds",
                PASSWORD,
                "[ =]" + USER + ":(?=\\S{0,40}[\\dA-Z])(?!\\d++\\s)");
        after("curl", SEGMENT, LATER_IN_COMMAND + "-u [\"']?", "[\\w-]{16,200}+(?=:)");
        after("nuget doctl codecov snyk vercel influx coscmd obsutil", KEY, LATER_IN_COMMAND + "-[kst][ =]");
        after("-u", KEY, " " + ARG + "-[pP] "); // Any other program.
        option("smbclient rpcclient lftp", "(?:-[Uu] ?|--user=)" + USER + "[%,]");
        after("secret secrets put-parameter", TOKEN, LATER_IN_COMMAND + "(?:--value|--body|-b)[ =]");
        after("htpasswd mosquitto_passwd", PASSWORD, " -(?:nb|bn)\\w? " + ARG + "| -\\w?\\w?b\\w?\\w? " + ARG + ARG);
        after("add_user change_password authenticate_user wpa_passphrase", TOKEN, " " + ARG);
        after("net", TOKEN, " user " + ARG + "| use " + ARG + "{1,2}/user:" + ARG);
        after(
                "sed",
                PASSWORD,
                " -i \\S{1,100}(?i:pass\\w{0,4}|secret|token|api_key)=",
                "[\\w!^+-]{4,100}+(?=[@/|#]g?[\"'])");
        after("mc http-basic", PASSWORD, " (?:alias set|config host add) " + ARG + "{3}|(?<=basic)\\." + ARG + ARG);
        after(
                "sqlplus expdp impdp rman sqlldr",
                PASSWORD,
                " (?:-\\w |target )?[\"']?\\w{1,60}+/",
                "[\\w#$!]{4,100}+(?=[@\\s\"'])");
        after("convertto-securestring", PASSWORD, " (?:-String |-AsPlainText |-Force ){0,3}(?=[\"'$])");
        after("--password-stdin --stdin -s", PASSWORD, "(?<=stdin|sudo -S)(?! \\w{0,2}sh)[^\n;|&<]{0,100}+<<< ?");
        String login =
                " ?\\|[^\n;|&]{0,200}?(?:-stdin|sudo -k?S (?!\\w{0,2}sh)|-with-token|kinit|-fd 0|secrets? (?:create|set|versions add))";
        after("echo printf", PASSWORD, PRINTED, before(login));
        after("echo printf", PASSWORD, PRINTED + USER + ":", before(" ?\\| ?(?:sudo )?(?:chpasswd|base64(?! -[dD-]))"));

        after(
                "identified",
                PASSWORD,
                "(?i)(?<=(?:user|grant) .{0,200})(?: with \\w{1,40})? by" + PAD + "(?=[\"']|\\w{0,30}\\d)");
        after("neo4j_auth", PASSWORD, "=neo4j/");
        String strings = "=?\\((?:\\w{1,40}+, ?)?(?:[\"'][^\\s\"']{1,200}+" + COMMA + "){1,2}";
        after("auth login getconnection", PASSWORD, strings, before("\\)"));
        after("jwt", TOKEN, "\\.\\w{4,6}\\((?:\\w{1,40}+|\\{[^{}]{0,200}+}), ?(?=[\"'])");
        after("client", KEY, "\\((?=[\"'])", before("\\)"));
        // The secret half of a key follows its public half.
        String publicHalf = "\\([^()\n]{0,99}?(?:AKI|LTAI|cli_)\\w{9,40}+" + COMMA;
        after("build newbuilder basiccredentials basicawscredentials", KEY, publicHalf);
        String chinese = CLOSE + " ?(?:[改设重置]{0,3}[是为為成])?[:=]? ?";
        after("码 碼 令", PASSWORD, "(?<=密码|密碼|口令)" + chinese + "(?=[\"']|\\S{0,30}[\\d!@#-])");
        after("钥 鑰 牌", TOKEN, "(?<=密钥|密鑰|秘钥|令牌)" + chinese);

        after("authorization proxy-authorization", TOKEN, ASSIGN + "[\"']?[A-Za-z-]{3,12} ");
        for (int earlier = 0; earlier < MOST_COOKIES; earlier++) {
            after("cookie set-cookie", KEY, ASSIGN + "[\"']?(?:[^\\s;\"']{1,400}+; ){" + earlier + "}[\\w.-]{1,60}+=");
        }
        after("key sk license", KEY, "=|: (?<!\\w \\w{3}: )| = ");
        after(
                "server agent node",
                SEGMENT,
                "(?<=\\w::\\w{4,6}):",
                "\\w{16,200}+"); // A token with which k3s nodes join.
        after("bearer unseal login session sessionid jsessionid phpsessid sid csrf", KEY, "=|(?<=[rln]) ");
        after("key code ak appid sig signature x-amz-signature", KEY, "(?<=[?&][\\w-]{2,16})=");
        // A # after a port would end the host, and the real host would be masked.
        String beforeHost =
                "(?:" + Values.VARIABLE + "|(?!\\d{0,9}#)[\\w+.%~!^=#*$-]{1,100}+(?:@[\\w+%!^-]{0,64}+(?=@))?)(?=@)";
        after(
                ":",
                PASSWORD,
                "//[\\w.+%${}@-]{0,100}+:|(?<=thin:)\\w{1,60}+/|(?=[^\\s:]{4,64}@(?:tcp|unix)\\()",
                beforeHost);
        after(":", TOKEN, "\\d{4,5}:[\\w*-]{1,40}+:[\\w-]{1,40}+:"); // A line of .pgpass.
        String segment = "[\\w-]{16,200}+";
        after(
                ":",
                SEGMENT,
                "//(?=" + segment + "(?::[\\w-]{0,40}+)?@)|(?<=bot\\d{6,12}:)|//api\\.day\\.app/",
                segment); // Telegram and Bark too.
        after("hook hooks webhook webhooks", SEGMENT, "/(?:catch/)?(?:\\d{1,20}+/)?", segment);
        after("services workflows triggers", SEGMENT, "/T[A-Z0-9]{2,20}+/(?:[A-Z0-9]{3,20}+/){1,2}", segment); // Slack.
    }

    private Places() {}

    /** Returns the places that no label marks, but a program's name or another word in lower case does. */
    static List<Place> after(String word) {
        return AFTER_WORD.getOrDefault(word, List.of());
    }

    /** Returns the places after the label that stands from {@code start} to {@code end}. */
    static List<Place> afterLabel(Label label, CharSequence text, int start, int end) {
        if (end(NO_LABEL, text, start) >= 0) {
            return List.of();
        }
        Label inDoubt = label == PASSWORD ? label : KEY;
        // A colon with no space after it is usually in a cache's key or before an image's tag.
        boolean isTag = at(text, end) == ':' && Unescaped.isWordPart(at(text, end + 1));
        boolean isLiteral = end(BEFORE_LITERAL, text, start) >= 0;
        return List.of(
                new Place(isTag ? inDoubt : label, AFTER_LABEL, ANY_VALUE, isLiteral),
                text.charAt(start) == '-'
                        ? new Place(label, AFTER_OPTION, ANY_VALUE, isLiteral)
                        : new Place(inDoubt, IN_PROSE, ANY_VALUE, false));
    }

    private static void after(String words, Label label, String gap, String... value) {
        Place place =
                new Place(label, Pattern.compile(gap), value.length == 0 ? ANY_VALUE : Pattern.compile(value[0]), true);
        for (String word : words.split(" ", -1)) {
            AFTER_WORD.computeIfAbsent(word, unused -> new ArrayList<>()).add(place);
        }
    }

    /** An option that takes a password in these programs only. A few digits after it are a port. */
    private static void option(String programs, String option) {
        after(programs, PASSWORD, LATER_IN_COMMAND + "(?>" + option + ")(?![\\s-]|\\d{1,5}[\\s:])");
    }
}
