package contrail.views.pages.flame;

import contrail.model.topics.stacks.CallNode;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import javafx.beans.property.IntegerProperty;
import javafx.beans.property.SimpleIntegerProperty;
import javafx.collections.FXCollections;
import javafx.collections.ObservableList;

/**
 * The rows of a call tree that are in sight, the heaviest sibling first. A row is made when its parent is opened. An only
 * child is not indented, so that the long chains of a framework leave room for the names.
 */
final class TreeRows {
    /** A node, with how many nodes are above it and how far it is indented. */
    record Row(CallNode node, int depth, int indent) {}

    private final ObservableList<Row> rows = FXCollections.observableArrayList();
    private final IntegerProperty leastIndentInSight = new SimpleIntegerProperty();

    /** Indents count from this one, so that a deep part of the tree moves left when it is scrolled to. */
    IntegerProperty leastIndentInSight() {
        return leastIndentInSight;
    }

    void setInSight(int first, int last) {
        int end = Math.min(last + 1, rows.size());
        leastIndentInSight.set(rows.subList(Math.clamp(first, 0, end), end).stream()
                .mapToInt(Row::indent)
                .min()
                .orElse(0));
    }

    ObservableList<Row> rows() {
        return rows;
    }

    void reset(CallNode root) {
        rows.setAll(childRows(root, 0, 0));
    }

    /** Shows another tree, with the rows open that have the same path as those that are open now. */
    void renew(CallNode root) {
        Set<List<String>> openPaths = IntStream.range(0, rows.size())
                .filter(this::isOpen)
                .mapToObj(index -> rows.get(index).node.path())
                .collect(Collectors.toSet());
        reset(root);
        for (int index = 0; index < rows.size(); index++) {
            if (openPaths.contains(rows.get(index).node.path())) {
                openOne(index);
            }
        }
    }

    boolean isOpen(int index) {
        return index + 1 < rows.size() && rows.get(index + 1).depth > rows.get(index).depth;
    }

    /** Opens the row, and goes on for as long as there is only one child. */
    void open(int index) {
        int at = index;
        while (openOne(at) == 1) {
            at++;
        }
    }

    /** Follows the heaviest child for as long as it outweighs its parent's own work. Returns the last row. */
    int openHotPath(int index) {
        int at = index;
        while (openOne(at) > 0
                && rows.get(at + 1).node.total() >= rows.get(at).node.self()) {
            at++;
        }
        return at;
    }

    void close(int index) {
        int end = index + 1;
        while (end < rows.size() && rows.get(end).depth > rows.get(index).depth) {
            end++;
        }
        rows.remove(index + 1, end);
    }

    /** The row itself if it is at the top. */
    int parentOf(int index) {
        for (int at = index - 1; at >= 0; at--) {
            if (rows.get(at).depth < rows.get(index).depth) {
                return at;
            }
        }
        return index;
    }

    /** Opens the way to the end of the path, as far as the tree has it. Returns that row, or -1. */
    int reveal(List<String> path) {
        int found = -1;
        for (int depth = 0; depth < path.size(); depth++) {
            if (found >= 0) {
                openOne(found);
            }
            int child = childNamed(found, depth, path.get(depth));
            if (child < 0) {
                break;
            }
            found = child;
        }
        return found;
    }

    private int childNamed(int parent, int depth, String name) {
        for (int at = parent + 1; at < rows.size() && rows.get(at).depth >= depth; at++) {
            if (rows.get(at).depth == depth && rows.get(at).node.name().equals(name)) {
                return at;
            }
        }
        return -1;
    }

    /** Returns how many children the row has. */
    private int openOne(int index) {
        Row row = rows.get(index);
        int children = row.node.children().size();
        if (children > 0 && !isOpen(index)) {
            boolean isAlone = row.node.parent() instanceof CallNode parent
                    && parent.children().size() == 1;
            int indent = isAlone && children == 1 ? row.indent : row.indent + 1;
            rows.addAll(index + 1, childRows(row.node, row.depth + 1, indent));
        }
        return children;
    }

    private static List<Row> childRows(CallNode parent, int depth, int indent) {
        return parent.heaviestFirst().stream()
                .map(child -> new Row(child, depth, indent))
                .toList();
    }
}
