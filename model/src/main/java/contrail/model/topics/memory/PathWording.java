package contrail.model.topics.memory;

import contrail.model.data.table.Link;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import java.util.ArrayList;
import java.util.List;

/** Puts the path from a root to an object into words. */
public final class PathWording {
    private PathWording() {}

    /** A line for each step, root first. Equal steps in a row share one, and what the JVM left out has its own. */
    public static List<String> lines(List<Link> path, boolean withPackages) {
        List<String> lines = new ArrayList<>();
        int at = 0;
        while (at < path.size()) {
            Link link = path.get(at);
            int times = (int) path.subList(at, path.size()).stream()
                    .takeWhile(link::equals)
                    .count();
            lines.add(step(link, withPackages) + (times > 1 ? " × " + Units.count(times) : ""));
            if (link.skipped() > 0) {
                lines.add("… " + Units.count(link.skipped(), "step") + " not recorded");
            }
            at += times;
        }
        return lines;
    }

    public static String inOneLine(List<Link> path) {
        return String.join(" → ", lines(path, false));
    }

    /** As in "static Shop.SESSIONS". */
    public static String step(Link link, boolean withPackages) {
        String name = withPackages ? link.qualifiedName() : link.shortName();
        return switch (link.kind()) {
            case ROOT -> "Root: " + name;
            case STATIC_FIELD -> "static " + name;
            case FIELD, ELEMENT -> link.note().isEmpty() ? name : name + " (" + link.note() + ")";
        };
    }

    /** As in "Shop.SESSIONS", or "a root (Threads, Stack Variable, Thread Name: main)". */
    public static String keeper(Link link) {
        return link.kind() == Link.Kind.ROOT ? "a root (" + link.shortName() + ")" : link.shortName();
    }

    /** A step, or at the end of a path the objects and where they were allocated. */
    public static String node(PathTree.Node node) {
        if (node.link() != null) {
            String step = step(node.link(), false);
            if (node.repeats()) {
                return step + ", repeated";
            }
            return node.link().skipped() > 0 ? step + ", then steps that are not recorded" : step;
        }
        OldObject object = node.objects().example();
        String className = object.className() == null ? "An object" : Names.simple(object.className());
        return object.site() == null
                ? className
                : className + ", allocated in " + object.site().shortName();
    }
}
