package contrail.model.wording;

import contrail.model.facts.Facts;
import contrail.model.facts.OldObjects;
import contrail.model.table.EventTable;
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
        String gap = hasStacks ? "What keeps old objects is" : "What keeps old objects, and where they were allocated, is";
        return Optional.of(gap + " not recorded. " + OldObjects.ADVICE);
    }
}
