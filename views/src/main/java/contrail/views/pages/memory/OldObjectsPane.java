package contrail.views.pages.memory;

import contrail.model.data.facts.Topic;
import contrail.model.schema.Listing;
import contrail.model.topics.memory.AllocationListings;
import contrail.model.topics.memory.OldObjectWording;
import contrail.model.topics.memory.Retained;
import contrail.views.focus.Focus;
import contrail.views.kit.Controls;
import contrail.views.kit.ListingTable;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import javafx.scene.control.Label;

/** The old objects that were allocated in the selection, by site, class and keeper. */
final class OldObjectsPane extends View {
    private record Listed(String summary, Listing<Retained> rows) {}

    private final Label summary = Controls.wrapped("", "muted");
    private final ListingTable<Retained> groups = table("Groups of old objects");

    OldObjectsPane(ViewContext context) {
        super(context);
        groups.onSelect(group -> context.focus(new Focus.Event(group.example().allocation())));
        root().setAccessibleText("Old objects");
        root().setCenter(groups);
        followScope(
                "Listing old objects",
                scope -> new Listed(OldObjectWording.summary(scope), AllocationListings.retained(scope)),
                this::show);
    }

    private void show(Listed listed) {
        summary.setText(listed.summary);
        root().setTop(listed.summary.isEmpty() ? null : Controls.bar(summary));
        groups.show(listed.rows, Topic.OLD_OBJECTS);
    }
}
