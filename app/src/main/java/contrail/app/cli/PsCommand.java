package contrail.app.cli;

import contrail.importers.live.LocalJvm;
import contrail.importers.live.LocalJvms;
import contrail.model.TextOptions;
import contrail.model.data.Key;
import contrail.model.schema.Csv;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.io.IOException;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The JVMs of this machine. */
@Command(description = "List the JVMs of this machine, without attaching to them.")
final class PsCommand extends Subcommand {

    @Option(names = "--json", description = "Write JSON.")
    private boolean json;

    @Option(names = "--csv", description = "Write CSV.")
    private boolean csv;

    @Override
    public Integer call() throws IOException {
        checkOneFormat(json, csv);
        List<LocalJvm> jvms = LocalJvms.list();
        Listing<LocalJvm> listing = listing(jvms);
        List<String> lead = new ArrayList<>();
        jvms.stream()
                .filter(jvm -> !jvm.attachable())
                .forEach(jvm -> lead.add("Cannot attach to " + jvm.pid() + ". " + jvm.obstacle()));
        Result result = new Result(
                jvms.isEmpty() ? "No JVM is running on this machine." : "JVMs of this machine",
                lead,
                Map.of(),
                List.of(listing));
        TextOptions options = TextOptions.masked(ZoneId.systemDefault());
        if (json) {
            JsonOutput.write(List.of(result), List.of(), options, out());
        } else if (csv) {
            Csv.write(listing, true, options, out());
        } else {
            TextOutput.write(result, true, options, out());
        }
        return 0;
    }

    private static Listing<LocalJvm> listing(List<LocalJvm> jvms) {
        return Listing.of("processes", "Processes", jvms, jvm -> Key.named(Long.toString(jvm.pid())))
                .with("pid", "PID", ValueType.TEXT, LocalJvm::pid)
                .with("vm", "VM", ValueType.TEXT, LocalJvm::vm)
                .with("version", "Version", ValueType.TEXT, LocalJvm::version)
                .with("application", "Application", ValueType.TEXT, LocalJvm::application)
                .withData("attachable", ValueType.TEXT, LocalJvm::attachable)
                .withData("obstacle", ValueType.TEXT, LocalJvm::obstacle);
    }
}
