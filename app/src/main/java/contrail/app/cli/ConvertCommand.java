package contrail.app.cli;

import contrail.model.Workspace;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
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

    @CommandLine.Mixin
    private ToolOptions tools = new ToolOptions();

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
        tools.checkUsage(format, this);
        return format.equals(PARQUET) ? toParquet() : super.call();
    }

    /** Writes one of the formats that are a single file. */
    @Override
    int run(List<Workspace> workspaces) throws IOException {
        return tools.write(format, workspaces, target, this);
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
