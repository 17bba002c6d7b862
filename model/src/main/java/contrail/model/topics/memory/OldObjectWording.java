package contrail.model.topics.memory;

import contrail.model.Scope;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.OldObjects;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.EventTable;
import contrail.model.data.text.Units;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;

/** Says what a recording's old objects cannot tell. */
public final class OldObjectWording {
    private OldObjectWording() {}

    /** What they lack, and how to record it. Empty if they lack nothing, or there are none. */
    public static Optional<String> gaps(Facts facts) {
        OldObjects objects = OldObjects.of(facts);
        EventTable table = objects.table();
        boolean hasStacks = IntStream.range(0, table.size()).anyMatch(row -> table.stack(row) != 0);
        if (objects.isEmpty() || (hasStacks && objects.hasPaths())) {
            return Optional.empty();
        } else if (objects.hasPaths()) {
            return Optional.of("Where old objects were allocated is not recorded. Record with settings=profile.");
        }
        String gap =
                hasStacks ? "What keeps old objects is" : "What keeps old objects, and where they were allocated, is";
        return Optional.of(gap + " not recorded. " + OldObjects.ADVICE);
    }

    /** What the old objects of a scope are, and what they lack. Empty if the recording has none. */
    public static String summary(Scope scope) {
        OldObjects all = OldObjects.of(scope.facts());
        if (all.isEmpty()) {
            return "";
        }
        List<OldObject> objects = OldObject.of(scope);
        String count = Units.count(objects.size(), "sampled object");
        String summary = count + (scope.isWhole() ? "" : " from this selection")
                + " had outlived a collection when the JVM listed them.";
        long pathless =
                objects.stream().filter(object -> object.path().isEmpty()).count();
        if (all.hasPaths() && pathless > 0) {
            summary += " No root was found for " + Units.count(pathless) + " of them, which may be garbage.";
        }
        return summary + gaps(scope.facts()).map(gap -> " " + gap).orElse("");
    }

    /** Why a scope has no path to show. */
    public static String whyNoPaths(Facts facts) {
        Coverage coverage = facts.coverage(Topic.OLD_OBJECTS);
        return OldObjects.of(facts).hasPaths() ? "None in this selection." : "Not recorded. " + coverage.advice();
    }
}
