package contrail.views.pages.flame;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Topic;
import contrail.model.results.FlameListings;
import contrail.model.results.StackListings;
import contrail.model.stacks.HotMethods;
import contrail.model.stacks.MyCode;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** Stacks added up by their path. */
public final class FlamePage implements Page {
    @Override
    public String id() {
        return "flame";
    }

    @Override
    public String title() {
        return "Flame";
    }

    @Override
    public Group group() {
        return Group.RUNNING;
    }

    @Override
    public Icon icon() {
        return Icon.FLAME;
    }

    @Override
    public View view(ViewContext context) {
        return new FlameView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.CPU_SAMPLES, Topic.WALL_SAMPLES, Topic.ALLOCATION);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return !recording.facts().samples().isEmpty()
                || !recording.facts().calls().isEmpty();
    }

    @Override
    public String whyEmpty() {
        return "No stack samples or traced calls were recorded.";
    }

    @Override
    public List<Command> commands() {
        return List.of(new Command(
                "stacks", "The methods in the stacks, with their callers, callees and lines.", StackListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> FlameChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options, MyCode myCode) {
        FlameChart chart = FlameChart.of(scope, myCode);
        int height = chart.tree().root().total() == 0 ? ReportPart.EMPTY_HEIGHT : 480;
        return List.of(
                new ReportPart.Figure(chart, height),
                new ReportPart.Table(FlameListings.hotMethods(
                        HotMethods.of(scope, chart.tree().measure()), true)));
    }
}
