package contrail.views.pages.calls;

import contrail.model.Scope;
import contrail.model.calls.AgentResults;
import contrail.model.calls.MethodTimes;
import contrail.model.facts.Facts;
import contrail.model.facts.Topic;
import contrail.model.results.CallListings;
import contrail.model.table.EventRef;
import contrail.views.draw.Chart;
import contrail.views.kit.Background;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Map;
import java.util.Optional;
import javafx.scene.control.TabPane;

/** Methods by total, self and p99 time, and the results of JVMTI calls. */
public final class CallsView extends View {
    private final ChartPane pane = chartPane("Calls chart");

    public CallsView(ViewContext context) {
        super(context);
        ListingTable<MethodTimes> methods = this.<MethodTimes>table("Methods")
                .leadsTo("Show the slowest call", row -> new EventRef(row.table(), row.slowestRow()));
        ListingTable<AgentResults> agents = this.<AgentResults>table("JVMTI")
                .leadsTo("Show the first call", row -> new EventRef(row.table(), row.firstRow()));
        TabPane tabs = Controls.tabs(methods, agents);
        Facts facts = context.recording().facts();
        tabs.getSelectionModel()
                .select(facts.calls().isEmpty() && !facts.agentCalls().isEmpty() ? 1 : 0);
        root().setCenter(Controls.above(pane, tabs, 0.42));
        Background.Latest job = job("Ranking calls");
        follow(
                () -> {
                    Scope scope = context.scope();
                    job.start(() -> Map.entry(CallListings.methods(scope), CallListings.jvmti(scope)), result -> {
                        pane.show(new CallsChart(scope, result.getKey().rows()));
                        methods.show(result.getKey(), Topic.CALLS);
                        agents.show(result.getValue(), Topic.AGENT_CALLS);
                    });
                },
                selection().scope());
    }

    @Override
    public Optional<Chart> chart() {
        return pane.chart();
    }
}
