package io.github.approvalfsm.markdown;

import static org.assertj.core.api.Assertions.assertThat;

import io.github.approvalfsm.model.RichText.Block;
import io.github.approvalfsm.model.RichText.Kind;
import io.github.approvalfsm.model.RichText.Span;
import io.github.approvalfsm.model.RichText.Style;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.NullSource;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    @Test
    void bracketsThatWouldTakeQuadraticTimeAreShownAsTheyWereWritten() {
        String unclosed = "![[a](b)".repeat(6_000);

        assertThat(Markdown.parse(unclosed).plainText().equals(unclosed)).isTrue();
        assertThat(Markdown.parse("[a](b)\n\n".repeat(12_000)).plainText()).startsWith("a (b)\n");
    }

    @Test
    void eachKindOfBlockAndStyleIsRead() {
        String answer = "## Cause\n\n**a *b*** ~~c~~ `d`\n\n> - e\n\n---\n\n```bash\nls **\n```";

        assertThat(Markdown.parse(answer).blocks())
                .containsExactly(
                        Block.of(Kind.HEADING, Span.of("Cause")),
                        Block.of(
                                Kind.PARAGRAPH,
                                Span.of("a ", Style.BOLD),
                                Span.of("b", Style.BOLD, Style.ITALIC),
                                Span.of(" "),
                                Span.of("c", Style.STRIKE),
                                Span.of(" "),
                                Span.of("d", Style.CODE)),
                        new Block(Kind.ITEM, "", 1, true, List.of(Span.of("e"))),
                        Block.of(Kind.RULE),
                        new Block(Kind.CODE, "bash", 0, false, List.of(Span.of("ls **"))));
    }

    @ParameterizedTest
    @CsvSource(
            delimiterString = " => ",
            value = {
                "[https://good.example](https://evil.example) => https://good.example (https://evil.example)",
                "[docs](https://a.example \"the title\") => docs (https://a.example \"the title\")",
                "<https://a.example> <bob@a.example> => https://a.example bob@a.example",
                "![graph](https://a.example/g.png) => 🖼 graph (https://a.example/g.png)",
                "[docs][1]¶¶[1]: https://a.example => docs (https://a.example)",
                "[x](https://a.example/&#x202E;gro) => x (https://a.example/�gro)",
                "1. a¶1. b¶1. c => 1. a¶2. b¶3. c",
                "3. a¶7. b¶   - c¶¶     d => 3. a¶7. b¶    • c¶        d",
                "```Here it is:¶ls => Here it is:¶¶ls"
            })
    void nothingIsHidden(String markdown, String shown) {
        assertThat(shown(markdown.replace('¶', '\n'))).isEqualTo(shown.replace('¶', '\n'));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "**never closed",
                "[label](never closed",
                "<img src=\"https://a.example/x.png\">\n<!-- a comment -->",
                "List<String> and <at user_id=\"all\"></at>",
                "[error]: timeout",
                "from ~/a to ~/b in ~5 s~",
                "| a |\n|---|\n| one | too many |",
                "#",
                "```",
                "---"
            })
    void whatIsBrokenOrIsHtmlIsShownAsWritten(String markdown) {
        assertThat(shown(markdown)).isEqualTo(markdown);
    }

    @Test
    void boldIsReadBesideChinesePunctuation() {
        assertThat(Markdown.parse("**注意：**先删**“旧”**表，再算 2 ** 3").blocks())
                .containsExactly(Block.of(
                        Kind.PARAGRAPH,
                        Span.of("注意：", Style.BOLD),
                        Span.of("先删"),
                        Span.of("“旧”", Style.BOLD),
                        Span.of("表，再算 2 ** 3")));
    }

    @Test
    void aNarrowTableIsAGridAndAWideOneAList() {
        assertThat(shown("Pod|State\n-|-\n**api**|运行\nweb-1|~~up~~"))
                .isEqualTo("| Pod   | State |\n|-------|-------|\n| api   | 运行  |\n| web-1 | ~up~  |");
        String cause = "x".repeat(70);
        assertThat(shown("Pod|Cause\n-|-\napi|" + cause + "\nweb|none"))
                .isEqualTo("• Pod: api\n    Cause: " + cause + "\n• Pod: web\n    Cause: none");
    }

    @Test
    void whatIsNestedTooDeeplyKeepsItsMarkup() {
        assertThat(shown("> ".repeat(18) + "word")).isEqualTo("▎> > word");
        assertThat(shown("- ".repeat(10) + "word")).endsWith("• - - word");
        assertThat(shown("> ".repeat(100_000) + "word")).endsWith("> word");
        assertThat(shown("*a ".repeat(50_000) + "word" + " a*".repeat(50_000))).contains("word", "*a *a");
        assertThat(shown("![".repeat(50_000) + "word" + "](u)".repeat(50_000))).contains("word", "![![");
    }

    @Test
    void aTextThatIsOrWouldBecomeTooLongIsShownAsWritten() {
        List<String> texts = List.of(
                "**a** ".repeat(Markdown.LONGEST / 5),
                "[a] ".repeat(5_000) + "\n\n[a]: https://a.example/" + "x".repeat(5_000),
                "x".repeat(5_000) + "|b\n-|-\n" + "1|2\n".repeat(5_000),
                "a|".repeat(2_000) + "\n" + "-|".repeat(2_000) + "\n" + "1|\n".repeat(2_000));

        assertThat(texts).allMatch(text -> shown(text).equals(text));
    }

    @ParameterizedTest
    @NullSource
    @ValueSource(strings = {"", " \n"})
    void anEmptyAnswerHasNoBlocks(String answer) {
        assertThat(Markdown.parse(answer).blocks()).isEmpty();
    }

    private static String shown(String markdown) {
        return Markdown.parse(markdown).plainText();
    }
}
