package io.github.approvalfsm.machine.text;

import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The words that the default masker knows. All but the token prefixes are in lower case. */
final class Vocabulary {
    /** What a name says about the value that follows it. */
    enum Label {
        NONE,
        /** People choose these, so even a plain word may be one. */
        PASSWORD,
        /** Generated, so a plain word is the name of a secret and not the secret. */
        SECRET,
        /** Often a file's name or a setting, so only a long generated value counts. */
        KEY,
        /** Follows the scheme in an Authorization header. */
        HEADER
    }

    /** Any argument of these may be a file. */
    static final Set<String> FILE_COMMANDS = words(
            "rm rmdir mv cp ln dd cat tee shred unlink truncate touch chmod chown chgrp mkdir mount umount tar zip",
            "unzip rsync scp find cd ls head tail source del rd remove-item");

    /** File commands that also turn up in sentences. */
    static final Set<String> ENGLISH = words("find touch head tail source mount zip");

    /** An argument of these may be a host or another command. */
    static final Set<String> LAUNCHERS = words(
            "sudo doas su env exec eval xargs nohup nice timeout watch chroot setsid busybox sh bash zsh dash pwsh",
            "powershell python python3 node perl ruby php ssh sftp ftp telnet nc ncat socat ping dig nslookup curl",
            "wget");

    /** A command follows these. */
    static final Set<String> KEYWORDS = words("if then elif else while until do time command builtin");

    static final Set<String> SCHEMES = words("bearer basic token bot");

    /** These take a password after {@code -p}. */
    static final Set<String> PASSWORD_AFTER_P = words("mysql mysqldump mysqladmin mariadb sshpass");

    private static final Set<String> NEVER_SECRET = words(
            "true false null none localhost reboot shutdown halt poweroff kill killall pkill mkfs whoami base64",
            "md5sum sha1sum sha256sum python2 pip3 bzip2 sqlite3 e2fsck mke2fs ip6tables");

    private static final List<String> PREFIXES = List.of(
            ("sk-ant- sk-proj- sk- sk_live_ sk_test_ rk_live_ whsec_ ghp_ gho_ ghu_ ghs_ ghr_ github_pat_ glpat- xoxb-"
                            + " xoxp- xoxa- xoxs- xapp- AKIA ASIA LTAI AKID AIza GOCSPX- hf_ npm_ pypi- dckr_pat_ gsk_"
                            + " xai- t-g u-g")
                    .split(" "));

    private static final Set<String> PASSWORDS = words("password passwd passphrase _pwd _pass sshpass");
    private static final Set<String> SECRETS =
            words("token secret apikey api_key secretkey secret_key accesskey access_key encryptkey encrypt_key");
    private static final Set<String> KEYS =
            words("privatekey private_key accountkey account_key _auth authorization credential credentials");
    private static final Set<String> PLACES =
            words("path file filename dir directory host hostname server url cmd command program");

    /** Feishu calls the ids of documents tokens. They say what is acted on. */
    private static final Set<String> RESOURCE_IDS = words(
            "file_token folder_token doc_token document_token node_token obj_token app_token sheet_token wiki_token");

    private static final Set<String> SWITCHES = words("--no- --ask- --use- --with- --show- --reset- --prompt-");

    private Vocabulary() {}

    /** Every word that can announce a credential ends in one of these. */
    static Stream<String> announcers() {
        return Stream.of(PASSWORDS, SECRETS, KEYS, PASSWORD_AFTER_P, words("bearer user"))
                .flatMap(Set::stream);
    }

    static Label labelOf(String word) {
        String name = word.replace('-', '_');
        if (endsWithAny(name, PASSWORDS)) {
            return isSwitch(word) ? Label.NONE : Label.PASSWORD;
        }
        if (endsWithAny(name, SECRETS)) {
            return isSwitch(word) || endsWithAny(name, RESOURCE_IDS) ? Label.NONE : Label.SECRET;
        }
        return endsWithAny(name, KEYS) ? Label.KEY : Label.NONE;
    }

    static boolean namesAPlace(String word) {
        return endsWithAny(word, PLACES) || (word.length() == 2 && word.charAt(0) == '-');
    }

    static boolean isNeverSecret(String word) {
        return NEVER_SECRET.contains(word) || FILE_COMMANDS.contains(word) || LAUNCHERS.contains(word);
    }

    /** Returns the length of the issuer's prefix at {@code at}, or 0. */
    static int prefixLength(String text, int at) {
        for (String prefix : PREFIXES) {
            if (text.startsWith(prefix, at)) {
                return prefix.length();
            }
        }
        return 0;
    }

    private static boolean isSwitch(String word) {
        return SWITCHES.stream().anyMatch(word::startsWith);
    }

    private static boolean endsWithAny(String word, Set<String> endings) {
        for (String ending : endings) {
            if (word.endsWith(ending)) {
                return true;
            }
        }
        return false;
    }

    private static Set<String> words(String... lines) {
        return Set.of(String.join(" ", lines).split(" "));
    }
}
