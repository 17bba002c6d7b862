package contrail.views.pages.modules;

import contrail.model.Scope;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Topic;
import contrail.model.topics.modules.ModuleGraph;
import contrail.model.topics.modules.ModuleNode;
import contrail.views.draw.Box;
import contrail.views.draw.Drawing;
import contrail.views.graph.GraphLayout;
import contrail.views.graph.GraphPainter;
import java.util.List;
import java.util.stream.Stream;

/** One module with those that it reads, is read by and exports to; or the reads of all modules. */
record NeighbourChart(String title, Scope scope, GraphLayout layout, String remark, Viewpoint viewpoint)
        implements ModuleChart {
    static NeighbourChart of(Scope scope, ModuleGraph graph, ModuleNode centre) {
        GraphLayout layout = GraphLayout.of(ModuleGraphBuilder.neighbours(graph, centre));
        String remark = "Grey arrows: reads. Blue: qualified exports. Dashed: JVM arguments";
        return new NeighbourChart("Neighbours of " + centre.name(), scope, layout, remark, Viewpoint.INITIAL);
    }

    static NeighbourChart ofReads(Scope scope, ModuleGraph graph) {
        GraphLayout layout = GraphLayout.of(ModuleGraphBuilder.reads(graph));
        Coverage exports = scope.facts().coverage(Topic.MODULE_EXPORTS);
        String remark = exports.recorded()
                ? "Reads of java.base and implied reads are left out"
                : "Exports are not recorded. " + exports.advice();
        return new NeighbourChart("Module reads", scope, layout, remark, Viewpoint.INITIAL);
    }

    @Override
    public ModuleChart seenFrom(Viewpoint other) {
        return new NeighbourChart(title, scope, layout, remark, other);
    }

    @Override
    public void draw(Drawing drawing, Box box) {
        if (layout.graph().vertices().isEmpty()) {
            boolean recorded = scope.facts().coverage(Topic.MODULE_READS).recorded();
            String reason = recorded ? "No module reads another but java.base" : "Modules: not recorded";
            drawing.empty(
                    box, reason, scope.facts().coverage(Topic.MODULE_EXPORTS).advice());
            return;
        }
        List<Drawing.Key> keys = Stream.of(ModuleNode.Kind.JDK, ModuleNode.Kind.APPLICATION, ModuleNode.Kind.UNNAMED)
                .map(kind -> GraphPainter.key(kind.label(), ModuleGraphBuilder.role(kind), drawing.palette()))
                .toList();
        Box area = drawing.legend(box, keys, remark);
        GraphPainter.draw(drawing, area, layout, viewpoint.camera(), viewpoint.focus());
    }
}
