package contrail.app.cli;

import contrail.model.TextOptions;
import contrail.model.data.text.Secrecy;
import picocli.CommandLine.Option;

/** A command whose output is made to be handed on, and so holds only what is known to be harmless. */
abstract class ExportingCommand extends ReadingCommand {
    @Option(
            names = "--reveal",
            description = "Hide nothing: neither secrets nor arguments, quoted text, queries or tokens.")
    private boolean reveal;

    @Override
    final TextOptions textOptions() {
        return new TextOptions(zone(), Secrecy.ofExport(reveal));
    }
}
