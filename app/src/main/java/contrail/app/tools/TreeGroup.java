package contrail.app.tools;

import java.util.List;
import javafx.scene.Node;
import javafx.scene.control.MenuItem;
import javafx.scene.control.TreeItem;
import org.jspecify.annotations.Nullable;

/** A group of items that the tree shows under the open recordings. */
public interface TreeGroup {
    /** Returns the item to put into the tree. */
    TreeItem<String> itemFor(Node tree);

    boolean holds(@Nullable TreeItem<String> item);

    /** Offers what can be done with the item. */
    void open(TreeItem<String> item);

    List<MenuItem> menu(TreeItem<String> item);
}
