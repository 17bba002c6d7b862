package contrail.app.tools;

import contrail.views.kit.Page;
import javafx.scene.control.TreeItem;

/** The name of a group of pages in the tree. It stands between the pages, and cannot be chosen or folded. */
final class HeadingItem extends TreeItem<String> {
    HeadingItem(Page.Group group) {
        super(group.heading());
    }
}
