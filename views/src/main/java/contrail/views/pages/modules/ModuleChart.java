package contrail.views.pages.modules;

import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.graph.Camera;
import org.jspecify.annotations.Nullable;

/** A picture of the module graph. Preparing one may be slow; looking at it from another viewpoint is not. */
sealed interface ModuleChart extends Chart permits MapChart, MatrixChart, NeighbourChart {
    /**
     * What the user changes without a new picture being prepared. Each chart uses the parts that apply to it.
     *
     * @param opened the module whose packages the map shows, or null for all modules
     */
    record Viewpoint(Focus focus, @Nullable String opened, int firstRow, Camera camera) {
        static final Viewpoint INITIAL = new Viewpoint(Focus.none(), null, 0, Camera.FIT);

        boolean isFocused(String module) {
            return focus.equals(new Focus.Module(module));
        }
    }

    ModuleChart seenFrom(Viewpoint viewpoint);
}
