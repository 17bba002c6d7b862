package contrail.model.export.catalog;

import contrail.model.Scope;
import contrail.model.data.facts.ModuleExports;

/** The edges of the module graph. */
final class ModuleEdgeTables {
    private ModuleEdgeTables() {}

    static Table<ModuleExports.Export> exports(Scope scope) {
        return Table.derived(
                        "module_exports",
                        "Which module exports which package to whom",
                        () -> scope.facts().modules().exports().stream())
                .withText("module", "The module that exports", ModuleExports.Export::module)
                .withText(
                        "package",
                        "The package; parent.* where OpenJ9 gives only its parent",
                        ModuleExports.Export::packageName)
                .withText("target", "The module that may use it; null for everyone", ModuleExports.Export::target);
    }

    static Table<ModuleExports.Read> reads(Scope scope) {
        return Table.derived("module_reads", "Which module reads which", () -> scope.facts().modules().reads().stream())
                .withText("source", "The module that reads", ModuleExports.Read::source)
                .withText("target", "The module that it reads", ModuleExports.Read::target);
    }
}
