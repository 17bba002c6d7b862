package contrail.app.cli;

import static java.util.Objects.requireNonNull;

import contrail.app.files.AtomicFileWriter;
import contrail.importers.files.ExitDelay;
import contrail.importers.files.Scratch;
import contrail.importers.live.Bundle;
import contrail.importers.live.ExistingRecording;
import contrail.importers.live.JvmConnection;
import contrail.importers.live.RecorderSettingsFile;
import contrail.importers.live.Target;
import contrail.importers.live.Watch;
import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.views.kit.ViewContext;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** Brings a recording or thread dumps from a running JVM into a file. */
@Command(description = "Record a running JVM, take its thread dumps, or fetch a recording that it is making.")
final class RecordCommand extends Subcommand {

    @CommandLine.Mixin
    private TargetOptions jvm = new TargetOptions();

    @Option(names = "--out", paramLabel = "FILE", description = "The file to write.")
    private @Nullable Path file;

    @Option(
            names = "--duration",
            paramLabel = "TIME",
            converter = Length.class,
            description =
                    "How long to record, as 30s, 5m or 1h (default: 30s). Ctrl+C ends it early and keeps the data.")
    private Duration duration = Duration.ofSeconds(30);

    @Option(names = "--no-dumps", description = "Add no thread dumps of Contrail's to the recording.")
    private boolean noDumps;

    @Option(
            names = "--dumps",
            paramLabel = "N",
            description = "Record nothing, and write this many thread dumps as text.")
    private @Nullable Integer dumps;

    @Option(
            names = "--interval",
            paramLabel = "TIME",
            converter = Length.class,
            description = "The time between those dumps (default: 5s).")
    private Duration interval = Duration.ofSeconds(5);

    @Option(
            names = "--bundle",
            description = "Write a zip for support: the recording, three thread dumps, the GC log, top -H and vmstat.")
    private boolean bundle;

    @Option(names = "--list", description = "List the recordings that the JVM is making.")
    private boolean list;

    @Option(names = "--fetch", paramLabel = "ID|NAME", description = "Copy one of those, which goes on unchanged.")
    private @Nullable String fetch;

    @Option(names = "--print-settings", description = "Print Contrail's recording settings as a .jfc file.")
    private boolean printSettings;

    @Override
    public Integer call() throws IOException {
        checkUsage();
        if (printSettings) {
            out().print(RecorderSettingsFile.text());
            out().flush();
            return 0;
        }
        Target target = target();
        if (file != null) {
            AtomicFileWriter.check(file, jvm.inputs());
        }
        try (ExitDelay exit = new ExitDelay();
                JvmConnection connection = JvmConnection.open(target)) {
            if (file == null) {
                list(connection);
            } else if (dumps != null || fetch != null) {
                copy(connection, file, exit);
            } else {
                record(connection, file, exit);
            }
            return 0;
        } catch (CancellationException e) {
            return ContrailCommand.fail(err(), "Interrupted before anything had arrived.");
        }
    }

    private void checkUsage() {
        CommandLine.ParseResult given = spec().commandLine().getParseResult();
        List<String> modes = Stream.of("--duration", "--dumps", "--list", "--fetch", "--print-settings")
                .filter(given::hasMatchedOption)
                .toList();
        if (modes.size() > 1) {
            throw usage("Choose one of " + String.join(" and ", modes) + ".");
        }
        if ((list || printSettings) == (file != null)) {
            throw usage(
                    file == null
                            ? "Name the file to write with --out."
                            : modes.getFirst() + " writes to standard output.");
        }
        if (bundle && !modes.isEmpty() && !modes.contains("--duration")) {
            throw usage("--bundle does not go with " + modes.getFirst() + ".");
        }
        if (dumps != null && dumps < 1) {
            throw usage("--dumps must be at least 1.");
        }
        if (dumps == null && given.hasMatchedOption("--interval")) {
            throw usage("--interval goes with --dumps.");
        }
    }

    private Target target() throws IOException {
        try {
            return jvm.target();
        } catch (IllegalArgumentException e) {
            throw usage(String.valueOf(e.getMessage()));
        }
    }

    private void record(JvmConnection connection, Path out, ExitDelay exit) throws IOException {
        Progress progress = new Progress(connection.target());
        try (Bundle others = bundle ? new Bundle(connection, duration) : null;
                Watch watch = connection.record(
                        duration, !noDumps, others == null ? progress : progress.andThen(_ -> others.tick()))) {
            exit.beginSaving();
            Watch.State end = watch.state();
            if (!watch.hasData()) {
                throw new IOException(end.message() + " Nothing had arrived.");
            }
            if (end.phase() == Watch.Phase.LOST) {
                tell(end.message() + " What had arrived is kept.");
            }
            watch.takenOver().ifPresent(this::tell);
            if (watch.hasDroppedData()) {
                tell("The recording grew too large, and its beginning was dropped.");
            }
            if (others == null) {
                write(out, watch::saveTo);
                return;
            }
            write(out, stream -> others.writeTo(watch, stream));
            others.missing().forEach(what -> tell("The bundle lacks " + what + "."));
        }
    }

    /** The data goes through a temporary file, so that a failure of the JVM is not taken for one of the output. */
    private void copy(JvmConnection connection, Path out, ExitDelay exit) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Path draft = scratch.newFile();
            try (OutputStream stream = Files.newOutputStream(draft)) {
                if (dumps == null) {
                    connection.fetch(chosen(connection), stream);
                } else {
                    connection
                            .dumpThreads(dumps, interval, stream)
                            .ifPresent(reason -> tell(reason + " What had arrived is kept."));
                }
            }
            exit.beginSaving();
            write(out, stream -> Files.copy(draft, stream));
        }
    }

    private ExistingRecording chosen(JvmConnection connection) throws IOException {
        List<ExistingRecording> matches = connection.recordings().stream()
                .filter(recording -> recording.name().equals(fetch)
                        || Long.toString(recording.id()).equals(fetch))
                .toList();
        if (matches.size() != 1) {
            throw new IOException(connection.target().name() + " has " + (matches.isEmpty() ? "no" : "more than one")
                    + " recording " + fetch + ". See --list.");
        }
        return matches.getFirst();
    }

    private void list(JvmConnection connection) throws IOException {
        List<ExistingRecording> recordings = connection.recordings();
        Listing<ExistingRecording> listing = Listing.of(
                        "recordings", "Recordings", recordings, row -> Key.named(Long.toString(row.id())))
                .with("id", "ID", ValueType.TEXT, ExistingRecording::id)
                .with("name", "Name", ValueType.TEXT, ExistingRecording::name)
                .with("state", "State", ValueType.TEXT, ExistingRecording::state);
        List<String> lead = recordings.isEmpty() ? List.of("It has no recordings.") : List.of();
        TextOutput.write(
                new Result(connection.target().name(), lead, Map.of(), List.of(listing)),
                true,
                TextOptions.masked(ZoneId.systemDefault()),
                out());
    }

    private void write(Path out, ViewContext.Content content) throws IOException {
        AtomicFileWriter.write(out, jvm.inputs(), content);
        tell("Wrote " + out + " (" + Units.bytes(Files.size(out)) + ").");
    }

    /** Tells when the recording has begun, and each time that the JVM falls silent or comes back. */
    private final class Progress implements Consumer<Watch.State> {
        private final Target target;
        private Watch.@Nullable Phase last;

        Progress(Target target) {
            this.target = target;
        }

        @Override
        public void accept(Watch.State state) {
            if (last == null) {
                tell("Recording " + target.name() + " for " + Units.duration(duration.toNanos())
                        + ". Ctrl+C ends it early.");
            } else if (state.phase() != last && !state.hasEnded()) {
                tell(state.message());
            }
            last = state.phase();
        }
    }

    /** Reads a length of time, such as 30s. */
    static final class Length implements CommandLine.ITypeConverter<Duration> {
        private static final Pattern FORM = Pattern.compile("(\\d{1,6}(?:\\.\\d{1,3})?)(ms|s|m|h|)");
        private static final Map<String, Long> MILLIS =
                Map.of("ms", 1L, "", 1000L, "s", 1000L, "m", 60_000L, "h", 3_600_000L);

        @Override
        public Duration convert(String text) {
            Matcher parts = FORM.matcher(text);
            long millis = parts.matches()
                    ? Math.round(Double.parseDouble(parts.group(1)) * requireNonNull(MILLIS.get(parts.group(2))))
                    : 0;
            if (millis == 0) {
                throw new CommandLine.TypeConversionException("write a time above zero, such as 30s, 5m or 1h.");
            }
            return Duration.ofMillis(millis);
        }
    }
}
