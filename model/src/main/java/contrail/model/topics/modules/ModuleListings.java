package contrail.model.topics.modules;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.Key;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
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
        boolean known =
                !graph.recorded().exports().isEmpty() && !graph.recorded().sketchy();
        return Listing.of("modules", "Modules", List.copyOf(graph.nodes().values()), node -> Key.named(node.name()))
                .with("name", "Module", ValueType.TEXT, ModuleNode::name)
                .with("kind", "Kind", ValueType.TEXT, node -> node.kind().label())
                .with(
                        "version",
                        "Version",
                        ValueType.TEXT,
                        node -> node.module().version())
                .with("loader", "Loader", ValueType.TEXT, node -> node.module().loader())
                .with(
                        "unqualifiedPackages",
                        "To everyone",
                        ValueType.COUNT,
                        node -> known ? node.exports().size() - node.qualifiedCount() : Column.ABSENT)
                .with(
                        "qualifiedPackages",
                        "Qualified",
                        ValueType.COUNT,
                        node -> known ? node.qualifiedCount() : Column.ABSENT);
    }

    public static Listing<ModuleExports.Export> exports(ModuleGraph graph) {
        return Listing.of(
                        "exports",
                        "Exports",
                        graph.recorded().exports(),
                        row -> Key.named(row.module(), row.packageName(), row.target()))
                .with("module", "Module", ValueType.TEXT, ModuleExports.Export::module)
                .with("package", "Package", ValueType.TEXT, ModuleExports.Export::packageName)
                .withData("target", ValueType.TEXT, ModuleExports.Export::target)
                .withDisplay("Exported to", ValueType.TEXT, export -> requireNonNullElse(export.target(), "everyone"))
                .with("source", "Known from", ValueType.TEXT, graph::sourceOf);
    }

    public static Listing<ModuleExports.Read> reads(ModuleGraph graph) {
        return Listing.of("reads", "Reads", graph.recorded().reads(), row -> Key.named(row.source(), row.target()))
                .with("source", "Module", ValueType.TEXT, ModuleExports.Read::source)
                .with("target", "Reads", ValueType.TEXT, ModuleExports.Read::target);
    }

    public static Listing<ModuleFlag> flags(ModuleGraph graph) {
        return Listing.of("flags", "Added by JVM arguments", graph.flags(), flag -> Key.named(flag.toString()))
                .with("option", "Option", ValueType.TEXT, ModuleFlag::option)
                .with("module", "Module", ValueType.TEXT, ModuleFlag::module)
                .withData("package", ValueType.TEXT, ModuleFlag::packageName)
                .withDisplay("Package", ValueType.TEXT, flag -> requireNonNullElse(flag.packageName(), ""))
                .with("target", "Target", ValueType.TEXT, ModuleFlag::target);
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
        return Listing.of(
                        "changes",
                        "Changes from the baseline",
                        rows,
                        row -> Key.named(row.kind(), row.module(), row.packageName(), row.target()))
                .with("change", "Change", ValueType.TEXT, Change::change)
                .with("kind", "Kind", ValueType.TEXT, Change::kind)
                .with("module", "Module", ValueType.TEXT, Change::module)
                .withData("package", ValueType.TEXT, Change::packageName)
                .withData("target", ValueType.TEXT, Change::target)
                .withDisplay("Package", ValueType.TEXT, row -> requireNonNullElse(row.packageName, ""))
                .withDisplay(
                        "Target",
                        ValueType.TEXT,
                        row -> requireNonNullElse(row.target, row.packageName == null ? "" : "everyone"));
    }

    private static <T> void add(
            List<Change> rows, ModuleChanges.Difference<T> difference, BiFunction<String, T, Change> row) {
        difference.added().forEach(item -> rows.add(row.apply("added", item)));
        difference.removed().forEach(item -> rows.add(row.apply("removed", item)));
    }

    public static Result result(Query query) {
        ModuleGraph graph = ModuleGraph.of(query.scope().recording());
        List<String> notes = new ArrayList<>(
                graph.descriptors().isEmpty() ? query.missing(Topic.MODULE_EXPORTS, Topic.MODULE_READS) : List.of());
        if (graph.recorded().sketchy()) {
            notes.add(ModuleWording.SKETCHY + " "
                    + query.scope().facts().coverage(Topic.MODULE_EXPORTS).advice());
        }
        return new Result(
                query.source(),
                notes,
                Map.of("notes", notes),
                List.of(exports(graph), modules(graph), reads(graph), flags(graph)));
    }
}
