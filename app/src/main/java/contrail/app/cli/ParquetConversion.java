package contrail.app.cli;

import contrail.app.fleet.BatchConverter;
import contrail.app.fleet.BatchConverter.Outcome;
import contrail.importers.Batch;
import contrail.importers.Batches;
import contrail.importers.LoadResult;
import contrail.importers.files.Failures;
import contrail.importers.files.Faults;
import contrail.importers.files.HeapAdvice;
import contrail.model.Workspace;
import contrail.model.data.Key;
import contrail.model.data.Problem;
import contrail.model.data.text.Units;
import contrail.model.export.fleet.DataSetWriter;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.CancellationException;
import picocli.CommandLine;

/** Runs {@code convert --to parquet}, and says what it did. */
final class ParquetConversion {
    private final ReadingCommand command;
    private final Path target;
    private final boolean json;
    private final List<Outcome> outcomes = new ArrayList<>();

    ParquetConversion(ReadingCommand command, Path target, boolean json) {
        this.command = command;
        this.target = target;
        this.json = json;
    }

    /** Returns the exit status. */
    int run(List<Path> inputs) throws IOException {
        try {
            checkApart(inputs);
            try (DataSetWriter writer = DataSetWriter.open(target)) {
                BatchConverter converter = new BatchConverter(writer, command.textOptions(), this::load);
                Batches.walk(inputs, batch -> convert(converter, batch), command::report);
            }
        } catch (FileSystemException e) {
            throw new IOException(target + " cannot be written: " + Failures.describe(e) + ".", e);
        }
        summarise();
        return count(Outcome.Status.FAILED) == outcomes.size() ? ContrailCommand.FAILED : 0;
    }

    /** The folder may lie below an input, since the walk passes over data sets. */
    private void checkApart(List<Path> inputs) throws IOException {
        for (Path input : inputs) {
            boolean canBeCompared = Files.exists(target) && (Files.isRegularFile(input) || Files.isDirectory(input));
            if (canBeCompared && input.toRealPath().startsWith(target.toRealPath())) {
                throw command.usage("--out must not be an input or hold one, as it does " + input + ".");
            }
        }
    }

    private void convert(BatchConverter converter, Batch batch) throws IOException {
        try {
            converter.convert(batch).forEach(this::tell);
        } catch (OutOfMemoryError e) {
            fail(batch, new Problem(batch.path().toString(), "It needs " + HeapAdvice.shortage(0) + "."));
        } catch (CancellationException | CommandLine.ParameterException e) {
            throw e;
        } catch (RuntimeException e) {
            fail(batch, Faults.report(batch.path().toString(), "It is not converted.", e));
        }
    }

    private void fail(Batch batch, Problem problem) {
        command.report(problem);
        tell(new Outcome(Outcome.Status.FAILED, null, batch.path(), null));
    }

    /** Problems get the whole path, since every pod may call its file the same. */
    private List<Workspace> load(Batch batch) {
        LoadResult result;
        try (ProgressLine progress = command.progressLine()) {
            result = batch.load(progress);
        }
        List<Problem> problems = new ArrayList<>(result.problems());
        result.recordings().forEach(recording -> problems.addAll(recording.problems()));
        for (Problem problem : problems) {
            String path = batch.path().toString();
            String source = path.endsWith(problem.source()) ? path : path + ": " + problem.source();
            command.report(new Problem(source, problem.message(), problem.cause()));
        }
        return Workspace.arrange(result.recordings()).stream()
                .map(command::aligned)
                .toList();
    }

    private void tell(Outcome outcome) {
        outcomes.add(outcome);
        if (!json) {
            String note = outcome.note() == null ? "" : "  " + outcome.note();
            String line = String.format(
                    "%-9s  %-33s  %s%s",
                    word(outcome.status()), Objects.requireNonNullElse(outcome.recording(), "-"), outcome.path(), note);
            command.out()
                    .println(TextOutput.printable(
                            command.textOptions().forNotes().shown(line)));
            command.out().flush();
        }
    }

    private void summarise() throws IOException {
        if (!json) {
            command.out()
                    .println("Converted " + Units.count(count(Outcome.Status.CONVERTED), "recording") + ", skipped "
                            + count(Outcome.Status.SKIPPED) + " already there, and met "
                            + Units.count(command.problems().size(), "problem") + ".");
            return;
        }
        Map<String, Object> counts = new HashMap<>();
        for (Outcome.Status status : Outcome.Status.values()) {
            counts.put(word(status), count(status));
        }
        Listing<Outcome> listing = Listing.of(
                        "recordings",
                        "Recordings",
                        outcomes,
                        outcome -> Key.named(outcome.recording(), outcome.path().toString()))
                .withData("recording", ValueType.TEXT, Outcome::recording)
                .withData("path", ValueType.TEXT, outcome -> outcome.path().toString())
                .withData("status", ValueType.TEXT, outcome -> word(outcome.status()))
                .withData("note", ValueType.TEXT, Outcome::note);
        JsonOutput.write(
                List.of(new Result("", List.of(), counts, List.of(listing))),
                command.problems(),
                command.textOptions().forNotes(),
                command.out());
    }

    private long count(Outcome.Status status) {
        return outcomes.stream().filter(outcome -> outcome.status() == status).count();
    }

    private static String word(Outcome.Status status) {
        return status.name().toLowerCase(Locale.ROOT);
    }
}
