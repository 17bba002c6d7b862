package contrail.views.pages.calls;

import contrail.model.Scope;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import contrail.model.schema.Listing;
import contrail.model.topics.calls.AgentResults;
import contrail.model.topics.calls.CallListings;
import contrail.model.topics.calls.MethodTimes;
import contrail.views.kit.ChartPane;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.Preselection;
import contrail.views.kit.SplitOrTabs;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;

/** Methods by total, self and p99 time, and the results of JVMTI calls. */
final class CallsView extends View {
    private record Ranking(Scope scope, Listing<MethodTimes> methods, Listing<AgentResults> agentResults) {}

    private final ChartPane pane = chartPane("Calls chart");
    private final ListingTable<MethodTimes> methods = table("Methods");
    private final ListingTable<AgentResults> agentResults = table("JVMTI");
    private final TabPane tabs = Controls.tabs(methods, agentResults);
    private final Tab methodsTab = tabs.getTabs().getFirst();
    private final Tab agentResultsTab = tabs.getTabs().getLast();
    private final Preselection<Tab> tabWithData = new Preselection<>(tabs.getSelectionModel());

    CallsView(ViewContext context) {
        super(context);
        followBaseline();
        methods.comparesBy(CallListings::methods);
        methods.leadsTo("Show the slowest call", MethodTimes::slowest);
        agentResults.leadsTo("Show the first call", AgentResults::first);
        suggestTab();
        root().setCenter(SplitOrTabs.chartAbove(pane, tabs, 0.42));
        followScope(
                "Ranking calls",
                scope -> new Ranking(scope, CallListings.methods(scope), CallListings.jvmti(scope)),
                this::show);
    }

    @Override
    protected void forget() {
        suggestTab();
    }

    private void suggestTab() {
        Facts facts = context().recording().facts();
        boolean onlyAgentCalls = facts.calls().isEmpty() && !facts.agentCalls().isEmpty();
        tabWithData.suggest(onlyAgentCalls ? agentResultsTab : methodsTab);
    }

    private void show(Ranking ranked) {
        pane.show(new CallsChart(ranked.scope, ranked.methods.rows()));
        methods.show(ranked.methods, Topic.CALLS);
        agentResults.show(ranked.agentResults, Topic.AGENT_CALLS);
    }
}
