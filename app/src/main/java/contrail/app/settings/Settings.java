package contrail.app.settings;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.app.files.AtomicFileWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.Properties;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One properties file with a {@code version}. Keys that this release does not know are kept. A file that cannot be
 * read, or is of another version, is set aside under another name rather than overwritten.
 */
public final class Settings {
    private static final String VERSION = "1";
    private static final int MOST_RECENT_FILES = 12;

    private final Path file;
    private final Properties values = new Properties();
    private @Nullable String warning;
    private boolean writable = true;

    public Settings(Path folder) {
        file = folder.resolve("settings.properties");
        try (Reader in = Files.newBufferedReader(file)) {
            values.load(in);
            if (!VERSION.equals(values.getProperty("version"))) {
                setAside();
            }
        } catch (NoSuchFileException e) {
            values.clear();
        } catch (IOException | IllegalArgumentException e) {
            setAside();
        }
        values.setProperty("version", VERSION);
    }

    /** The platform's place for configuration. */
    public static Path usualFolder() {
        String system = System.getProperty("os.name");
        Path home = Path.of(requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")));
        if (system.startsWith("Mac")) {
            return home.resolve("Library/Application Support/Contrail");
        }
        boolean windows = system.startsWith("Windows");
        String given = requireNonNullElse(System.getenv(windows ? "APPDATA" : "XDG_CONFIG_HOME"), "");
        Path configuration = given.isEmpty() ? home.resolve(".config") : Path.of(given);
        return configuration.resolve(windows ? "Contrail" : "contrail");
    }

    /** What to tell the user, if the stored file was not usable. */
    public Optional<String> warning() {
        return Optional.ofNullable(warning);
    }

    public Path folder() {
        return requireNonNull(file.getParent());
    }

    public String text(String key, String fallback) {
        return values.getProperty(key, fallback);
    }

    /** A value that is not a number in the range counts as missing. */
    public double number(String key, double fallback, double least, double most) {
        String text = text(key, "");
        double value = text.matches("-?\\d+(\\.\\d+)?") ? Double.parseDouble(text) : fallback;
        return value >= least && value <= most ? value : fallback;
    }

    public void set(String key, Object value) {
        values.setProperty(key, value.toString());
    }

    public boolean has(String key) {
        return values.containsKey(key);
    }

    public boolean hasKeyStarting(String prefix) {
        return values.stringPropertyNames().stream().anyMatch(key -> key.startsWith(prefix));
    }

    public void remove(String key) {
        values.remove(key);
    }

    /** The paths under the keys NAME.0, NAME.1 and so on. */
    public List<Path> paths(String name) {
        return texts(name).stream()
                .filter(path -> !path.isEmpty() && path.indexOf(0) < 0)
                .map(Path::of)
                .toList();
    }

    public void setPaths(String name, List<Path> paths) {
        setTexts(name, paths.stream().map(Path::toString).toList());
    }

    /** The values under the keys NAME.0, NAME.1 and so on. */
    public List<String> texts(String name) {
        return IntStream.iterate(0, i -> has(name + "." + i), i -> i + 1)
                .mapToObj(i -> text(name + "." + i, ""))
                .toList();
    }

    public void setTexts(String name, List<String> texts) {
        IntStream.range(0, texts.size()).forEach(i -> set(name + "." + i, texts.get(i)));
        for (int i = texts.size(); has(name + "." + i); i++) {
            remove(name + "." + i);
        }
    }

    /** The latest first. */
    public List<Path> recentFiles() {
        return IntStream.range(0, MOST_RECENT_FILES)
                .mapToObj(i -> text("recent." + i, ""))
                .filter(path -> !path.isEmpty() && path.indexOf(0) < 0)
                .map(Path::of)
                .toList();
    }

    /** The files that were open when a window with any was last closed. */
    public List<Path> lastFiles() {
        return paths("last");
    }

    public void setLastFiles(List<Path> files) {
        if (!files.isEmpty()) {
            setPaths("last", files);
        }
    }

    public void addRecentFile(Path path) {
        List<Path> paths = Stream.concat(Stream.of(path.toAbsolutePath().normalize()), recentFiles().stream())
                .distinct()
                .limit(MOST_RECENT_FILES)
                .toList();
        IntStream.range(0, paths.size()).forEach(i -> set("recent." + i, paths.get(i)));
    }

    public synchronized void save() throws IOException {
        if (writable) {
            Files.createDirectories(folder());
            AtomicFileWriter.write(
                    file, List.of(), out -> values.store(new OutputStreamWriter(out, UTF_8), "Contrail"));
        }
    }

    private void setAside() {
        values.clear();
        Path aside = file.resolveSibling("settings-unreadable-" + System.currentTimeMillis() + ".properties");
        try {
            Files.move(file, aside);
            warning = "The settings could not be read, so the defaults are in use. The file is kept as " + aside + ".";
        } catch (IOException e) {
            writable = false;
            warning = "The settings in " + file + " cannot be read, so changes will not be remembered.";
        }
    }
}
