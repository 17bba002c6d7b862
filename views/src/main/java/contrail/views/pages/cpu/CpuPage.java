package contrail.views.pages.cpu;

import contrail.icons.Icon;
import contrail.model.Origin;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.cpu.ThreadCpu;
import contrail.model.facts.Topic;
import contrail.model.results.CpuListings;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The load of the process, the machine and each thread. */
public final class CpuPage implements Page {
    @Override
    public String id() {
        return "cpu";
    }

    @Override
    public String title() {
        return "CPU";
    }

    @Override
    public Group group() {
        return Group.RUNNING;
    }

    @Override
    public Icon icon() {
        return Icon.CPU;
    }

    @Override
    public View view(ViewContext context) {
        return new CpuView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.CPU_LOAD, Topic.THREAD_LOAD);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING;
    }

    @Override
    public String whyEmpty() {
        return "Only a flight recording has the CPU load.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(
                new Page.Command("cpu", "CPU load of the process, the machine and each thread.", CpuListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> CpuChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        int height = scope.facts().cpuLoad().size() == 0 ? ReportPart.EMPTY_HEIGHT : 440;
        return List.of(
                new ReportPart.Figure(CpuChart.of(scope), height),
                new ReportPart.Table(CpuListings.threads(scope, ThreadCpu.busiest(scope))));
    }
}
