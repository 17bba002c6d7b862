package contrail.views.graph;

import contrail.views.draw.Hit;
import java.util.List;

/** A directed graph to draw. Edges refer to nodes by position. */
public record Graph(List<Vertex> vertices, List<Edge> edges) {
    /** What a node or edge is, which decides its colour. */
    public enum Role {
        PLAIN,
        QUIET,
        HUB,
        CULPRIT,
        DANGER
    }

    public record Vertex(String label, String note, Role role, Hit hit) {}

    /** The weight runs from 0 to 1. */
    public record Edge(int from, int to, String label, double weight, boolean dashed, Role role, String tooltip) {}
}
