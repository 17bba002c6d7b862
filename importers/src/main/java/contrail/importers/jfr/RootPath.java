package contrail.importers.jfr;

import static java.util.Objects.requireNonNullElse;

import contrail.model.data.table.Link;
import contrail.model.data.table.Symbols;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Collects the references from an old object back to its root, whichever parser reads them. */
final class RootPath {
    static final String EVENT_TYPE = "jdk.OldObjectSample";

    private static final String CLASS_NOTE = "Class Name: ";

    private final List<Link> fromObject = new ArrayList<>();

    boolean isFull() {
        return fromObject.size() >= Link.MOST_IN_PATH;
    }

    /** The JVM gives a static field as a field of its class's {@code Class} object, which it describes by name. */
    void addField(@Nullable String owner, @Nullable String description, @Nullable String field, int skipped) {
        String note = requireNonNullElse(description, "");
        if (!"java.lang.Class".equals(owner) || !note.startsWith(CLASS_NOTE)) {
            add(Link.Kind.FIELD, owner, field, note, skipped);
            return;
        }
        Link.Kind kind = field == null ? Link.Kind.FIELD : Link.Kind.STATIC_FIELD;
        add(kind, note.substring(CLASS_NOTE.length()), field, field == null ? "its class" : "", skipped);
    }

    void addElement(@Nullable String arrayType, long index, long length, int skipped) {
        add(Link.Kind.ELEMENT, arrayType, Long.toString(index), "Length: " + length, skipped);
    }

    void addRoot(@Nullable String system, @Nullable String type, @Nullable String description) {
        fromObject.add(root(system, type, description));
    }

    static Link root(@Nullable String system, @Nullable String type, @Nullable String description) {
        return new Link(Link.Kind.ROOT, known(system), known(type), known(description), 0);
    }

    int intern(Symbols symbols) {
        return Link.intern(symbols, fromObject.reversed());
    }

    private void add(Link.Kind kind, @Nullable String owner, @Nullable String name, String note, int skipped) {
        fromObject.add(new Link(kind, requireNonNullElse(owner, "unknown"), known(name), note, Math.max(0, skipped)));
    }

    private static String known(@Nullable String text) {
        return text == null || text.equals("<unknown>") ? "" : text;
    }
}
