package contrail.app.tools;

import static java.util.Objects.requireNonNull;

import contrail.icons.Icon;
import contrail.views.kit.Page;
import contrail.views.kit.ViewContext;
import contrail.views.pages.Pages;
import java.util.HashMap;
import java.util.Map;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.scene.control.TreeItem;

/** One recording's part of the tree: its pages under their headings, with their marks. */
final class RecordingBranch {
    private final TreeItem<String> item = new TreeItem<>("", Icon.RECORDING.node());
    private final Map<Page, PageItem> pages = new HashMap<>();
    private final PageMarks marks;

    RecordingBranch(ViewContext context) {
        for (Page.Group group : Page.Group.values()) {
            if (!group.heading().isEmpty()) {
                item.getChildren().add(new HeadingItem(group));
            }
            for (Page page : Pages.in(group)) {
                PageItem pageItem = new PageItem(page);
                pages.put(page, pageItem);
                item.getChildren().add(pageItem);
            }
        }
        marks = new PageMarks(context, item.expandedProperty(), this::showMarks);
    }

    TreeItem<String> item() {
        return item;
    }

    /** Finds the page by its id, which is the same for every descriptor of it. */
    TreeItem<String> itemOf(Page page) {
        return requireNonNull(pages.get(Pages.withId(page.id())));
    }

    /** Afterwards its items no longer lead to the recording. */
    void close() {
        marks.close();
    }

    private void showMarks() {
        pages.forEach((page, pageItem) -> pageItem.mark().set(marks.of(page)));
    }

    /** The name of a group of pages in the tree. It stands between the pages, and cannot be chosen or folded. */
    static final class HeadingItem extends TreeItem<String> {
        HeadingItem(Page.Group group) {
            super(group.heading());
        }
    }

    /** A page in the tree. It does not know its recording, because a recycled cell keeps its last item. */
    static final class PageItem extends TreeItem<String> {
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
}
