package contrail.views.pages.memory;

import contrail.icons.Icon;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.ClassHistogram;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.GarbageCollections;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Topic;
import contrail.model.topics.memory.AllocationListings;
import contrail.model.topics.memory.Budget;
import contrail.model.topics.memory.CollectionListings;
import contrail.model.topics.memory.GrownClass;
import contrail.model.topics.memory.HeapWording;
import contrail.model.topics.memory.MemoryListings;
import contrail.model.topics.memory.OldObjectWording;
import contrail.views.kit.Block;
import contrail.views.kit.Page;
import java.util.ArrayList;
import java.util.List;

/** The heap, its collections, and what fills it. */
public final class MemoryPage {
    public static final Page PAGE = Page.of(
                    "memory",
                    "Memory",
                    Page.Group.RUNTIME,
                    Icon.MEMORY,
                    context -> new MemoryView(context),
                    Topic.COLLECTIONS,
                    Topic.OLD_OBJECTS,
                    Topic.FOOTPRINT)
            .needing(MemoryPage::isUseful, "No collections, heap sizes or allocations were recorded.")
            .withCommand("memory", "The heap, its collections, and what fills it.", MemoryListings::result)
            .withChart((scope, _) -> MemoryChart.of(scope))
            .withReport((scope, _, _) -> section(scope));

    private static final int REPORTED_HEIGHT = 520;

    private MemoryPage() {}

    private static boolean isUseful(Recording recording) {
        Facts facts = recording.facts();
        return GarbageCollections.of(facts).size() > 0
                || !facts.all(MemoryReadings.class).isEmpty()
                || !facts.samples(Samples.Kind.ALLOCATION).isEmpty()
                || !facts.all(ClassHistogram.class).isEmpty()
                || !OldObjects.of(facts).isEmpty();
    }

    private static List<Block> section(Scope scope) {
        List<Block> parts = new ArrayList<>();
        if (isUseful(scope.recording())) {
            parts.add(new Block.Figure(MemoryChart.of(scope), REPORTED_HEIGHT));
            parts.add(Block.note(HeapWording.headline(scope)));
            parts.add(new Block.Table(CollectionListings.causes(scope)));
            parts.add(new Block.Table(Budget.of(scope).listing()));
            parts.add(new Block.Table(GrownClass.listing(scope)));
        }
        if (scope.facts().coverage(Topic.ALLOCATION).recorded()) {
            parts.add(Block.note(HeapWording.allocated(scope)));
            parts.add(new Block.Table(AllocationListings.allocations(scope)));
        }
        if (scope.facts().coverage(Topic.OLD_OBJECTS).recorded()) {
            parts.add(Block.note(OldObjectWording.summary(scope)));
            parts.add(new Block.Table(AllocationListings.retained(scope)));
        }
        return parts;
    }
}
