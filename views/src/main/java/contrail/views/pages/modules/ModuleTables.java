package contrail.views.pages.modules;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.model.data.text.Names;
import contrail.model.schema.Listing;
import contrail.model.topics.modules.ModuleChanges;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleListings;
import contrail.model.topics.modules.ModuleNode;
import contrail.model.topics.modules.ModuleWording;
import contrail.views.focus.Focus;
import contrail.views.kit.Background;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.Arrays;
import java.util.List;
import java.util.function.Predicate;
import javafx.beans.value.ObservableValue;
import javafx.scene.control.Tab;
import javafx.scene.control.TabPane;
import javafx.scene.control.Tooltip;
import org.jspecify.annotations.Nullable;

/** The tabs under the picture: the graph's tables, the access question and the changes from the baseline. */
final class ModuleTables extends View {
    private static final String CHANGES = "Changes";

    /** The graph, and those of its edges that the search finds and that the selected module is at an end of. */
    private record Found(
            ModuleGraph graph,
            List<ModuleExports.Export> exports,
            List<ModuleExports.Read> reads,
            List<ModuleFlag> flags) {
        static Found in(Recording recording, String query, @Nullable String module) {
            ModuleGraph graph = ModuleGraph.of(recording);
            Predicate<List<@Nullable String>> isShown = names -> (module == null || names.contains(module))
                    && names.stream().anyMatch(name -> name != null && Names.contains(name, query));
            return new Found(
                    graph,
                    graph.recorded().exports().stream()
                            .filter(export ->
                                    isShown.test(Arrays.asList(export.module(), export.packageName(), export.target())))
                            .toList(),
                    graph.recorded().reads().stream()
                            .filter(read -> isShown.test(Arrays.asList(read.source(), read.target())))
                            .toList(),
                    graph.flags().stream()
                            .filter(flag ->
                                    isShown.test(Arrays.asList(flag.module(), flag.packageName(), flag.target())))
                            .toList());
        }
    }

    private final ListingTable<ModuleExports.Export> exports = table("Exports");
    private final AccessPane access = new AccessPane(job(""));
    private final ListingTable<ModuleNode> modules = table("Modules");
    private final ListingTable<ModuleExports.Read> reads = table("Reads");
    private final ListingTable<ModuleFlag> flags = table("JVM arguments");
    private final ListingTable<ModuleListings.Change> changes = table(CHANGES);
    private final TabPane tabs = Controls.tabs(exports, access, modules, reads, flags, changes);
    private final Tab changesTab = tabs.getTabs().getLast();
    private final Background.Latest listing = job("");
    private final Background.Latest comparing = job("Comparing modules");

    ModuleTables(ViewContext context, ObservableValue<String> search) {
        super(context);
        followBaseline();
        root().setCenter(tabs);
        root().setMinHeight(tabs.getMinHeight());
        modules.onSelect(node -> context.focus(new Focus.Module(node.name())));
        exports.opens("Select its module", export -> context.focus(new Focus.Module(export.module())));
        reads.opens("Select the module that is read", read -> context.focus(new Focus.Module(read.target())));
        follow(() -> list(search.getValue().strip()), search, selection().focus());
        follow(() -> access.ask(context.recording()), access.moduleText(), access.packageText());
        follow(this::compare);
    }

    void selectChanges() {
        tabs.getSelectionModel().select(changesTab);
    }

    @Override
    protected void forget() {
        if (context().session().baseline().get() == null) {
            resetChangesTab();
        }
    }

    private void list(String query) {
        Recording recording = context().recording();
        String module = ModulesView.selected(context());
        listing.start(() -> Found.in(recording, query, module), found -> {
            boolean argumentsKnown = recording.origin().jvmArguments() != null;
            String noFlags = argumentsKnown
                    ? "The JVM's arguments add no exports, opens or reads."
                    : "The JVM's arguments are not recorded.";
            String noEdge = found.graph.recorded().exports().isEmpty()
                    ? "Not recorded. Drop the JDK's folder or the modular jars on the window."
                    : "None for this module or search.";
            exports.show(ModuleListings.exports(found.graph).withRows(found.exports), noEdge);
            modules.show(ModuleListings.modules(found.graph), Topic.MODULE_READS);
            reads.show(ModuleListings.reads(found.graph).withRows(found.reads), noEdge);
            flags.show(
                    ModuleListings.flags(found.graph).withRows(found.flags),
                    found.graph.flags().isEmpty() ? noFlags : noEdge);
        });
    }

    private void compare() {
        Scope baseline = context().session().baseline().get();
        if (baseline == null) {
            comparing.cancel();
            changes.show(Listing.empty(), "Choose another recording under Compare with.");
            resetChangesTab();
            return;
        }
        Recording before = baseline.recording();
        Recording now = context().recording();
        String name = before.name();
        comparing.start(() -> ModuleChanges.between(before, now), found -> showChanges(found, name));
    }

    private void showChanges(ModuleChanges found, String baselineName) {
        List<String> omissions = ModuleWording.omissions(found);
        String ifEmpty = "No difference from " + baselineName + ". " + String.join(" ", omissions);
        changes.show(ModuleListings.changes(found), ifEmpty);
        changesTab.setText("Changes since " + baselineName + (omissions.isEmpty() ? "" : " (partly compared)"));
        changesTab.setTooltip(omissions.isEmpty() ? null : new Tooltip(String.join("\n", omissions)));
    }

    private void resetChangesTab() {
        changesTab.setText(CHANGES);
        changesTab.setTooltip(null);
    }
}
