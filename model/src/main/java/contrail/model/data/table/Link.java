package contrail.model.data.table;

import contrail.model.data.text.Names;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/**
 * One step on the way from a root of the heap to an object.
 *
 * @param owner the class that has the field, or the array's type; for a root, the part of the JVM that holds it
 * @param name the field, or an element's index; for a root, its type. Empty if not recorded
 * @param note what the JVM says about the owner, such as a thread's name or a size; may be empty
 * @param skipped how many steps the JVM left out between this one and the next
 */
public record Link(Kind kind, String owner, String name, String note, int skipped) {
    /** HotSpot keeps about 200 steps of a path, so a longer one is a ring in a damaged file. */
    public static final int MOST_IN_PATH = 512;

    public enum Kind {
        ROOT,
        STATIC_FIELD,
        FIELD,
        ELEMENT
    }

    /** Keeps a path, root first, among the stacks, so that paths share their common beginnings. An empty one is 0. */
    public static int intern(Symbols symbols, List<Link> path) {
        return symbols.internStack(path.reversed().stream().map(Link::asFrame).toList());
    }

    /** The path with this id, root first. */
    public static List<Link> path(Symbols symbols, int id) {
        return symbols.frames(id).reversed().stream().map(Link::ofFrame).toList();
    }

    /** The same step for any object of its owner's class. */
    public Link general() {
        return new Link(
                kind, owner, kind == Kind.ELEMENT ? "" : name, kind == Kind.ROOT ? note : "", Math.min(1, skipped));
    }

    /** As in "Shop.SESSIONS". */
    public String shortName() {
        return kind == Kind.ROOT ? qualifiedName() : nameIn(Names.simple(owner));
    }

    public String qualifiedName() {
        if (kind != Kind.ROOT) {
            return nameIn(owner);
        }
        List<String> known =
                Stream.of(owner, name, note).filter(part -> !part.isEmpty()).toList();
        return known.isEmpty() ? "unknown" : String.join(", ", known);
    }

    private String nameIn(String className) {
        if (kind == Kind.ELEMENT) {
            return className.replaceFirst("\\[]", Matcher.quoteReplacement("[" + name + "]"));
        }
        return name.isEmpty() ? className : className + "." + name;
    }

    private Frame asFrame() {
        return new Frame(new Method(owner, name, kind + ":" + note), skipped);
    }

    private static Link ofFrame(Frame frame) {
        Method method = frame.method();
        String[] kindAndNote = method.descriptor().split(":", 2);
        return new Link(Kind.valueOf(kindAndNote[0]), method.className(), method.name(), kindAndNote[1], frame.line());
    }
}
