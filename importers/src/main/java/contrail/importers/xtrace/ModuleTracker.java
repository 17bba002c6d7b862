package contrail.importers.xtrace;

import contrail.importers.meaning.ModuleEdges;
import contrail.model.facts.ModuleExports;
import java.util.regex.Pattern;

/** Exports and reads as the VM adds them. Modules are known by name, since the addresses differ in kind. */
final class ModuleTracker {
    private static final String MODULE = "(\\S+)(?: +\\(\\w+\\))?";
    private static final Pattern DEFINE = Pattern.compile("(?:JVM_DefineModule\\(\\) defines|define) module " + MODULE);
    private static final Pattern EXPORT = Pattern.compile(
            "export package (\\S+) in module " + MODULE + " to (?:module " + MODULE + "|all (unnamed )?modules)");
    private static final Pattern READ = Pattern.compile(
            "(?:JVM_AddReadsModule\\(\\) adds|add) read from (?:module )?" + MODULE + " to (?:module )?" + MODULE);

    private final ModuleEdges edges = new ModuleEdges();

    void accept(Point point) {
        point.match(DEFINE).ifPresent(match -> module(match.group(1)));
        point.match(EXPORT)
                .ifPresent(match -> edges.export(
                        module(match.group(2)),
                        match.group(1),
                        match.group(3) != null
                                ? module(match.group(3))
                                : match.group(4) != null ? ModuleExports.ALL_UNNAMED : null));
        point.match(READ).ifPresent(match -> edges.read(module(match.group(1)), module(match.group(2))));
    }

    ModuleExports build() {
        return edges.build(false, false);
    }

    private String module(String name) {
        return name.equals("loose") ? ModuleExports.ALL_UNNAMED : edges.module(name.equals("unnamed") ? null : name);
    }
}
