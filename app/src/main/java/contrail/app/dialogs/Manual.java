package contrail.app.dialogs;

import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.ext.heading.anchor.HeadingAnchorExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;

/** Writes the manual that ships in the jar as web pages, for the user's browser. */
public final class Manual {
    private static final List<Extension> EXTENSIONS =
            List.of(TablesExtension.create(), HeadingAnchorExtension.create());
    private static final Pattern LINK = Pattern.compile("((?:href|src)=\")([\\w./-]+\\.(?:md|png))");
    private static final String HEAD = """
        <!doctype html><meta charset="utf-8"><meta name="color-scheme" content="light dark"><title>Contrail</title>
        <style>body { font: 16px/1.5 sans-serif; max-width: 56em; margin: 2em auto; padding: 0 1em }
        img { max-width: 100% } pre { overflow: auto } table { border-collapse: collapse }
        td, th { border: 1px solid #8886; padding: .3em .6em; text-align: left; vertical-align: top }</style>
        """;

    private Manual() {}

    /** Writes the README and all that it leads to, and returns the first page. */
    public static Path writeTo(Path folder) throws IOException {
        Set<URI> known = new HashSet<>(Set.of(URI.create("README.md")));
        Deque<URI> pending = new ArrayDeque<>(known);
        while (!pending.isEmpty()) {
            URI page = pending.pop();
            try (InputStream in = Manual.class.getResourceAsStream("/manual/" + page)) {
                if (in != null) {
                    write(folder, page, in.readAllBytes()).stream()
                            .filter(known::add)
                            .forEach(pending::add);
                }
            }
        }
        return folder.resolve("README.html");
    }

    /** Returns the files that it links to. */
    private static List<URI> write(Path folder, URI page, byte[] content) throws IOException {
        Path target = folder.resolve(asHtml(page.getPath()));
        Files.createDirectories(requireNonNull(target.getParent()));
        if (!page.getPath().endsWith(".md")) {
            Files.write(target, content);
            return List.of();
        }
        Parser parser = Parser.builder().extensions(EXTENSIONS).build();
        String html = HtmlRenderer.builder()
                .extensions(EXTENSIONS)
                .build()
                .render(parser.parse(new String(content, StandardCharsets.UTF_8)));
        Files.writeString(target, HEAD + LINK.matcher(html).replaceAll(link -> link.group(1) + asHtml(link.group(2))));
        return LINK.matcher(html)
                .results()
                .map(link -> page.resolve(link.group(2)))
                .toList();
    }

    private static String asHtml(String name) {
        return name.replaceFirst("\\.md$", ".html");
    }
}
