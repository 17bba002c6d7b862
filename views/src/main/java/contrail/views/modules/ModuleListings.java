package contrail.views.modules;

import static java.util.Objects.requireNonNullElse;

import contrail.model.facts.ModuleExports;
import contrail.model.modules.ModuleChanges;
import contrail.model.modules.ModuleFlag;
import contrail.model.modules.ModuleGraph;
import contrail.model.modules.ModuleNode;
import contrail.model.table.Column;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;
import java.util.ArrayList;
import java.util.List;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** The tables of the module graph. */
public final class ModuleListings {
    /** One difference from a baseline. The package and target are null where they do not apply. */
    public record Change(
            String change,
            String kind,
            String module,
            @Nullable String packageName,
            @Nullable String target) {}

    private ModuleListings() {}

    public static Listing<ModuleNode> modules(ModuleGraph graph) {
        boolean known = !graph.recorded().exports().isEmpty();
        return Listing.of("modules", "Modules", List.copyOf(graph.nodes().values()))
                .with("name", "Module", Cell.TEXT, ModuleNode::name)
                .with("kind", "Kind", Cell.TEXT, node -> node.kind().label())
                .with("version", "Version", Cell.TEXT, node -> node.module().version())
                .with("loader", "Loader", Cell.TEXT, node -> node.module().loader())
                .with(
                        "unqualifiedPackages",
                        "To everyone",
                        Cell.COUNT,
                        node -> known && !graph.recorded().qualifiedOnly()
                                ? node.exports().size() - node.qualifiedCount()
                                : Column.ABSENT)
                .with(
                        "qualifiedPackages",
                        "Qualified",
                        Cell.COUNT,
                        node -> known ? node.qualifiedCount() : Column.ABSENT);
    }

    public static Listing<ModuleExports.Export> exports(ModuleGraph graph) {
        return Listing.of("exports", "Exports", graph.recorded().exports())
                .with("module", "Module", Cell.TEXT, ModuleExports.Export::module)
                .with("package", "Package", Cell.TEXT, ModuleExports.Export::packageName)
                .with("target", "", Cell.TEXT, ModuleExports.Export::target)
                .with("", "Exported to", Cell.TEXT, export -> requireNonNullElse(export.target(), "everyone"));
    }

    public static Listing<ModuleExports.Read> reads(ModuleGraph graph) {
        return Listing.of("reads", "Reads", graph.recorded().reads())
                .with("source", "Module", Cell.TEXT, ModuleExports.Read::source)
                .with("target", "Reads", Cell.TEXT, ModuleExports.Read::target);
    }

    public static Listing<ModuleFlag> flags(ModuleGraph graph) {
        return Listing.of("flags", "Added by JVM arguments", graph.flags())
                .with("option", "Option", Cell.TEXT, ModuleFlag::option)
                .with("module", "Module", Cell.TEXT, ModuleFlag::module)
                .with("package", "", Cell.TEXT, ModuleFlag::packageName)
                .with("", "Package", Cell.TEXT, flag -> requireNonNullElse(flag.packageName(), ""))
                .with("target", "Target", Cell.TEXT, ModuleFlag::target);
    }

    public static Listing<Change> changes(ModuleChanges changes) {
        List<Change> rows = new ArrayList<>();
        add(rows, changes.modules(), (change, name) -> new Change(change, "module", name, null, null));
        add(
                rows,
                changes.exports(),
                (change, export) ->
                        new Change(change, "export", export.module(), export.packageName(), export.target()));
        add(rows, changes.reads(), (change, read) -> new Change(change, "read", read.source(), null, read.target()));
        return Listing.of("changes", "Changes from the baseline", rows)
                .with("change", "Change", Cell.TEXT, Change::change)
                .with("kind", "Kind", Cell.TEXT, Change::kind)
                .with("module", "Module", Cell.TEXT, Change::module)
                .with("package", "", Cell.TEXT, Change::packageName)
                .with("target", "", Cell.TEXT, Change::target)
                .with("", "Package", Cell.TEXT, row -> requireNonNullElse(row.packageName, ""))
                .with(
                        "",
                        "Target",
                        Cell.TEXT,
                        row -> requireNonNullElse(row.target, row.packageName == null ? "" : "everyone"));
    }

    private static <T> void add(
            List<Change> rows, ModuleChanges.Difference<T> difference, BiFunction<String, T, Change> row) {
        difference.added().forEach(item -> rows.add(row.apply("added", item)));
        difference.removed().forEach(item -> rows.add(row.apply("removed", item)));
    }
}
