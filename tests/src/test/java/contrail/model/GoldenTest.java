package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.fixtures.Golden;
import contrail.model.diagnosis.Findings;
import contrail.model.rules.Finding;
import contrail.model.threads.stalls.Stalls;
import contrail.model.threads.wording.StallWording;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvFileSource;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the verdict on every golden file still. {@code tests/run golden} rewrites what is expected. */
class GoldenTest {
    private static final int MOST_STALLS = 6;

    @ParameterizedTest
    @MethodSource("contrail.fixtures.Golden#all")
    void findingsAndStallsAreAsExpected(Path file) throws IOException {
        String actual = answers(file);
        Path expected = file.resolveSibling(file.getFileName().toString().replace(".xz", ".expected"));
        if (Boolean.getBoolean("golden.rewrite")) {
            Files.writeString(expected, actual);
        }
        assertThat(actual).isEqualTo(Files.readString(expected));
    }

    /** The labels say what each incident's program planted. They are not rewritten with the expected text. */
    @ParameterizedTest
    @CsvFileSource(
            files = {"incidents/expected.tsv", "incidents/causes.tsv"},
            numLinesToSkip = 1,
            delimiter = '\t',
            quoteCharacter = '`')
    void theFirstWarningNamesWhatWasPlanted(String name, String warns, String place, String culprit)
            throws IOException {
        for (String vm : List.of("hotspot", "openj9")) {
            Path file = Golden.FOLDER.resolve(vm).resolve(name + ".jfr.xz");
            if (vm.equals("hotspot") || Files.exists(file)) {
                Optional<String> warning = Golden.findings(file).stream()
                        .filter(finding -> finding.severity() != Finding.Severity.INFO)
                        .map(Finding::title)
                        .findFirst();
                assertThat(warning.isPresent()).as(vm + ": " + warning).isEqualTo(warns.equals("yes"));
                warning.ifPresent(
                        title -> assertThat(title).containsPattern(place).containsPattern(culprit));
            }
        }
    }

    private static String answers(Path file) {
        StringBuilder text = new StringBuilder();
        for (Recording recording : Golden.recordings(file)) {
            Scope scope = Scope.of(recording);
            text.append("findings\n");
            for (Finding finding : Findings.of(scope, Golden.UTC)) {
                if (finding.recorded()) {
                    text.append("  %s %s: %s\n    %s\n"
                            .formatted(finding.severity(), finding.rule(), finding.title(), finding.detail()));
                }
            }
            text.append("stalls\n");
            StallWording wording = new StallWording(Stalls.of(scope), Golden.UTC);
            Stalls.of(scope).all().stream()
                    .limit(MOST_STALLS)
                    .forEach(stall -> text.append("  " + wording.verdict(stall) + "\n"));
        }
        return text.toString();
    }
}
