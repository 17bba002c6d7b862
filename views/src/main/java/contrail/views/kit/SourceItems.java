package contrail.views.kit;

import contrail.model.data.table.Frame;
import contrail.model.topics.stacks.CodeKind;
import java.util.List;
import java.util.function.Consumer;
import javafx.scene.control.MenuItem;

/** The items of a frame's menu that lead to its source. */
public final class SourceItems {
    private SourceItems() {}

    /** They are disabled for a frame of native code. */
    public static List<MenuItem> of(ViewContext context, Frame frame, Consumer<Frame> openInIde) {
        List<MenuItem> items = List.of(
                Controls.item("Show source", () -> context.showSource(frame)),
                Controls.item("Open in IDE", () -> openInIde.accept(frame)));
        items.forEach(item -> item.setDisable(CodeKind.isNative(frame.method().qualifiedName())));
        return items;
    }
}
