package contrail.model.topics.modules;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.ModuleExports;
import java.lang.module.ModuleDescriptor;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "can this module reach that package's private members by reflection?".
 *
 * @param flag the JVM argument that would allow it; null if it is allowed, or if the package's module is not known
 */
public record Reflection(
        Access.Verdict verdict, String reason, @Nullable ModuleFlag flag) {
    /** Up to this release, the class path could reflect on the JDK by default. */
    private static final int LAST_LENIENT_RELEASE = 15;

    public static Reflection of(Recording recording, Access access) {
        ModuleGraph graph = ModuleGraph.of(recording);
        String owner = access.flags().stream()
                .filter(flag -> flag.packageName() != null)
                .map(ModuleFlag::module)
                .filter(graph.nodes()::containsKey)
                .findFirst()
                .orElse(access.owner());
        if (owner == null) {
            return new Reflection(Access.Verdict.NOT_RECORDED, "The package's module is not known.", null);
        }
        ModuleNode node = graph.nodes().get(owner);
        boolean askerIsUnnamed =
                access.from().equals(ModuleExports.ALL_UNNAMED) || access.from().startsWith("unnamed");
        ModuleFlag needed = new ModuleFlag(
                "add-opens", owner, access.packageName(), askerIsUnnamed ? ModuleExports.ALL_UNNAMED : access.from());
        if (owner.equals(access.from()) || (node != null && !node.module().named())) {
            return new Reflection(
                    Access.Verdict.ALLOWED, "A module is open to itself, and an unnamed one to all.", null);
        } else if (graph.flags().contains(needed)) {
            return new Reflection(Access.Verdict.ALLOWED, "The JVM was started with " + needed + ".", null);
        } else if (opens(graph, needed)) {
            return new Reflection(Access.Verdict.ALLOWED, owner + " opens it.", null);
        } else if (!graph.descriptors().containsKey(owner) && !ModuleNode.isOfJdk(owner)) {
            return new Reflection(
                    Access.Verdict.NOT_RECORDED,
                    "A recording does not say what a module opens. Open the jar of " + owner + " beside it.",
                    needed);
        } else if (askerIsUnnamed && node != null && isLenient(node)) {
            return new Reflection(
                    Access.Verdict.NOT_RECORDED,
                    "Before JDK 16, --illegal-access decides, and allows it by default for the packages of JDK 8.",
                    needed);
        }
        return new Reflection(
                Access.Verdict.DENIED,
                owner + " does not open it, unless an agent or the Add-Opens line of the main jar does.",
                needed);
    }

    /** The one module of the JDK that opens packages to everyone is jdk.unsupported. */
    private static boolean opens(ModuleGraph graph, ModuleFlag needed) {
        if (graph.descriptors().get(needed.module()) instanceof ModuleDescriptor module) {
            return module.isOpen()
                    || module.isAutomatic()
                    || module.opens().stream()
                            .anyMatch(open -> open.source().equals(needed.packageName())
                                    && (!open.isQualified() || open.targets().contains(needed.target())));
        }
        return needed.module().equals("jdk.unsupported")
                && String.valueOf(needed.packageName()).startsWith("sun.");
    }

    private static boolean isLenient(ModuleNode node) {
        String release = requireNonNullElse(node.module().version(), "").replaceFirst("(?s)\\D.*", "");
        return ModuleNode.isOfJdk(node.name())
                && release.matches("\\d\\d?")
                && Integer.parseInt(release) <= LAST_LENIENT_RELEASE;
    }

    public String sentence() {
        return switch (verdict) {
                    case ALLOWED -> "Reflection on its private members is allowed. ";
                    case DENIED -> "Reflection on its private members is refused. ";
                    case NOT_RECORDED -> "Whether reflection on its private members is allowed is not known. ";
                }
                + reason;
    }
}
