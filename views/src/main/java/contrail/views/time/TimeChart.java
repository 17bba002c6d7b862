package contrail.views.time;

import contrail.model.Scope;
import contrail.model.TimeRange;
import contrail.views.draw.Box;
import contrail.views.draw.Chart;
import contrail.views.draw.Drawing;
import java.util.function.BiConsumer;

/** A chart whose x is time. */
public interface TimeChart extends Chart {
    /** One that is about the whole process, whichever threads are selected. */
    interface OfProcess extends TimeChart {
        @Override
        default Scope scope() {
            return Scope.of(marked().recording()).with(view());
        }
    }

    /** The selection, whose time is marked. */
    Scope marked();

    /** The time that is shown. */
    TimeRange view();

    @Override
    default Scope scope() {
        return marked().with(view());
    }

    /** Draws the ruler along the top of the box, the content in the room below it, and the selection over both. */
    default void drawRuled(Drawing drawing, Box box, BiConsumer<TimeAxis, Box> content) {
        TimeAxis axis = TimeAxis.of(view(), box);
        content.accept(axis, axis.ruler(drawing, box, marked().recording()));
        axis.selection(drawing, box, marked().range());
    }
}
