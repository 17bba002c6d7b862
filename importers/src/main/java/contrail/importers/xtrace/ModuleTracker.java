package contrail.importers.xtrace;

import contrail.importers.meaning.ModuleEdges;
import contrail.model.data.facts.ModuleExports;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Exports and reads as the VM adds them. Modules are known by name, since the addresses differ in kind. */
final class ModuleTracker {
    private static final Pattern DEFINE =
            Pattern.compile("(?:JVM_DefineModule\\(\\) defines|define) module " + moduleGroup("module"));
    private static final Pattern EXPORT = Pattern.compile("export package (?<package>\\S+) in module "
            + moduleGroup("module") + " to (?:module " + moduleGroup("target") + "|all (?<unnamed>unnamed )?modules)");
    private static final Pattern READ = Pattern.compile("(?:JVM_AddReadsModule\\(\\) adds|add) read from (?:module )?"
            + moduleGroup("module") + " to (?:module )?" + moduleGroup("target"));

    private final ModuleEdges edges = new ModuleEdges();

    void accept(Tracepoint point) {
        point.match(DEFINE).ifPresent(match -> module(match.group("module")));
        point.match(EXPORT)
                .ifPresent(match ->
                        edges.export(module(match.group("module")), match.group("package"), exportTarget(match)));
        point.match(READ).ifPresent(match -> edges.read(module(match.group("module")), module(match.group("target"))));
    }

    ModuleExports build() {
        return edges.build(false);
    }

    /** Null stands for an export to everyone. */
    private @Nullable String exportTarget(MatchResult export) {
        if (export.group("target") != null) {
            return module(export.group("target"));
        }
        return export.group("unnamed") != null ? ModuleExports.ALL_UNNAMED : null;
    }

    private String module(String name) {
        return switch (name) {
            case "loose" -> ModuleExports.ALL_UNNAMED;
            case "unnamed" -> edges.module(null);
            default -> edges.module(name);
        };
    }

    /** Returns the pattern of a module's name, which may be followed by its address in brackets. */
    private static String moduleGroup(String group) {
        return "(?<" + group + ">\\S+)(?: +\\(\\w+\\))?";
    }
}
