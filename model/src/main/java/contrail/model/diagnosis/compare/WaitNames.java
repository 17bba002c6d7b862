package contrail.model.diagnosis.compare;

import contrail.model.Cancellation;
import contrail.model.ThreadState;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.WaitIndex;
import contrail.model.threads.waits.WaitSite;
import contrail.model.threads.wording.ResourceWording;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Names waits so that they are found again in the other run: by what they waited for, and where. */
final class WaitNames {
    /** What the waits for one peer or file have in common, apart from the peer or file. */
    private record Use(Resource.Type type, @Nullable Method site) {
        static Use of(WaitSite spot) {
            Method site = spot.place().site();
            return new Use(spot.place().resource().type(), site == null ? null : StableNames.method(site));
        }
    }

    private final Map<Use, Set<String>> before;
    private final Map<Use, Set<String>> after;
    /** The places at which each run has a peer or file that the other has not. It has moved, as to another host or folder. */
    private final Set<Use> moved = new HashSet<>();

    WaitNames(Sides sides) {
        before = targets(sides.before());
        after = targets(sides.after());
        before.forEach((use, earlier) -> {
            Set<String> later = after.getOrDefault(use, Set.of());
            if (!earlier.containsAll(later) && !later.containsAll(earlier)) {
                moved.add(use);
            }
        });
    }

    static boolean isTransfer(WaitSite spot) {
        return spot.source().waits().kind().state() == ThreadState.IO;
    }

    Item of(WaitSite spot, @Nullable String subject) {
        Use use = Use.of(spot);
        if (!isTransfer(spot)) {
            String className = spot.place().resource().name();
            return atPlace(use, className == null ? null : StableNames.className(className), spot);
        }
        String target = subject == null ? null : target(spot, subject);
        if (target == null || (moved.contains(use) && !isInBoth(use, target))) {
            return atPlace(use, null, spot);
        } else if (target.endsWith(":*")) {
            // The star may stand for a client that is idle and for a server that is slow, which only the place tells
            // apart.
            return atPlace(use, target, spot);
        }
        return new Item(ResourceWording.of(new Resource(use.type, target)), null, spot.stack());
    }

    private boolean isInBoth(Use use, String target) {
        return before.getOrDefault(use, Set.of()).contains(target)
                && after.getOrDefault(use, Set.of()).contains(target);
    }

    private static Item atPlace(Use use, @Nullable String name, WaitSite spot) {
        String resource = ResourceWording.of(new Resource(use.type, name));
        return new Item(
                use.site == null ? resource : resource + " in " + use.site.qualifiedName(), use.site, spot.stack());
    }

    private static Map<Use, Set<String>> targets(Side side) {
        Map<Use, Set<String>> targets = new HashMap<>();
        for (WaitSite spot : WaitIndex.of(side.scope().recording()).spots()) {
            Cancellation.check();
            if (isTransfer(spot)) {
                Set<String> ofUse = targets.computeIfAbsent(Use.of(spot), _ -> new HashSet<>());
                spot.subjects().forEach(subject -> ofUse.add(target(spot, subject)));
            }
        }
        return targets;
    }

    private static String target(WaitSite spot, String subject) {
        Waits.Kind kind = spot.source().waits().kind();
        boolean socket = kind.isOnSocket();
        return socket ? StableNames.peer(subject) : StableNames.path(subject);
    }
}
