package contrail.views.pages.cpu;

import contrail.icons.Icon;
import contrail.model.Scope;
import contrail.model.data.facts.Topic;
import contrail.model.topics.cpu.CpuListings;
import contrail.model.topics.cpu.ThreadCpu;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import contrail.views.focus.Focus;
import contrail.views.focus.LaneKey;
import contrail.views.focus.MethodFocus;
import contrail.views.focus.Target;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import javafx.scene.control.ComboBox;

/** The CPU chart, and the threads and methods that explain the selected part of it. */
final class CpuView extends View {
    private static final String CORES = "Cores";

    private record Ranking(List<ThreadCpu> threads, HotMethods methods) {}

    private final ChartPane pane = timePane("CPU chart");
    private final ComboBox<String> unit = Controls.choice("Unit", List.of("Percent of the machine", CORES));
    private final ListingTable<ThreadCpu> threads = table("Busiest threads");
    private final ListingTable<CallTree.HotMethod> methods = table("Hot methods");
    private final Background.Latest ranking = job("Ranking threads");
    private final Background.Latest finding = job("");
    private final Set<LaneKey> openPools = new HashSet<>();
    private List<ThreadCpu> busiest = List.of();

    CpuView(ViewContext context) {
        super(context);
        followBaseline();
        threads.comparesBy(scope -> CpuListings.threads(scope, ThreadCpu.busiest(scope)));
        methods.comparesBy(scope -> FlameListings.hotMethods(HotMethods.of(scope, Measure.CPU), false));
        offerUnits();
        root().setTop(Controls.bar(
                unit,
                Controls.label("Drag over a spike to rank its threads and methods, your own first", "muted"),
                Controls.spacer(),
                Controls.button(Icon.FIT, "Fit the selection (F)", selection()::fit),
                Controls.button(Icon.ZOOM_RESET, "Show all (Home)", selection()::showAll)));
        root().setCenter(SplitOrTabs.chartAbove(pane, SplitOrTabs.beside(threads, methods), 0.64));
        threads.onSelect(use -> context.focus(new Focus.OneThread(use.thread())));
        methods.onSelect(this::explain);
        pane.onClick((subject, _) -> {
            if (subject instanceof Target.Toggle(LaneKey pool)) {
                toggle(pool);
            }
        });
        // The threads of a pool, like methods, differ at the end of their names.
        threads.getStyleClass().add("method-names");
        methods.getStyleClass().add("method-names");
        methods.opens("Flame", method -> context.host().showMethod(method.name(), Measure.CPU));
        follow(this::rank, selection().scope());
        follow(this::draw, selection().view(), selection().scope(), selection().dragged(), unit.valueProperty());
    }

    @Override
    protected void forget() {
        busiest = List.of();
        offerUnits();
    }

    /** Cores can be shown only if the recording says how many the machine has. */
    private void offerUnits() {
        unit.setDisable(context().recording().facts().cpuLoad().processors() == 0);
    }

    private void rank() {
        Scope scope = context().scope();
        ranking.start(() -> new Ranking(ThreadCpu.busiest(scope), HotMethods.ownFirst(scope, Measure.CPU)), result -> {
            busiest = result.threads;
            threads.show(CpuListings.threads(scope, busiest), Topic.THREAD_LOAD);
            methods.show(FlameListings.hotMethods(result.methods, false), Topic.CPU_SAMPLES);
            draw();
        });
    }

    private void explain(CallTree.HotMethod method) {
        Scope scope = context().scope();
        finding.start(() -> MethodFocus.of(CallTree.of(scope, Measure.CPU), method), context()::focus);
    }

    private void draw() {
        pane.show(new CpuChart(
                selection().marked(),
                selection().view().get(),
                busiest,
                Set.copyOf(openPools),
                CORES.equals(unit.getValue()),
                context().compared()));
    }

    private void toggle(LaneKey pool) {
        if (!openPools.remove(pool)) {
            openPools.add(pool);
        }
        draw();
    }
}
