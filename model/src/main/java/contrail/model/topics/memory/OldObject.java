package contrail.model.topics.memory;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Link;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A sampled object that was still in the heap when the JVM listed them.
 *
 * @param allocation when, by which thread and where it was allocated
 * @param path root first; empty if none was recorded
 * @param keeper the step of the path that a programmer would look for; null without a path
 */
public record OldObject(
        EventRef allocation,
        long ageNanos,
        @Nullable String className,
        @Nullable Method site,
        List<Link> path,
        @Nullable Link keeper) {

    /** Those that the scope's threads allocated in its time, oldest first. */
    public static List<OldObject> of(Scope scope) {
        List<OldObject> all = scope.recording().index(OldObject.class, OldObject::read);
        List<OldObject> chosen = new ArrayList<>();
        scope.forEachRow(OldObjects.of(scope.facts()).table(), row -> chosen.add(all.get(row)));
        return chosen;
    }

    private static List<OldObject> read(Recording recording) {
        OldObjects fact = OldObjects.of(recording.facts());
        EventTable table = fact.table();
        AllocationSites sites = AllocationSites.of(recording);
        Keepers keepers = new Keepers(CodeOwners.of(recording));
        Map<Link, Link> sharedLinks = new HashMap<>();
        List<List<Link>> paths = new ArrayList<>();
        for (int row = 0; row < table.size(); row++) {
            Cancellation.check();
            paths.add(fact.path(row).stream()
                    .map(link -> sharedLinks.computeIfAbsent(link, _ -> link))
                    .toList());
            keepers.add(sites.site(table, row), paths.getLast());
        }
        List<OldObject> objects = new ArrayList<>();
        for (int row = 0; row < table.size(); row++) {
            long age = table.column(OldObjects.AGE).get(row);
            Method site = sites.site(table, row);
            List<Link> path = paths.get(row);
            objects.add(new OldObject(
                    new EventRef(table, row), age, fact.className(row), site, path, keepers.of(site, path)));
        }
        return objects;
    }
}
