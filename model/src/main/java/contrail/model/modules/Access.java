package contrail.model.modules;

import contrail.model.Recording;
import contrail.model.facts.Coverage;
import contrail.model.facts.ModuleExports;
import contrail.model.facts.Topic;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "can this module use that package?".
 *
 * @param allowed null if the recording cannot tell
 * @param owner the module that holds the package; null if not recorded
 * @param reasons the edges that allow it and those that are missing, a sentence each
 * @param flags the JVM arguments that would add the missing edges
 */
public record Access(
        String from,
        String packageName,
        @Nullable Boolean allowed,
        @Nullable String owner,
        List<String> reasons,
        List<String> flags) {
    private enum Edge {
        PRESENT,
        NOT_RECORDED,
        MISSING
    }

    /** The module may also be "ALL-UNNAMED" or "unnamed", for code on the class path. */
    public static Access of(Recording recording, String from, String packageName) {
        return of(
                ModuleGraph.of(recording),
                recording.facts().coverage(Topic.MODULE_EXPORTS),
                from.strip(),
                packageName.strip().replace('/', '.'));
    }

    public String verdict() {
        return (allowed == null
                        ? "Not recorded whether " + from + " can"
                        : allowed ? "Yes, " + from + " can" : "No, " + from + " cannot")
                + " use " + packageName + ".";
    }

    private static Access of(ModuleGraph graph, Coverage exports, String from, String packageName) {
        ModuleNode user = graph.nodes().get(from);
        boolean unnamed = user == null
                ? from.equals(ModuleExports.ALL_UNNAMED) || from.equals("unnamed")
                : !user.module().named();
        if (user == null && !unnamed) {
            return new Access(
                    from,
                    packageName,
                    null,
                    null,
                    List.of("The recording has no module called " + from
                            + ". For code on the class path, ask about ALL-UNNAMED."),
                    List.of());
        }
        String flagTarget = unnamed ? ModuleExports.ALL_UNNAMED : from;
        String exporter = graph.nodes().values().stream()
                .filter(node -> node.exports().containsKey(packageName))
                .min(Comparator.comparing(node -> !node.name().equals(from)))
                .map(ModuleNode::name)
                .or(() -> graph.flags().stream()
                        .filter(flag -> packageName.equals(flag.packageName()))
                        .map(ModuleFlag::module)
                        .findFirst())
                .orElse(null);
        if (exporter == null) {
            return unexported(graph, exports, from, packageName, flagTarget, recordingHasExports(graph, exports));
        }
        if (exporter.equals(from)) {
            return new Access(
                    from, packageName, true, exporter, List.of("The package is in " + from + " itself."), List.of());
        }
        List<String> reasons = new ArrayList<>();
        List<String> flags = new ArrayList<>();
        ModuleNode owner = graph.nodes().get(exporter);
        boolean ownerUnnamed = owner != null && !owner.module().named();
        Edge export = export(
                graph,
                owner,
                new ModuleFlag("add-exports", exporter, packageName, flagTarget),
                from,
                recordingHasExports(graph, exports),
                reasons,
                flags);
        Edge read = Edge.PRESENT;
        if (user == null || unnamed) {
            reasons.add("An unnamed module reads every module.");
        } else {
            read = read(
                    graph,
                    user,
                    exporter,
                    new ModuleFlag("add-reads", from, null, ownerUnnamed ? ModuleExports.ALL_UNNAMED : exporter),
                    reasons,
                    flags);
        }
        Edge worst = Collections.max(List.of(export, read));
        return new Access(
                from, packageName, worst == Edge.NOT_RECORDED ? null : worst == Edge.PRESENT, exporter, reasons, flags);
    }

    private static boolean recordingHasExports(ModuleGraph graph, Coverage exports) {
        return exports.recorded()
                && !graph.recorded().exports().isEmpty()
                && !graph.recorded().qualifiedOnly();
    }

    /** Only exported packages are recorded, so the owner is guessed from the nearest package that is. */
    private static Access unexported(
            ModuleGraph graph, Coverage exports, String from, String packageName, String flagTarget, boolean complete) {
        if (!complete) {
            return new Access(
                    from,
                    packageName,
                    null,
                    null,
                    List.of(
                            graph.recorded().qualifiedOnly()
                                    ? "This VM records only qualified exports, and none of this package."
                                    : "Exports are not recorded. " + exports.advice()),
                    List.of());
        }
        String guess = "MODULE";
        for (String prefix = packageName; guess.equals("MODULE") && prefix.indexOf('.') != prefix.lastIndexOf('.'); ) {
            String parent = prefix.substring(0, prefix.lastIndexOf('.'));
            guess = graph.nodes().values().stream()
                    .filter(node -> node.module().named()
                            && (node.name().equals(parent)
                                    || node.exports().keySet().stream()
                                            .anyMatch(name -> (name + ".").startsWith(parent + "."))))
                    .map(ModuleNode::name)
                    .findFirst()
                    .orElse(guess);
            prefix = parent;
        }
        String missing = "No module exports " + packageName + ". Packages that are not exported are not recorded, so ";
        if (guess.equals(from)) {
            return new Access(
                    from,
                    packageName,
                    null,
                    null,
                    List.of(missing + "it may be one of " + from + "'s own (inferred from its name)."),
                    List.of());
        }
        return new Access(
                from,
                packageName,
                false,
                null,
                List.of(missing
                        + (guess.equals("MODULE")
                                ? "its module is unknown."
                                : "its module, " + guess + ", is inferred from its name.")),
                List.of(new ModuleFlag("add-exports", guess, packageName, flagTarget).toString()));
    }

    private static Edge export(
            ModuleGraph graph,
            @Nullable ModuleNode owner,
            ModuleFlag needed,
            String from,
            boolean complete,
            List<String> reasons,
            List<String> flags) {
        String exports = needed.module() + " exports " + needed.packageName();
        List<ModuleFlag> given = graph.flags().stream()
                .filter(flag -> flag.module().equals(needed.module())
                        && Objects.equals(flag.packageName(), needed.packageName()))
                .toList();
        Optional<ModuleFlag> granting = given.stream()
                .filter(flag -> flag.target().equals(needed.target()))
                .findFirst();
        SortedSet<String> targets = owner == null ? null : owner.exports().get(needed.packageName());
        if (granting.isPresent()) {
            reasons.add("The JVM was started with " + granting.get() + ".");
            return Edge.PRESENT;
        }
        if (targets != null && targets.isEmpty()) {
            if (graph.recorded().allUnnamedIsAmbiguous()
                    && given.stream().anyMatch(flag -> flag.target().equals(ModuleExports.ALL_UNNAMED))) {
                reasons.add(
                        exports
                                + " to everyone or, by a JVM argument, only to unnamed modules: the recording cannot tell which.");
                flags.add(needed.toString());
                return Edge.NOT_RECORDED;
            }
            reasons.add(exports + " to everyone.");
            return Edge.PRESENT;
        }
        if (targets != null && (targets.contains(from) || targets.contains(needed.target()))) {
            reasons.add(exports + " to " + from + ".");
            return Edge.PRESENT;
        }
        reasons.add((targets == null
                        ? "No export of " + needed.packageName() + " to " + from + " is recorded"
                        : exports + " only to " + String.join(", ", targets) + ", not to " + from)
                + (complete ? "." : ", as far as this recording holds exports."));
        flags.add(needed.toString());
        return complete ? Edge.MISSING : Edge.NOT_RECORDED;
    }

    private static Edge read(
            ModuleGraph graph,
            ModuleNode user,
            String exporter,
            ModuleFlag needed,
            List<String> reasons,
            List<String> flags) {
        if (graph.flags().contains(needed)) {
            reasons.add("The JVM was started with " + needed + ".");
        } else if (user.reads().contains(exporter)
                || user.reads().contains(needed.target())
                || exporter.equals("java.base")) {
            reasons.add(user.name() + " reads " + exporter + ".");
        } else {
            boolean recorded = !graph.recorded().reads().isEmpty();
            reasons.add(recorded ? user.name() + " does not read " + exporter + "." : "Reads are not recorded.");
            flags.add(needed.toString());
            return recorded ? Edge.MISSING : Edge.NOT_RECORDED;
        }
        return Edge.PRESENT;
    }
}
