package contrail.views.pages.dumps;

import contrail.model.Recording;
import contrail.model.schema.Listing;
import contrail.model.threads.dumps.StackGroup;
import contrail.model.threads.dumps.StuckThread;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.model.topics.waiting.DumpListings;
import contrail.views.draw.Chart;
import contrail.views.focus.Focus;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.List;
import java.util.Optional;
import javafx.scene.Node;
import javafx.scene.control.TabPane;
import org.jspecify.annotations.Nullable;

/** The stacks, the waits, the flame graph and the text of one dump. Only the tab in front does costly work. */
final class DumpTabs extends View {
    private static final String NO_DUMP = "No thread dump in this selection.";

    private final ListingTable<StackGroup> groups = table("Same stack");
    private final ListingTable<StuckThread> stuck = table("Not moving");
    private final WaitTreePane tree;
    private final DumpFlamePane flame;
    private final DumpTextPane text;
    private final TabPane tabs;
    private @Nullable GridRows rows;
    private @Nullable DumpContents contents;
    private boolean withIdle;

    DumpTabs(ViewContext context) {
        super(context);
        tree = embed(new WaitTreePane(context));
        flame = embed(new DumpFlamePane(context));
        text = embed(new DumpTextPane(context));
        tabs = Controls.tabs(groups, stuck, tree.root(), flame.root(), text.root());
        root().setCenter(tabs);
        groups.onSelect(group -> context.focus(Focus.Dumped.of(group.threads())));
        stuck.onSelect(this::focus);
        follow(this::fillFrontTab, tabs.getSelectionModel().selectedItemProperty());
    }

    /** The contents are null if the selection holds no dump. */
    void show(GridRows newRows, @Nullable DumpContents newContents, boolean newWithIdle) {
        rows = newRows;
        contents = newContents;
        withIdle = newWithIdle;
        if (newContents == null) {
            groups.show(Listing.empty(), NO_DUMP);
            stuck.show(Listing.empty(), NO_DUMP);
            tree.clear();
            text.clear();
        } else {
            Recording recording = newContents.recording();
            List<StackGroup> shown = withIdle ? newContents.groups() : StackGroup.withIdleFolded(newContents.groups());
            groups.show(DumpListings.groups(recording, shown), "No thread of this dump matches.");
            List<String> limits = DumpSeriesWording.limits(newContents.series());
            stuck.show(
                    DumpListings.stuck(recording, newContents.stuck()),
                    limits.isEmpty()
                            ? "Every thread of this dump is idle, or elsewhere in the dumps next to it."
                            : String.join(" ", limits));
            tree.show(newContents);
        }
        fillFrontTab();
    }

    /** The flame graph, while the user works in it. */
    @Override
    public Optional<Chart> chart() {
        return flame.root().isFocusWithin() ? flame.chart() : Optional.empty();
    }

    @Override
    protected void forget() {
        rows = null;
        contents = null;
    }

    private void fillFrontTab() {
        Node front = tabs.getSelectionModel().getSelectedItem().getContent();
        if (front.equals(flame.root()) && rows != null) {
            flame.show(rows.series(), contents == null ? -1 : contents.dump(), withIdle);
        }
        if (front.equals(text.root()) && contents != null) {
            text.show(contents);
        } else {
            text.clear();
        }
    }

    private void focus(StuckThread thread) {
        if (contents != null) {
            context().focus(new Focus.Dumped(contents.dump(), List.of(thread.thread())));
        }
    }
}
