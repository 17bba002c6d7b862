package contrail.views.pages.modules;

import contrail.icons.Icon;
import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Topic;
import contrail.model.results.ModuleListings;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Which module exports what to whom. */
public final class ModulesPage implements Page {
    @Override
    public String id() {
        return "modules";
    }

    @Override
    public String title() {
        return "Modules";
    }

    @Override
    public Group group() {
        return Group.RUNTIME;
    }

    @Override
    public Icon icon() {
        return Icon.MODULES;
    }

    @Override
    public View view(ViewContext context) {
        return new ModulesView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.MODULE_EXPORTS, Topic.MODULE_READS);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING
                || !recording.facts().modules().modules().isEmpty();
    }

    @Override
    public String whyEmpty() {
        return "No modules were recorded.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(new Page.Command("modules", "Modules with their exports and reads.", ModuleListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> Presentation.defaultChart(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        if (scope.facts().modules().modules().isEmpty()) {
            return List.of();
        }
        return List.of(new ReportPart.Figure(Presentation.defaultChart(scope), 600));
    }
}
