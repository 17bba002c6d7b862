package contrail.views.pages.modules;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.Origin;
import contrail.model.data.facts.Topic;
import contrail.model.topics.modules.ExportBundle;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleListings;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** Which module exports what to whom. */
public final class ModulesPage {
    public static final Page PAGE = Page.of(
                    "modules",
                    "Modules",
                    Page.Group.RUNTIME,
                    Icon.MODULES,
                    context -> new ModulesView(context),
                    Topic.MODULE_EXPORTS,
                    Topic.MODULE_READS)
            .needing(
                    recording -> recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING
                            || !ModuleGraph.of(recording).nodes().isEmpty(),
                    "No modules were recorded.")
            .withCommand("modules", "Modules with their exports and reads.", ModuleListings::result)
            .withChart((scope, _) -> ExportMap.of(scope, ExportBundle.Choice.ALL))
            .withReport((scope, _, _) -> section(scope));

    private ModulesPage() {}

    private static List<Block> section(Scope scope) {
        if (ModuleGraph.of(scope.recording()).nodes().isEmpty()) {
            return List.of();
        }
        return List.of(new Block.Figure(ExportMap.of(scope, ExportBundle.Choice.ALL), 480));
    }
}
