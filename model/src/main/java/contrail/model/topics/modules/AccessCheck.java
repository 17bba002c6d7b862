package contrail.model.topics.modules;

import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.ModuleExports;
import contrail.model.topics.modules.Access.Verdict;
import java.lang.module.ModuleDescriptor;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.SortedSet;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Answers one access question: finds the package's module, then checks the export and the read. */
final class AccessCheck {
    /** Stands in a suggested flag where the package's module is unknown. */
    private static final String MODULE_PLACEHOLDER = "MODULE";

    /** What is known of one of the two edges, and the flag that would add it if it may be missing. */
    private record Edge(
            Verdict verdict, AccessReason reason, @Nullable ModuleFlag remedy) {
        static Edge present(AccessReason reason) {
            return new Edge(Verdict.ALLOWED, reason, null);
        }
    }

    private final ModuleGraph graph;
    private final Coverage exportCoverage;
    private final String from;
    private final String packageName;
    private final @Nullable ModuleNode asker;

    AccessCheck(ModuleGraph graph, Coverage exportCoverage, String from, String packageName) {
        this.graph = graph;
        this.exportCoverage = exportCoverage;
        this.from = from;
        this.packageName = packageName;
        asker = graph.nodes().get(from);
    }

    Access answer() {
        if (asker == null && !askerIsUnnamed() && !graph.recorded().sketchy()) {
            return notRecorded(new AccessReason.UnknownModule());
        }
        String owner = findOwner().orElse(null);
        if (owner == null) {
            return answerWithoutOwner();
        }
        if (owner.equals(from)) {
            return new Access(
                    from, packageName, Verdict.ALLOWED, owner, List.of(new AccessReason.OwnPackage()), List.of());
        }
        Edge export = checkExport(owner);
        Edge read = checkRead(owner);
        Verdict worse = Collections.max(List.of(export.verdict, read.verdict));
        List<ModuleFlag> remedies =
                Stream.of(export.remedy, read.remedy).filter(Objects::nonNull).toList();
        return new Access(from, packageName, worse, owner, List.of(export.reason, read.reason), remedies);
    }

    private boolean askerIsUnnamed() {
        if (asker == null) {
            return from.equals(ModuleExports.ALL_UNNAMED) || from.equals("unnamed");
        }
        return !asker.module().named();
    }

    /** Whether a missing export proves that there is none. */
    private boolean exportsAreComplete() {
        ModuleExports recorded = graph.recorded();
        return graph.descriptors().containsKey(ModuleGraph.JAVA_BASE)
                || (exportCoverage.recorded() && !recorded.exports().isEmpty() && !recorded.sketchy());
    }

    /** Prefers the module that asks, then any that exports the package, then one that a JVM argument names. */
    private Optional<String> findOwner() {
        boolean named = !graph.recorded().sketchy();
        if (named && asker != null && asker.exports().containsKey(packageName)) {
            return Optional.of(from);
        }
        Stream<String> exporters = graph.nodes().values().stream()
                .filter(node -> named && node.exports().containsKey(packageName))
                .map(ModuleNode::name);
        Stream<String> namedByFlags = graph.flags().stream()
                .filter(flag -> packageName.equals(flag.packageName()))
                .map(ModuleFlag::module);
        Stream<String> declarers = graph.descriptors().values().stream()
                .filter(module -> module.packages().contains(packageName))
                .map(ModuleDescriptor::name);
        return Stream.of(exporters, declarers, namedByFlags)
                .flatMap(names -> names)
                .findFirst();
    }

    private Access answerWithoutOwner() {
        if (graph.recorded().sketchy()) {
            return notRecorded(new AccessReason.PackagesNotNamed(exportCoverage.advice()));
        }
        if (!exportsAreComplete()) {
            return notRecorded(new AccessReason.ExportsNotRecorded(exportCoverage.advice()));
        }
        String likelyOwner = inferOwner();
        if (from.equals(likelyOwner)) {
            return notRecorded(new AccessReason.LikelyOwnPackage());
        }
        ModuleFlag remedy = exportFlag(Objects.requireNonNullElse(likelyOwner, MODULE_PLACEHOLDER));
        return new Access(
                from,
                packageName,
                Verdict.DENIED,
                null,
                List.of(new AccessReason.NotExported(likelyOwner)),
                List.of(remedy));
    }

    /** Only exported packages are recorded, so this looks for the nearest of them, sharing at least two segments. */
    private @Nullable String inferOwner() {
        String prefix = packageName;
        while (prefix.indexOf('.') != prefix.lastIndexOf('.')) {
            prefix = prefix.substring(0, prefix.lastIndexOf('.'));
            for (ModuleNode node : graph.nodes().values()) {
                if (node.module().named() && (node.name().equals(prefix) || exportsWithin(node, prefix))) {
                    return node.name();
                }
            }
        }
        return null;
    }

    private static boolean exportsWithin(ModuleNode node, String prefix) {
        return node.exports().keySet().stream().anyMatch(name -> name.equals(prefix) || name.startsWith(prefix + "."));
    }

    private Edge checkExport(String owner) {
        ModuleFlag needed = exportFlag(owner);
        Optional<ModuleFlag> granting = flagGranting(owner, needed.target());
        if (granting.isPresent()) {
            return Edge.present(new AccessReason.GrantedByFlag(granting.get()));
        }
        boolean complete = exportsAreComplete() || graph.descriptors().containsKey(owner);
        Verdict ifMissing = complete ? Verdict.DENIED : Verdict.NOT_RECORDED;
        ModuleNode node = graph.nodes().get(owner);
        SortedSet<String> targets = node == null ? null : node.exports().get(packageName);
        if (targets == null) {
            return new Edge(ifMissing, new AccessReason.NoExportRecorded(complete), needed);
        }
        if (targets.isEmpty()) {
            boolean ambiguous = graph.recorded().allUnnamedIsAmbiguous()
                    && flagGranting(owner, ModuleExports.ALL_UNNAMED).isPresent();
            if (ambiguous) {
                return new Edge(Verdict.NOT_RECORDED, new AccessReason.AmbiguousExport(owner), needed);
            }
            return Edge.present(new AccessReason.ExportedToEveryone(owner));
        }
        if (targets.contains(from) || targets.contains(needed.target())) {
            return Edge.present(new AccessReason.ExportedToAsker(owner));
        }
        return new Edge(ifMissing, new AccessReason.ExportedToOthers(owner, List.copyOf(targets), complete), needed);
    }

    private Edge checkRead(String owner) {
        if (askerIsUnnamed()) {
            return Edge.present(new AccessReason.UnnamedReadsAll());
        } else if (asker == null) {
            return new Edge(Verdict.NOT_RECORDED, new AccessReason.UnknownModule(), null);
        }
        ModuleNode node = graph.nodes().get(owner);
        boolean ownerIsUnnamed = node != null && !node.module().named();
        ModuleFlag needed = new ModuleFlag("add-reads", from, null, ownerIsUnnamed ? ModuleExports.ALL_UNNAMED : owner);
        if (graph.flags().contains(needed)) {
            return Edge.present(new AccessReason.GrantedByFlag(needed));
        }
        if (asker.reads().contains(owner)
                || asker.reads().contains(needed.target())
                || owner.equals(ModuleGraph.JAVA_BASE)) {
            return Edge.present(new AccessReason.Reads(owner));
        }
        if (graph.recorded().reads().isEmpty()) {
            return new Edge(Verdict.NOT_RECORDED, new AccessReason.ReadsNotRecorded(), needed);
        }
        return new Edge(Verdict.DENIED, new AccessReason.DoesNotRead(owner), needed);
    }

    /** The JVM argument, if any, that exports or opens the package to the target. */
    private Optional<ModuleFlag> flagGranting(String owner, String target) {
        return graph.flags().stream()
                .filter(flag -> flag.module().equals(owner) && packageName.equals(flag.packageName()))
                .filter(flag -> flag.target().equals(target))
                .findFirst();
    }

    private ModuleFlag exportFlag(String owner) {
        return new ModuleFlag("add-exports", owner, packageName, askerIsUnnamed() ? ModuleExports.ALL_UNNAMED : from);
    }

    private Access notRecorded(AccessReason reason) {
        return new Access(from, packageName, Verdict.NOT_RECORDED, null, List.of(reason), List.of());
    }
}
