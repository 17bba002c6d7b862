package contrail.views.export;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.schema.Listing;
import contrail.model.schema.ValueType;
import contrail.views.kit.Block;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import org.commonmark.ext.autolink.AutolinkExtension;
import org.commonmark.ext.gfm.strikethrough.StrikethroughExtension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.junit.jupiter.api.Test;

class MarkdownWriterTest {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create(), AutolinkExtension.create(), StrikethroughExtension.create()))
            .build();
    private static final TextOptions OPTIONS = TextOptions.masked(ZoneOffset.UTC);
    private static final List<String> PIECES = List.of(
            "|",
            "`",
            "```",
            "~~~",
            "\\",
            "*",
            "**",
            "_",
            "[",
            "]",
            "(",
            ")",
            "![a](b)",
            "<b>",
            "<!--",
            "&amp;",
            "#",
            "# ",
            "#12",
            "> ",
            "- ",
            "+ ",
            "1. ",
            "2)",
            "---",
            "===",
            "    ",
            " ",
            "\n",
            "\t",
            "@team",
            "a@b.org",
            "http://example.org/a",
            "www.example.org",
            ":tada:",
            "$",
            "!",
            "word",
            "é");

    @Test
    void anyTextStaysItselfInEveryPlace() {
        Random random = new Random(21);
        List<String> plainShape = new ArrayList<>();
        read(parse("word"), plainShape, new StringBuilder());
        for (int i = 0; i < 3000; i++) {
            String text = random.ints(1 + random.nextInt(6), 0, PIECES.size())
                    .mapToObj(PIECES::get)
                    .collect(Collectors.joining());
            if (text.isBlank()) {
                continue;
            }
            List<String> shape = new ArrayList<>();
            StringBuilder shown = new StringBuilder();
            read(parse(text), shape, shown);

            assertThat(shape).as(text).isEqualTo(plainShape);
            assertThat(shown.toString())
                    .as(text)
                    .isEqualToIgnoringWhitespace(OPTIONS.shown(text).repeat(8));
        }
    }

    private static Node parse(String text) {
        List<Block> blocks = List.of(
                new Block.Heading(2, text),
                new Block.Paragraph(Block.Tone.PLAIN, text),
                new Block.Callout(Block.Tone.INFO, "", text, text),
                new Block.Quote(OPTIONS.shown(text).replace('\n', ' ')),
                new Block.Table(Listing.of("", "", List.of(text), _ -> Key.named())
                        .withDisplay(text, ValueType.TEXT, row -> row)),
                Block.Code.of("", List.of(text)));
        return PARSER.parse(MarkdownWriter.write(blocks, OPTIONS, _ -> ""));
    }

    private static void read(Node node, List<String> shape, StringBuilder shown) {
        switch (node) {
            case Text text -> {
                assertThat(text.getLiteral()).doesNotContain("@", "://", "www.", "#12", ":tada:");
                shown.append(text.getLiteral());
            }
            case Code code -> shown.append(code.getLiteral());
            case FencedCodeBlock code -> shown.append(code.getLiteral());
            default -> shape.add(node.getClass().getSimpleName());
        }
        for (Node child = node.getFirstChild(); child != null; child = child.getNext()) {
            read(child, shape, shown);
        }
    }
}
