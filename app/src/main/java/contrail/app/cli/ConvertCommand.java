package contrail.app.cli;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.export.convert.Conversion;
import contrail.model.export.convert.NothingToWrite;
import contrail.model.export.convert.ToolFormat;
import contrail.model.topics.stacks.Measure;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;

/** Recordings in the formats of other tools. */
@Command(description = "Write recordings as Parquet, or for Perfetto, pprof or flame graph tools.")
final class ConvertCommand extends ExportingCommand {
    private static final String PARQUET = "parquet";
    private static final List<String> FORMATS = List.of(PARQUET, "perfetto", "pprof", "collapsed");

    @Option(
            names = "--out",
            required = true,
            paramLabel = "PATH",
            description = "The file to write, or the folder for Parquet.")
    private Path target = Path.of("");

    @Option(
            names = "--measure",
            paramLabel = "MEASURE",
            description =
                    "For pprof and collapsed: cpu, wall, stalled, allocation, blocked, calls or dumps. Default: the first that was recorded.")
    private @Nullable Measure measure;

    @Option(names = "--json", description = "For Parquet: report as JSON.")
    private boolean json;

    private String format = "";

    /** In other commands {@code --to} ends the range. Here that is {@code --until}, or a second {@code --to}. */
    static CommandLine line() {
        CommandLine line = new CommandLine(new ConvertCommand());
        CommandSpec spec = line.getCommandSpec();
        OptionSpec end = spec.findOption("--to");
        spec.remove(end);
        spec.addOption(end.toBuilder().names("--until").build());
        spec.addOption(OptionSpec.builder("--to")
                .required(true)
                .type(List.class)
                .auxiliaryTypes(String.class)
                .paramLabel("FORMAT")
                .description(
                        "One of: " + String.join(", ", FORMATS) + ". A second --to with a time is the same as --until.")
                .build());
        return line;
    }

    @Override
    public Integer call() throws IOException {
        readTo();
        if (json && !format.equals(PARQUET)) {
            throw usage("--json goes only with --to parquet.");
        }
        if (measure != null && (format.equals(PARQUET) || !toolFormat().hasMeasure())) {
            throw usage("--measure is for pprof and collapsed.");
        }
        return format.equals(PARQUET) ? toParquet() : super.call();
    }

    /** Writes one of the formats that are a single file. */
    @Override
    int run(List<Workspace> workspaces) throws IOException {
        List<Scope> scopes = workspaces.stream().map(this::scope).toList();
        try {
            Conversion conversion =
                    toolFormat().prepare(scopes, measure, textOptions().secrecy());
            write(target, out -> conversion.writeTo(out, _ -> {}));
            conversion.notes().forEach(this::tell);
            return 0;
        } catch (NothingToWrite e) {
            tell("Nothing was written. " + e.getMessage());
            return ContrailCommand.FAILED;
        }
    }

    private ToolFormat toolFormat() {
        return ToolFormat.valueOf(format.toUpperCase(Locale.ROOT));
    }

    private int toParquet() throws IOException {
        if (isNarrowed()) {
            throw usage(
                    "A data set holds whole recordings. Leave out --from, --until and --thread, and choose rows in the query.");
        }
        return new ParquetConversion(this, target, json)
                .run(Investigations.expand(new StandardInput().resolve(paths())));
    }

    /** Tells the format from the end of the range. */
    private void readTo() {
        List<String> values = spec().findOption("--to").getValue();
        List<String> formats = values.stream().filter(ConvertCommand::isFormat).toList();
        List<String> times = values.stream().filter(value -> !isFormat(value)).toList();
        if (formats.size() != 1) {
            throw usage("--to takes one of: " + String.join(", ", FORMATS) + ".");
        }
        format = formats.getFirst().toLowerCase(Locale.ROOT);
        OptionSpec until = spec().findOption("--until");
        for (String time : times) {
            if (until.getValue() != null) {
                throw usage("The end of the range is given twice.");
            }
            until.setValue(time);
        }
    }

    private static boolean isFormat(String value) {
        return FORMATS.contains(value.toLowerCase(Locale.ROOT));
    }
}
