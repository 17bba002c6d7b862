package contrail.app.cli;

import contrail.model.Workspace;
import contrail.model.schema.Result;
import contrail.views.kit.Page;
import java.util.List;
import picocli.CommandLine.Command;

/** The subcommand of a page that has no options of its own. */
@Command
final class PageCommand extends ListingCommand {
    private final Page.Command command;

    PageCommand(Page.Command command) {
        this.command = command;
    }

    @Override
    List<Result> results(Workspace workspace) {
        return List.of(command.result().apply(query(workspace)));
    }
}
