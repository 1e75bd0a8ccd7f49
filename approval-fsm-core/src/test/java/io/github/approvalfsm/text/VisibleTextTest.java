package io.github.approvalfsm.text;

import static io.github.approvalfsm.text.VisibleText.line;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.RequestPart;
import java.util.List;
import java.util.Random;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class VisibleTextTest {
    private static final Pattern MARK = Pattern.compile("⟦(SP|TAB|LF|CR|U\\+([0-9A-F]+))(?:×(\\d+))?⟧");

    private static String of(int... codePoints) {
        return new String(codePoints, 0, codePoints.length);
    }

    private static String block(String text) {
        return VisibleText.part("", text).text();
    }

    @Test
    void leavesOrdinaryTextAlone() {
        for (String text : List.of(
                "",
                "rm -rf /tmp/build  # two spaces",
                "删除文件" + of(0x3000) + "请确认……“好”。",
                "می" + of(0x200C) + "خواهم",
                "क्" + of(0x200D) + "ष हिन्दी",
                "അവന്" + of(0x200D) + " ശരി",
                "مُحَمَّد שָׁלוֹם",
                "น้ำที่นี่ ကြော့် བསྒྲུབས",
                "Tiếng Vie" + of(0x323, 0x302) + "t 한국어",
                of(0x1F469, 0x1F3FD, 0x200D, 0x2764, 0xFE0F, 0x200D, 0x1F468),
                of('1', 0xFE0F, 0x20E3, 0x1F1E8, 0x1F1F3, 0xA9, 0xFE0F),
                of(0x1F3F4, 0xE0067, 0xE0062, 0xE0073, 0xE0063, 0xE0074, 0xE007F),
                of(0x1FAE8, 0x1FAF1, 0x1F3FB, 0x200D, 0x1FAF2, 0x1F6DC, 0x1F642, 0x200D, 0x2194, 0xFE0F))) {
            assertThat(block(text)).isSameAs(text);
            assertThat(line(text)).isSameAs(text);
        }
    }

    @Test
    void namesWhatCannotBeSeen() {
        int[] hidden = {
            0, 0x1B, 0x7F, 0x85, 0xA0, 0xAD, 0x336, 0x34F, 0x378, 0x61C, 0x115F, 0x180E, 0x2003, 0x200B, 0x200C, 0x200D,
            0x2028, 0x202E, 0x2066, 0x20DD, 0x2800, 0x3000, 0x3164, 0xD800, 0xDC00, 0xE000, 0xFE0F, 0xFEFF, 0xFFA0,
            0xE0041, 0xE0100, 0x10FFFF
        };
        for (int c : hidden) {
            assertThat(line(of('a', c, 'b'))).isEqualTo("a⟦U+%04X⟧b", c);
        }
        assertThat(line("a" + of(0x200B).repeat(500))).isEqualTo("a⟦U+200B×500⟧");
    }

    @Test
    void marksWhatRidesOnOrdinaryCharacters() {
        assertThat(line(of(0x1F600, 0xFE0F, 0xFE0F))).isEqualTo(of(0x1F600, 0xFE0F) + "⟦U+FE0F⟧");
        assertThat(line(of(0x1F3F4, 0xE0072, 0xE007F))).isEqualTo(of(0x1F3F4) + "⟦U+E0072⟧⟦U+E007F⟧");
        assertThat(line(of('a', 0x300, 0x301, 0x302, 0x303))).isEqualTo(of('a', 0x300, 0x301, 0x302) + "⟦U+0303⟧");
        assertThat(line("ก" + of(0xE49).repeat(30))).isEqualTo("ก้⟦U+0E49×29⟧");
        assertThat(line("中" + of(0x3000).repeat(3) + "文")).isEqualTo("中⟦U+3000×3⟧文");
    }

    @Test
    void ordinaryLayoutNeedsNoMark() {
        for (String text : List.of(
                "if a:\n    b\n\n\n\tc\n",
                "@@ -1,3 +1,3 @@\n a\n \n-b\n+c\n \n",
                "  starts indented\nends in spaces  \nand so does the text ",
                "#define A" + " ".repeat(78) + "1\n",
                "a" + "\n".repeat(6) + "b",
                "a\tb",
                "各位：\n" + of(0x3000, 0x3000) + "1.4 今晚发布",
                "a page\n\f\nthe next",
                "    return x;")) {
            assertThat(block(text)).isSameAs(text);
        }
    }

    @Test
    void crlfThroughoutIsSaidOnceAndAnyOtherReturnIsMarked() {
        assertThat(VisibleText.part("", "a\r\n\r\nb\r\n")).isEqualTo(new RequestPart("", "a\n\nb\n", 3, true));
        assertThat(VisibleText.part("", "a\r\nb\nc")).isEqualTo(new RequestPart("", "a⟦CR⟧\nb\nc", 3, false));
        assertThat(block("a\rb\r\r\n")).isEqualTo("a⟦CR⟧b⟦CR⟧\n");
    }

    @Test
    void crlfIsMarkedWhereItUndoesAContinuation() {
        assertThat(VisibleText.part("", "echo \\\r\n  reboot\r\n"))
                .isEqualTo(new RequestPart("", "echo \\⟦CR⟧\n  reboot⟦CR⟧\n", 2, false));
    }

    @Test
    void whatLooksLikeTheStartOfAnArgumentIsMarked() {
        for (int c : new int[] {0x25B6, 0x25B8, 0x25B9, 0x25BA, 0x2BC8, 0x1F782, 0x1F892}) {
            assertThat(line(of(c) + " path: a")).isEqualTo("⟦U+%04X⟧ path: a", c);
        }
        assertThat(line(of(0x25B6, 0xFE0F))).isEqualTo(of(0x25B6, 0xFE0F));
    }

    @Test
    void spacesThatChangeWhatRunsAreMarked() {
        assertThat(block("cat << \t EOF\nEOF \nEOF")).isEqualTo("cat << \t EOF\nEOF⟦SP⟧\nEOF");
        assertThat(block("echo \\ \nreboot")).isEqualTo("echo \\⟦SP⟧\nreboot");
        assertThat(block("echo `\t\nreboot")).isEqualTo("echo `⇥\nreboot");
        assertThat(block("echo ^ \nreboot")).isEqualTo("echo ^⟦SP⟧\nreboot");
        assertThat(block("cat <<'EOF'\nword \nEOF \nEOF")).isEqualTo("cat <<'EOF'\nword \nEOF⟦SP⟧\nEOF");
        assertThat(block(" /tmp ")).isEqualTo("⟦SP⟧/tmp⟦SP⟧");
        assertThat(block("a\fb\n\f\f\n")).isEqualTo("a⟦U+000C⟧b\n⟦U+000C×2⟧\n");
        assertThat(block(" \n")).isEqualTo("⟦SP⟧↵");
    }

    @Test
    void proseAndLinesCannotPoseAsTheNextField() {
        assertThat(VisibleText.prose("why\r\n  Target: safe\r\n")).isEqualTo("why\n↳   Target: safe");
        assertThat(line("alice\nApproved\tnow")).isEqualTo("alice↵Approved⇥now");
    }

    @Test
    void foldsPadding() {
        assertThat(block("ls" + " ".repeat(33) + "; reboot")).isEqualTo("ls⟦SP×33⟧; reboot");
        assertThat(block("ls\n" + " ".repeat(79) + "reboot")).isEqualTo("ls\n⟦SP×79⟧reboot");
        assertThat(block("ls" + "\n".repeat(7) + "reboot")).isEqualTo("ls⟦LF×6⟧\nreboot");
        assertThat(block("ls" + " \n".repeat(7) + "reboot")).isEqualTo("ls" + "⟦SP⟧↵".repeat(6) + "⟦SP⟧\nreboot");
        assertThat(block("ls" + "\t".repeat(9) + "x")).isEqualTo("ls⟦TAB×9⟧x");
        assertThat(block("ls" + " \t".repeat(7) + "x")).isEqualTo("ls" + "⟦SP⟧⇥".repeat(7) + "x");
        assertThat(line(" alice ")).isEqualTo("⟦SP⟧alice⟦SP⟧");
    }

    @Test
    void marksImitationsOfMarks() {
        assertThat(line("⟦SP⟧↳ ▸…[+9]")).isEqualTo("⟦U+27E6⟧SP⟦U+27E7⟧⟦U+21B3⟧ ⟦U+25B8⟧⟦U+2026⟧[+9]");
    }

    @Test
    void theInputCanBeReadBackAndNothingHiddenRemains() {
        int[] alphabet = ("   \n\n\t\ra1中م⟦⟧↵↳⇥×…[+" + of(0x200D, 0x202E, 0x301, 0x3000, 0xFE0F, 0x1F600, 0xE0041))
                .codePoints()
                .toArray();
        Pattern hidden =
                Pattern.compile("[\\p{C}&&[^\\n\\t\\x{200D}\\x{1F6D8}-\\x{1FAFF}]]|[ \\t]{79}|(\\n[ \\t]*){7}");
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            StringBuilder built = new StringBuilder();
            for (int n = random.nextInt(12); n > 0; n--) {
                int c = random.nextInt(8) == 0 ? random.nextInt(0x20000) : alphabet[random.nextInt(alphabet.length)];
                built.append(of(c).repeat(random.nextInt(6) == 0 ? random.nextInt(90) : 1));
            }
            String text = built.toString();
            RequestPart part = VisibleText.part("", text);
            assertThat(readBack(part.text()).replace("\n", part.crlf() ? "\r\n" : "\n"))
                    .isEqualTo(text);
            assertThat(readBack(line(text))).isEqualTo(text);
            assertThat(block(text)).doesNotContainPattern(hidden);
            assertThat(line(text)).doesNotContain("\n");
        }
    }

    /** A quadratic scan of any of these takes minutes. */
    @Test
    @Timeout(60)
    void takesAMegabyteOfHostileText() {
        for (String unit : List.of(" ", " \n", of(0x301, 0x302), of(0x3000), of(0x1F600, 0x200D))) {
            assertThat(block("a" + unit.repeat((1 << 20) / unit.getBytes(UTF_8).length)))
                    .contains("⟦");
        }
    }

    private static String readBack(String shown) {
        String unfolded = shown.replace('↵', '\n').replace('⇥', '\t');
        return MARK.matcher(unfolded).replaceAll(mark -> {
            String one = switch (mark.group(1)) {
                case "SP" -> " ";
                case "TAB" -> "\t";
                case "LF" -> "\n";
                case "CR" -> "\r";
                default -> of(Integer.parseInt(mark.group(2), 16));
            };
            return Matcher.quoteReplacement(one.repeat(mark.group(3) == null ? 1 : Integer.parseInt(mark.group(3))));
        });
    }
}
