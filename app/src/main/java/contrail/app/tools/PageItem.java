package contrail.app.tools;

import contrail.views.kit.Page;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.TreeItem;

/** A page in the tree. It does not know its recording, because a recycled cell keeps its last item. */
final class PageItem extends TreeItem<String> {
    private final Page page;
    private final ObjectProperty<PageMarks.Mark> mark = new SimpleObjectProperty<>(PageMarks.Mark.PLAIN);

    PageItem(Page page) {
        super(page.title(), page.icon().node());
        this.page = page;
    }

    Page page() {
        return page;
    }

    ObjectProperty<PageMarks.Mark> mark() {
        return mark;
    }
}
