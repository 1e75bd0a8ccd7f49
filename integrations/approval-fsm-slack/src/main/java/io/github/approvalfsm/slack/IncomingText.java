package io.github.approvalfsm.slack;

import io.github.approvalfsm.chat.ChatMessage;
import io.github.approvalfsm.model.Operator;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the markup in which Slack delivers what a person typed. */
record IncomingText(ChatMessage.Builder message, String botUserId) {
    /** What a person types as an angle bracket arrives as an entity, so each real one is Slack's. */
    private static final Pattern TAG = Pattern.compile("<([^<>|]++)(?:\\|([^<>]*+))?>");

    /** Code and links, in which a tilde is only a character. */
    private static final String LITERAL = "```.*?```|`[^`\\n]++`|<[^<>]++>";

    /** Words between tildes that are part of no word or path, as in {@code (~prod~)} but not {@code ~/a:~/b}. */
    private static final String STRUCK =
            "(?<![\\p{L}\\p{N}~/])~(?!\\s)((?:<[^<>]++>|[^~<\\n]++)++)(?<!\\s)~(?![\\p{L}\\p{N}~/])";

    private static final Pattern LITERAL_OR_STRUCK = Pattern.compile("(?sU)" + LITERAL + "|" + STRUCK);

    /** A whole message in bold or italics, which says the same as a plain one. */
    private static final Pattern ALL_STRESSED =
            Pattern.compile("(?U)\\A(\\s*+<@[^<>]++>\\s*+)?([*_])([^*_\\n]++)\\2\\s*+\\z");

    void read(String delivered) {
        String markup = ALL_STRESSED
                .matcher(delivered)
                .replaceFirst("$1$3")
                .replaceAll(":(\\+1|thumbsup):(:skin-tone-\\d:)?", "👍");
        Matcher styled = LITERAL_OR_STRUCK.matcher(markup);
        int position = 0;
        while (styled.find()) {
            if (styled.group(1) != null) {
                readTags(markup.substring(position, styled.start()));
                message.struck(() -> readTags(styled.group(1)));
                position = styled.end();
            }
        }
        readTags(markup.substring(position));
    }

    private void readTags(String markup) {
        Matcher tag = TAG.matcher(markup);
        int position = 0;
        while (tag.find()) {
            message.text(decoded(markup.substring(position, tag.start())));
            readTag(decoded(tag.group(1)), decoded(Objects.requireNonNullElse(tag.group(2), "")));
            position = tag.end();
        }
        message.text(decoded(markup.substring(position)));
    }

    private void readTag(String target, String label) {
        String id = target.substring(1);
        String name = label.isEmpty() ? id : label.replaceFirst("^@", "");
        if (target.equals("@" + botUserId)) {
            message.mentionOfBot(name);
        } else if (target.startsWith("@") || target.startsWith("!")) {
            message.mention(Operator.of(target.startsWith("@") && Address.isPerson(id) ? id : ""), name);
        } else if (target.startsWith("#")) {
            message.text("#" + name);
        } else if (wasTypedBare(label, target)) {
            message.text(label);
        } else {
            message.link(label, target);
        }
    }

    /** Slack makes a link even of something such as a file's name. */
    static boolean wasTypedBare(String label, String target) {
        return target.equals(label) || target.equals("http://" + label) || target.equals("mailto:" + label);
    }

    private static String decoded(String text) {
        return text.replace("&lt;", "<").replace("&gt;", ">").replace("&amp;", "&");
    }
}
