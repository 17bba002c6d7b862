package contrail.app;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.settings.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What is stored between runs. */
class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void aVersionOneFileOpensWholeAndKeepsUnknownKeys() throws IOException {
        Files.writeString(
                folder.resolve("settings.properties"),
                "version=1\ntheme=dark\nfontSize=15\nlayout.left.size=-3\nrecent.0=b.jfr\nrecent.1=a.jfr\nfuture=kept\n");
        Settings settings = new Settings(folder);
        settings.addRecentFile(folder.resolve("c.jfr"));
        settings.save();
        Settings again = new Settings(folder);
        assertThat(List.of(
                        again.text("theme", ""),
                        again.number("fontSize", 13, 10, 24),
                        again.number("layout.left.size", 190, 100, 3000),
                        again.text("future", "")))
                .containsExactly("dark", 15.0, 190.0, "kept");
        assertThat(again.recentFiles()).containsExactly(folder.resolve("c.jfr"), Path.of("b.jfr"), Path.of("a.jfr"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"version=2\ntheme=dark", "version=1\ntheme=\\u12", "not settings"})
    void anUnreadableFileIsSetAside(String content) throws IOException {
        Files.writeString(folder.resolve("settings.properties"), content);
        Settings settings = new Settings(folder);
        settings.save();
        assertThat(settings.warning()).isPresent();
        assertThat(settings.text("theme", "usual")).isEqualTo("usual");
        assertThat(folder.toFile().listFiles((_, name) -> name.contains("unreadable"))[0])
                .hasContent(content);
    }
}
