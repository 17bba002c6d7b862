package contrail.app.cli;

import static java.util.Objects.requireNonNull;

import contrail.model.Workspace;
import contrail.model.schema.Result;
import contrail.views.kit.Page;
import contrail.views.pages.Pages;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import picocli.CommandLine;
import picocli.CommandLine.Command;

/** Every subcommand: the summary, those of the pages, and those that span the pages. */
final class Subcommands {
    /** The subcommands of pages that need options of their own. */
    private static final Map<String, Supplier<Object>> WITH_OPTIONS =
            Map.of("modules", ModulesCommand::new, "stacks", StacksCommand::new, "requests", RequestsCommand::new);

    /** Reflecting on a command is slow, so each is made only when it is needed. */
    private static final Map<String, Supplier<CommandLine>> BY_NAME = list();

    private Subcommands() {}

    static Set<String> names() {
        return BY_NAME.keySet();
    }

    static CommandLine make(String name) {
        return requireNonNull(BY_NAME.get(name)).get();
    }

    private static Map<String, Supplier<CommandLine>> list() {
        Map<String, Supplier<CommandLine>> commands = new LinkedHashMap<>();
        commands.put("summary", () -> new CommandLine(new SummaryCommand()));
        for (Page page : Pages.ALL) {
            page.commands().forEach(command -> commands.put(command.name(), () -> ofPage(command)));
        }
        commands.put("findings", () -> new CommandLine(new FindingsCommand()));
        commands.put("compare", () -> new CommandLine(new CompareCommand()));
        commands.put("sql", SqlCommand::line);
        commands.put("convert", ConvertCommand::line);
        commands.put("export", () -> new CommandLine(new ExportCommand()));
        commands.put("report", () -> new CommandLine(new ReportCommand()));
        commands.put("ps", () -> new CommandLine(new PsCommand()));
        commands.put("record", () -> new CommandLine(new RecordCommand()));
        return commands;
    }

    private static CommandLine ofPage(Page.Command command) {
        CommandLine line = new CommandLine(WITH_OPTIONS
                .getOrDefault(command.name(), () -> new PageCommand(command))
                .get());
        line.getCommandSpec().usageMessage().description(command.description());
        return line;
    }

    /** The subcommand of a page that has no options of its own. */
    @Command
    private static final class PageCommand extends ListingCommand {
        private final Page.Command command;

        PageCommand(Page.Command command) {
            this.command = command;
        }

        @Override
        List<Result> results(Workspace workspace) {
            return List.of(command.result().apply(query(workspace)));
        }
    }
}
