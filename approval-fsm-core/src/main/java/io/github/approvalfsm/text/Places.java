package io.github.approvalfsm.text;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/**
 * The places where a secret stands. The first row that finds a value wins. Names are in lower case, without {@code _}
 * and {@code -}; a leading {@code -} stands for an option and {@code *} for any start. Bound every repeat in a pattern.
 */
final class Places {
    enum Kind {
        /** Only sounds like a secret's place, so later rows are not tried. */
        NOTHING,
        /** People choose these, so anything but words may be one. */
        PASSWORD,
        /** Has letters and digits, or is generated. */
        TOKEN,
        /** Often a name or a setting, so only a generated value counts. */
        KEY,
        /** A generated part of a URL. */
        SEGMENT
    }

    /** A row for one name: patterns for the gap before the value and, unless empty, for what follows. */
    record Place(String name, Kind kind, Pattern gap, Pattern follower) {
        boolean isFor(String word) {
            int ending = name.indexOf('*') + 1;
            int length = name.length() - ending;
            boolean endsAlike = word.regionMatches(word.length() - length, name, ending, length);
            return endsAlike && (ending == 0 ? word.length() == length : word.regionMatches(0, name, 0, ending - 1));
        }
    }

    static final Map<Character, List<Place>> BY_LAST_LETTER = new HashMap<>();
    static final Map<String, List<Place>> BY_PROGRAM = new HashMap<>();

    private static final String PASSWORDS = "*password *passwd *passphrase *pass *pwd *pw *psk *cliauth masterauth";
    private static final String TOKENS =
            "*token *secret *apikey *secretkey *accesskey *appkey *masterkey *secretstring";
    private static final String KEYS =
            "*key *keydata *auth *authorization *credential *credentials *pat sig sk *license *salt login";

    private static final String PAD = "[ \t]{0,40}+";
    private static final String CLOSE = "[\"']?\\]?";
    private static final String ARG = "(?:[^\\s;|&<>`$()]{1,100}+ )";
    private static final String USER = "[\"']?[\\w.@+/\\\\${}-]{0,100}+";
    private static final String COMMA = "[\"'],\\s{0,40}+(?=[\"'])";
    private static final String STRING = "(?:[\"'][^\\s\"']{1,200}+" + COMMA + ")";
    private static final String OPTION = "(?:=|[ \t]{1,40}+|" + COMMA + ")";
    private static final String SAID = " (?:(?:for \\S{1,60}+ )?(?:is:?|to) )?";
    private static final String SECRETS_NAME = "(?<!T)[\"':= ]{1,4}+[a-z][a-z0-9]{0,18}+(?![!@#\\w])";
    private static final String PRINTED = " (?:-n |-e |[\"']?%s\\s?[\"']? )?";
    /** After {@code NAME=} and a space comes a command. */
    private static final String ASSIGN = CLOSE + "(?:=|" + PAD + "(?::=|\\?=|:|(?<=\\s)=)" + PAD + ")";
    /** A value in a field of its own: beside the name, below it in a dotted key, or in the block that it heads. */
    private static final String FIELDS = "(?:" + CLOSE + "[,\\s][\\s+]{0,80}+[\"']?(?:Parameter)?[Vv]alue"
            + "|(?:\\.\\w{1,20}+){0,3}\\.value|\" \\{[^{}]{0,200}?\\sdefault(?= ))" + ASSIGN;
    /** A call, or a declaration with a type. */
    private static final String CODE = "\\((?=[\"'])|" + COMMA + "(?=.[^\\s\"']{4,200}+.\\))|:? \\w{3,6} = ";

    static final Place COOKIE = new Place("", Kind.TOKEN, Pattern.compile("="), Pattern.compile(""));

    static {
        // Feishu calls the ids of documents tokens. Like the other ids here, they say what is acted on.
        row(Kind.NOTHING, "*filetoken *foldertoken *doctoken *documenttoken *nodetoken *objtoken *basetoken", "");
        row(Kind.NOTHING, "apptoken -apptoken *sheettoken *wikitoken *pagetoken *nexttoken *idempotencykey *s3key", "");
        row(Kind.NOTHING, "*publickey *pubkey *hostkey *recvkey *objectkey *filekey *imagekey *rowkey *sortkey", "");
        row(Kind.NOTHING, "-key *partitionkey *cachekey *projectkey *proxypass *bypass *compass *askpass oldpwd", "");
        row(Kind.NOTHING, "key", "[\"' ](?!is |= )");
        row(Kind.NOTHING, "secret -secret *pullsecret *existingsecret", SECRETS_NAME);

        row(Kind.TOKEN, "*authorization", ASSIGN + "[\"']?[A-Za-z-]{3,12} ");
        row(Kind.KEY, TOKENS + " " + KEYS + " bearer unseal", "[\"']? (?:is )?|:(?=\\w)|=base64:");
        row(Kind.NOTHING, TOKENS, ":[a-z]{1,20}+[\\d:_-]{1,20}+[\\s\"']"); // A cache's key or an image's tag.
        labels(Kind.PASSWORD, PASSWORDS);
        labels(Kind.TOKEN, TOKENS);
        labels(Kind.KEY, KEYS);
        row(Kind.TOKEN, "*auth *key", "(?<=_AUTH|_KEY)=(?=\\S{0,40}[A-Z!@#])(?=\\S{0,40}[a-z])");
        row(Kind.PASSWORD, "*password *passphrase requirepass masterauth authpass", SAID + PAD + "|:-");
        row(Kind.KEY, "code appid ak *signature", "(?<=[?&][\\w-]{2,16})=");
        row(Kind.KEY, TOKENS, ASSIGN + "[\"']?\\w{16,100}+:(?:\\w{0,20}+:){0,2}"); // An id, a colon and the secret.
        row(Kind.KEY, "client *apiclient", "\\((?=[\"'])", "\\)");
        row(Kind.KEY, "build *builder *client *credentials", "\\([^()\n]{0,99}?(?:AKI|LTAI|cli_)\\w{9,40}+" + COMMA);
        row(Kind.TOKEN, "sign verify *code", "(?<=jwt\\.\\w{4,6})\\((?:\\w{1,40}+|\\{[^{}]{0,200}+}), ?(?=[\"'])");
        row(Kind.PASSWORD, "user username", "(?<!-\\w \\w{4,8}) " + ARG + "(?:pass|passwd|pwd) ");
        row(Kind.PASSWORD, "密码 密碼 口令", CLOSE + " ?(?:[改设重置]{0,3}[是为為成])?[:=]? ?");
        row(Kind.TOKEN, "密钥 密鑰 秘钥 令牌 " + TOKENS, CLOSE + "(?: ?[是为為]:? ?|(?<!\\w) ?[:=]? ?)");
        row(Kind.PASSWORD, "identified password", "(?i)(?: with \\w{1,40})? by" + PAD + "| for \\S{1,100}+ ?= ?|=N");
        row(Kind.PASSWORD, "*auth", "(?<=AUTH|cli auth) |(?<=4J_AUTH)=neo4j/|=?\\(" + USER + COMMA);
        row(Kind.PASSWORD, "login *getconnection", "\\((?:\\w{1,40}+, ?)?" + STRING + "{1,2}", "\\)");
        row(Kind.PASSWORD, "-user -proxyuser *creds *credentials *auth", OPTION + USER + ":");
        row(Kind.PASSWORD, "converttosecurestring encryptstring", " (?:-String |-AsPlainText |-Force ){0,3}");
        row(Kind.PASSWORD, "adduser changepassword authenticateuser wpapassphrase", "(?<=_\\w{4,10}) " + ARG);
        row(Kind.PASSWORD, "net", " user " + ARG + "| use " + ARG + "{1,2}/user:" + ARG);
        row(Kind.PASSWORD, "htpasswd mosquittopasswd", " -(?:nb|bn)\\w? " + ARG + "| -\\w?\\w?b\\w?\\w? " + ARG + ARG);
        row(Kind.PASSWORD, "mc httpbasic", " (?:alias set|config host add) " + ARG + "{3}|(?<=basic)\\." + ARG + ARG);
        row(Kind.PASSWORD, "-passwordstdin -stdin -s", "(?<=stdin|sudo -S)[^\n;|&<]{0,100}+<<< ?");
        row(Kind.PASSWORD, "echo printf", PRINTED, " ?\\|[^\n;|&]{0,200}?(?:-stdin|sudo -k?S|kinit|-fd 0)");
        row(Kind.TOKEN, "echo printf", PRINTED, " ?\\|[^\n;|&]{0,100}?(?:secret|login)");
        row(Kind.PASSWORD, "echo printf", PRINTED + USER + ":", " ?\\| ?(?:sudo )?(?:chpasswd|base64(?! -))");
        row(Kind.PASSWORD, "sqlplus expdp impdp rman sqlldr", " (?:-\\w |target )?[\"']?\\w{1,60}+/", "[@\\s]");

        row(Kind.PASSWORD, "*:", "//[\\w.+%${}@-]{0,100}+:|(?<=thin:)\\w{1,60}+/", "@");
        row(Kind.PASSWORD, "*:", "(?=[^\\s:]{4,64}@(?:tcp|unix)\\()", "@");
        row(Kind.PASSWORD, "*:", "\\d{4,5}:[\\w*-]{1,40}+:[\\w-]{1,40}+:"); // A line of .pgpass.
        row(Kind.PASSWORD, "p", "(?<= /p):(?!\\w{1,40}=)");
        row(Kind.PASSWORD, "sed", " -i \\S{1,100}(?i:pass\\w{0,4}|secret|token|api_key)=", "[@/|]");
        row(Kind.SEGMENT, "*:", "//(?=[\\w-]{16,200}+(?::[\\w-]{0,40}+)?@)|(?<=\\d{6}:)(?=AA)"); // A user; Telegram.
        row(Kind.SEGMENT, "hook hooks webhook webhooks incomingwebhook", "/(?:catch/)?(?:\\d{1,20}+/)?");
        row(Kind.SEGMENT, "services workflows triggers", "/T[A-Z0-9]{2,20}+/(?:[A-Z0-9]{3,20}+/){1,2}"); // Slack.
        row(Kind.SEGMENT, "*:", "//api\\.day\\.app/"); // Bark.

        option(Kind.PASSWORD, "", "-[uU] (?!-)" + ARG + "-[pPW] (?=\\S{0,40}[A-Z!@#])"); // Any other program.
        option(Kind.PASSWORD, "mysql mysqldump mysqladmin mysqlimport mysqlcheck mysqlbinlog mysqlsh", "-p");
        option(Kind.PASSWORD, "mariadb mariadb-dump mariadb-admin obclient 7z 7za rar unrar", "-p");
        option(Kind.PASSWORD, "login sshpass mongo mongosh mongodump mongorestore mongoexport mongoimport", "-p ?");
        option(Kind.PASSWORD, "cqlsh cypher-shell beeline rabbitmqadmin mycli mydumper useradd usermod twine", "-p ?");
        option(Kind.PASSWORD, "sqlcmd bcp osql isql tsql mosquitto_pub mosquitto_sub ipmitool zip unzip", "-P ?");
        option(Kind.PASSWORD, "redis-cli valkey-cli keydb-cli redis-benchmark", "-a" + OPTION);
        option(Kind.PASSWORD, "ldapsearch ldapadd ldapmodify ldapdelete ldapwhoami add-generic-password", "-w ?");
        option(Kind.PASSWORD, "ssh-keygen openssl ossutil certutil unlock-keychain", "-[NPkp] ");
        option(Kind.PASSWORD, "curl http https ab", "(?:-[a-zA-Z]{0,4}u|-[UaA]) ?" + USER + ":");
        option(Kind.PASSWORD, "smbclient rpcclient lftp", "(?:-[Uu] ?|--user=)" + USER + "[%,]");
        option(Kind.PASSWORD, "secret secrets put-parameter", "(?:--value|--body|-b)" + OPTION);
        option(Kind.PASSWORD, "snmpwalk snmpbulkwalk snmpget snmpset", "-[cAX] ");
        option(Kind.SEGMENT, "curl", "-u [\"']?(?=[\\w-]{16,200}+:)");
        option(Kind.KEY, "nuget doctl codecov snyk vercel influx coscmd obsutil", "-[kst][ =]");
    }

    /** Names that label a value in any syntax. A shell takes {@code >} for a redirect, so that row asks for more. */
    private static void labels(Kind kind, String names) {
        row(kind, names, CODE + "|" + ASSIGN + "|" + FIELDS + "| (?:--value|--body)[ =]");
        row(kind, names, ">|" + CLOSE + PAD + "=>" + PAD, "</|[,)}\\]]");
        row(kind, names.replace("*", "-*"), OPTION);
    }

    private static void row(Kind kind, String names, String gap, String... follower) {
        for (String name : names.split(" ", -1)) {
            Place place = new Place(name, kind, Pattern.compile(gap), Pattern.compile(String.join("|", follower)));
            char last = name.charAt(name.length() - 1);
            BY_LAST_LETTER.computeIfAbsent(last, c -> new ArrayList<>()).add(place);
        }
    }

    /** An option that takes a secret in these programs only. A few digits after it are a port. */
    private static void option(Kind kind, String programs, String option) {
        Place place = new Place("", kind, Pattern.compile("(?>" + option + ")(?!\\d{1,5}\\s)"), Pattern.compile(""));
        for (String program : programs.split(" ", -1)) {
            BY_PROGRAM.computeIfAbsent(program, name -> new ArrayList<>()).add(place);
        }
    }
}
