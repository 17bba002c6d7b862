package contrail.views.pages.memory;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.GarbageCollections;
import contrail.model.facts.Topic;
import contrail.model.results.MemoryListings;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;

/** The heap, its collections, and what fills it. */
public final class MemoryPage implements Page {
    @Override
    public String id() {
        return "memory";
    }

    @Override
    public String title() {
        return "Memory";
    }

    @Override
    public Icon icon() {
        return Icon.MEMORY;
    }

    @Override
    public View view(ViewContext context) {
        return new MemoryView(context);
    }

    @Override
    public List<Topic> topics() {
        return List.of(Topic.COLLECTIONS);
    }

    @Override
    public boolean isUseful(Recording recording) {
        return GarbageCollections.of(recording.facts()).size() > 0;
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(
                new Page.Command("memory", "The heap, its collections, and what fills it.", MemoryListings::result));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        List<ReportPart> parts = new ArrayList<>();
        return parts;
    }
}
