package contrail.app.dialogs;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManualPagesTest {
    @Test
    void everyLinkOfTheShippedManualLeadsToAFile(@TempDir Path folder) throws IOException {
        Path first = Manual.writeTo(folder);
        assertThat(first).content().contains("href=\"docs/guide.html\"");
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path page :
                    files.filter(file -> file.toString().endsWith(".html")).toList()) {
                assertThat(Pattern.compile("(?:href|src)=\"([\\w./-]+\\.(?:html|png))")
                                .matcher(Files.readString(page))
                                .results()
                                .map(link -> page.resolveSibling(link.group(1)).normalize()))
                        .allMatch(Files::exists);
            }
        }
    }
}
