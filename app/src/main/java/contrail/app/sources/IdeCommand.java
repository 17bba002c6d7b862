package contrail.app.sources;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.concurrent.TimeUnit;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * A program with its arguments, in which {file} and {line} stand for the place to open. No shell ever sees it.
 *
 * @param words the program first
 */
record IdeCommand(List<String> words) {
    private static final String FILE = "{file}";
    private static final String LINE = "{line}";
    private static final CSVFormat WORDS =
            CSVFormat.DEFAULT.builder().setDelimiter(' ').get();
    /** A launcher that fails does so at once. One that is still running after this long is the IDE itself. */
    private static final long PATIENCE_SECONDS = 3;

    /** Commands by the name of their IDE. */
    static SequencedMap<String, String> presets() {
        boolean windows = System.getProperty("os.name").startsWith("Windows");
        SequencedMap<String, String> presets = new LinkedHashMap<>();
        presets.put("IntelliJ IDEA", (windows ? "idea64.exe" : "idea") + " --line {line} {file}");
        presets.put("VS Code", (windows ? "Code.exe" : "code") + " --goto {file}:{line}");
        presets.put("Eclipse", "eclipse --launcher.openFile {file}:{line}");
        return presets;
    }

    /**
     * Splits at spaces outside double quotes.
     *
     * @throws IllegalArgumentException with a message for the user
     */
    static IdeCommand parse(String text) {
        List<String> words;
        try (CSVParser parser = CSVParser.parse(text.strip(), WORDS)) {
            words = parser.stream()
                    .flatMap(CSVRecord::stream)
                    .filter(word -> !word.isEmpty())
                    .toList();
        } catch (IOException | UncheckedIOException e) {
            throw new IllegalArgumentException("Put double quotes around a whole argument, and close them.", e);
        }
        if (words.stream().noneMatch(word -> word.contains(FILE))
                || words.getFirst().contains(FILE)) {
            throw new IllegalArgumentException("The command needs a program, and then an argument with {file}.");
        } else if (words.getFirst().matches("(?i).*\\.(bat|cmd)")) {
            throw new IllegalArgumentException("Windows runs a batch file through a shell. Name the IDE's .exe file.");
        }
        return new IdeCommand(words);
    }

    /** A line that is not known is given as 1. */
    List<String> arguments(Path file, int line) {
        return words.stream()
                .map(word -> word.replace(LINE, Integer.toString(Math.max(1, line)))
                        .replace(FILE, file.toAbsolutePath().toString()))
                .toList();
    }

    /** Returns why it failed, if it did. It waits a little for that, so it is not for the FX thread. */
    Optional<String> run(Path file, int line) throws InterruptedException {
        String program = words.getFirst();
        try {
            Process process = new ProcessBuilder(arguments(file, line))
                    .redirectErrorStream(true)
                    .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                    .start();
            process.getOutputStream().close();
            boolean failed = process.waitFor(PATIENCE_SECONDS, TimeUnit.SECONDS) && process.exitValue() != 0;
            return failed ? Optional.of(program + " ended with status " + process.exitValue() + ".") : Optional.empty();
        } catch (IOException e) {
            return Optional.of(program + " cannot be started. Give the whole path of a program that you may run.");
        }
    }
}
