package contrail.model.topics.modules;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import contrail.model.data.facts.ModuleExports;
import contrail.model.data.text.Names;
import java.lang.module.ModuleDescriptor;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Packages that one module gives to others in one way: a row of the export map.
 *
 * @param packages empty if they are not recorded
 * @param targets who gets them; for an export to everyone, the application's modules that read the exporter
 */
public record ExportBundle(String exporter, Way way, boolean isDescribed, List<String> packages, List<String> targets) {
    /** What the JDK's modules go by while they are folded. */
    public static final String JDK = "The JDK";

    public static final String EVERYONE = "Everyone";

    /** In the order of the map. */
    public enum Way {
        ADD_OPENS("--add-opens"),
        ADD_EXPORTS("--add-exports"),
        OPENS("Opens"),
        QUALIFIED("Exports by name"),
        UNQUALIFIED("Exports to everyone");

        private final String label;

        Way(String label) {
            this.label = label;
        }

        public String label() {
            return label;
        }

        public boolean isArgument() {
            return this == ADD_OPENS || this == ADD_EXPORTS;
        }
    }

    /** What a map is narrowed to. A selected module shows each of its packages. */
    public record Choice(String query, @Nullable String module, boolean unfoldsJdk) {
        public static final Choice ALL = new Choice("", null, false);
    }

    private record Edge(String exporter, Way way, boolean isDescribed, String packageName, String target) {}

    /** The rows of one exporter are together. What arguments change comes first, then the application, and the JDK last. */
    public static List<ExportBundle> of(ModuleGraph graph, Choice choice) {
        boolean folds = !choice.unfoldsJdk && choice.module == null && choice.query.isEmpty();
        // Without modules of the application, a map with one box for the JDK would show nothing.
        boolean hasApplication =
                graph.nodes().values().stream().anyMatch(node -> node.kind() == ModuleNode.Kind.APPLICATION);
        Map<List<Object>, List<Edge>> groups = edges(graph)
                .filter(edge -> matches(edge, choice, graph))
                .map(edge -> folds ? folded(edge, hasApplication) : edge)
                .collect(Collectors.groupingBy(
                        edge -> List.of(
                                edge.exporter,
                                edge.way,
                                edge.isDescribed,
                                edge.exporter.equals(choice.module) && edge.way != Way.UNQUALIFIED
                                        ? edge.packageName
                                        : edge.target),
                        LinkedHashMap::new,
                        Collectors.toList()));
        List<ExportBundle> bundles = groups.values().stream()
                .map(edges -> bundle(edges, graph, folds))
                .toList();
        Set<String> changed = bundles.stream()
                .filter(bundle -> bundle.way.isArgument())
                .map(ExportBundle::exporter)
                .collect(Collectors.toSet());
        return bundles.stream()
                .sorted(Comparator.comparing((ExportBundle bundle) -> !bundle.exporter.equals(choice.module))
                        .thenComparing(bundle -> !changed.contains(bundle.exporter))
                        .thenComparing(bundle -> kindOf(bundle.exporter, graph))
                        .thenComparing(bundle -> bundle.exporter.equals(JDK))
                        .thenComparing(bundle -> -size(bundle.exporter, graph))
                        .thenComparing(ExportBundle::exporter)
                        .thenComparing(ExportBundle::way)
                        .thenComparing(bundle -> bundle.targets.getFirst()))
                .toList();
    }

    public static ModuleNode.Kind kindOf(String name, ModuleGraph graph) {
        if (graph.nodes().get(name) instanceof ModuleNode node) {
            return node.kind();
        }
        if (name.equals(JDK) || ModuleNode.isOfJdk(name)) {
            return ModuleNode.Kind.JDK;
        }
        return name.equals(ModuleExports.ALL_UNNAMED) || name.equals(EVERYONE)
                ? ModuleNode.Kind.UNNAMED
                : ModuleNode.Kind.APPLICATION;
    }

    /** The JDK's modules go by how much they export, or else by their readers. The application's go by name. */
    private static int size(String name, ModuleGraph graph) {
        return graph.nodes().get(name) instanceof ModuleNode node && node.kind() == ModuleNode.Kind.JDK
                ? node.exports().size() * graph.nodes().size() + node.readBy().size()
                : 0;
    }

    private static Stream<Edge> edges(ModuleGraph graph) {
        List<ModuleFlag> flags = graph.flags().stream()
                .filter(flag -> flag.packageName() != null)
                .toList();
        Set<List<String>> added = flags.stream()
                .map(flag -> List.of(flag.module(), requireNonNull(flag.packageName()), flag.target()))
                .collect(Collectors.toSet());
        Stream<Edge> arguments = flags.stream()
                .map(flag -> new Edge(
                        flag.module(),
                        flag.option().equals("add-opens") ? Way.ADD_OPENS : Way.ADD_EXPORTS,
                        false,
                        requireNonNull(flag.packageName()),
                        flag.target()));
        Stream<Edge> exports = graph.recorded().exports().stream()
                .map(export -> new Edge(
                        export.module(),
                        export.target() == null ? Way.UNQUALIFIED : Way.QUALIFIED,
                        graph.described().contains(export),
                        export.packageName(),
                        requireNonNullElse(export.target(), EVERYONE)))
                .filter(edge -> !added.contains(List.of(edge.exporter, edge.packageName, edge.target)));
        Stream<Edge> opens = graph.descriptors().values().stream()
                .filter(module -> graph.nodes().containsKey(module.name()))
                .flatMap(module -> module.opens().stream()
                        .sorted()
                        .flatMap(open -> (open.isQualified()
                                        ? open.targets().stream().sorted()
                                        : Stream.of(EVERYONE))
                                .map(target -> new Edge(module.name(), Way.OPENS, true, open.source(), target))));
        // A module of which only the readers are recorded still has its place.
        Stream<Edge> unknown = graph.nodes().values().stream()
                .filter(node -> node.exports().isEmpty()
                        && !graph.descriptors().containsKey(node.name())
                        && (node.kind() == ModuleNode.Kind.APPLICATION
                                ? graph.recorded().exports().isEmpty()
                                        || graph.recorded().sketchy()
                                : graph.recorded().exports().isEmpty()
                                        && !node.readBy().isEmpty()))
                .map(node -> new Edge(node.name(), Way.UNQUALIFIED, false, "", EVERYONE));
        return Stream.of(arguments, opens, exports, unknown).flatMap(edges -> edges);
    }

    private static boolean matches(Edge edge, Choice choice, ModuleGraph graph) {
        ModuleNode selected = choice.module == null ? null : graph.nodes().get(choice.module);
        boolean gets = selected != null
                && (edge.target.equals(selected.name())
                        || (edge.target.equals(ModuleExports.ALL_UNNAMED)
                                && !selected.module().named())
                        || (edge.target.equals(EVERYONE) && selected.reads().contains(edge.exporter)));
        boolean isOfModule = selected == null || edge.exporter.equals(selected.name()) || gets;
        return isOfModule
                && Stream.of(edge.exporter, edge.packageName, edge.target)
                        .anyMatch(name -> Names.contains(name, choice.query));
    }

    /** A module of the JDK keeps its name where the application is at the other end, or an argument made the edge. */
    private static Edge folded(Edge edge, boolean foldsExporter) {
        boolean toJdk = ModuleNode.isOfJdk(edge.target);
        if (edge.way.isArgument() || !ModuleNode.isOfJdk(edge.exporter) || !(toJdk || edge.target.equals(EVERYONE))) {
            return edge;
        }
        return new Edge(
                foldsExporter ? JDK : edge.exporter,
                edge.way,
                edge.isDescribed,
                edge.packageName,
                toJdk && !edge.packageName.endsWith("*") ? JDK : edge.target);
    }

    private static ExportBundle bundle(List<Edge> edges, ModuleGraph graph, boolean folds) {
        Edge first = edges.getFirst();
        List<String> readers = List.of();
        if (first.way == Way.UNQUALIFIED
                && graph.nodes().get(first.exporter) instanceof ModuleNode node
                && !node.name().equals(ModuleGraph.JAVA_BASE)
                && (node.kind() == ModuleNode.Kind.APPLICATION || first.packageName.isEmpty())) {
            readers = node.readBy().stream()
                    .filter(name -> kindOf(name, graph).compareTo(node.kind()) <= 0
                            && !(graph.descriptors().get(name) instanceof ModuleDescriptor reader
                                    && reader.isAutomatic()))
                    .map(name -> folds && ModuleNode.isOfJdk(name) ? JDK : name)
                    .distinct()
                    .toList();
        }
        return new ExportBundle(
                first.exporter,
                first.way,
                first.isDescribed,
                edges.stream()
                        .map(Edge::packageName)
                        .filter(name -> !name.isEmpty())
                        .distinct()
                        .sorted()
                        .toList(),
                readers.isEmpty() ? edges.stream().map(Edge::target).distinct().toList() : readers);
    }
}
