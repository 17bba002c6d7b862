package contrail.views.pages.memory;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.facts.Facts;
import contrail.model.facts.GarbageCollections;
import contrail.model.facts.MemoryReadings;
import contrail.model.facts.OldObjects;
import contrail.model.facts.Samples;
import contrail.model.facts.Topic;
import contrail.model.results.AllocationListings;
import contrail.model.results.CollectionListings;
import contrail.model.results.MemoryListings;
import contrail.model.wording.AllocationWording;
import contrail.model.wording.HeapWording;
import contrail.model.wording.OldObjectWording;
import contrail.views.draw.Chart;
import contrail.views.kit.Page;
import contrail.views.kit.View;
import contrail.views.kit.ViewContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;

/** The heap, its collections, and what fills it. */
public final class MemoryPage implements Page {
    private static final int REPORTED_HEIGHT = 520;

    @Override
    public String id() {
        return "memory";
    }

    @Override
    public String title() {
        return "Memory";
    }

    @Override
    public Group group() {
        return Group.RUNTIME;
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
        return List.of(Topic.COLLECTIONS, Topic.OLD_OBJECTS);
    }

    @Override
    public boolean isUseful(Recording recording) {
        Facts facts = recording.facts();
        return GarbageCollections.of(facts).size() > 0
                || !facts.all(MemoryReadings.KEY).isEmpty()
                || !facts.samples(Samples.Kind.ALLOCATION).isEmpty()
                || !OldObjects.of(facts).isEmpty();
    }

    @Override
    public String whyEmpty() {
        return "No collections, heap sizes or allocations were recorded.";
    }

    @Override
    public List<Page.Command> commands() {
        return List.of(
                new Page.Command("memory", "The heap, its collections, and what fills it.", MemoryListings::result));
    }

    @Override
    public Optional<BiFunction<Scope, TextOptions, Chart>> chart() {
        return Optional.of((scope, _) -> MemoryChart.of(scope));
    }

    @Override
    public List<ReportPart> report(Scope scope, TextOptions options) {
        List<ReportPart> parts = new ArrayList<>();
        if (isUseful(scope.recording())) {
            parts.add(new ReportPart.Figure(MemoryChart.of(scope), REPORTED_HEIGHT));
            parts.add(new ReportPart.Note(HeapWording.headline(scope)));
            parts.add(new ReportPart.Table(CollectionListings.causes(scope)));
            parts.add(new ReportPart.Table(CollectionListings.sizes(scope)));
        }
        if (scope.facts().coverage(Topic.ALLOCATION).recorded()) {
            parts.add(new ReportPart.Note(AllocationWording.summary(scope)));
            parts.add(new ReportPart.Table(AllocationListings.allocations(scope)));
        }
        if (scope.facts().coverage(Topic.OLD_OBJECTS).recorded()) {
            parts.add(new ReportPart.Note(OldObjectWording.summary(scope)));
            parts.add(new ReportPart.Table(AllocationListings.retained(scope)));
        }
        return parts;
    }
}
