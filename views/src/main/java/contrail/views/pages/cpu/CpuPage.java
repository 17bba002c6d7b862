package contrail.views.pages.cpu;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.Origin;
import contrail.model.data.facts.Topic;
import contrail.model.topics.cpu.CpuListings;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Subjects;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.List;

/** The load of the process, the machine and each thread. */
public final class CpuPage {
    public static final Page PAGE = Page.of(
                    "cpu",
                    "CPU",
                    Page.Group.RUNNING,
                    Icon.CPU,
                    context -> new CpuView(context),
                    Topic.CPU_LOAD,
                    Topic.THREAD_LOAD)
            .needing(
                    recording -> recording.origin().kind() == Origin.Kind.FLIGHT_RECORDING
                            || recording.facts().cpuLoad().size() > 0
                            || !recording.facts().threadLoad().isEmpty(),
                    "No CPU load is recorded. A flight recording has it, and so has top -H.")
            .withCommand("cpu", "CPU load of the process, the machine and each thread.", CpuListings::result)
            .withChart((scope, _) -> CpuChart.of(scope))
            .withReport((scope, _, _) -> section(scope))
            .about(scope -> Subjects.hottestMethod(scope, Measure.CPU));

    private CpuPage() {}

    private static List<Block> section(Scope scope) {
        int height = scope.facts().cpuLoad().size() == 0 ? Block.EMPTY_HEIGHT : 440;
        return List.of(
                new Block.Figure(CpuChart.of(scope), height),
                new Block.Table(CpuListings.threads(scope, ThreadCpu.busiest(scope))));
    }
}
