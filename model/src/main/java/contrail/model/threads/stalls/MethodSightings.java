package contrail.model.threads.stalls;

import java.util.Arrays;
import java.util.BitSet;

/** Where one method was seen running while others waited: at which moments, and in stacks of which relation to theirs. */
final class MethodSightings {
    private final BitSet moments = new BitSet();
    private final int[] byRelation = new int[StackRule.Relation.values().length];

    void add(int moment, StackRule.Relation relation) {
        moments.set(moment);
        byRelation[relation.ordinal()]++;
    }

    void addAll(MethodSightings other) {
        moments.or(other.moments);
        Arrays.setAll(byRelation, relation -> byRelation[relation] + other.byRelation[relation]);
    }

    int moments() {
        return moments.cardinality();
    }

    int sightings() {
        return Arrays.stream(byRelation).sum();
    }

    /** The closest relation that nine in ten of the sightings reach. */
    StackRule.Relation usualRelation() {
        int toSkip = sightings() / 10;
        int relation = 0;
        while (toSkip >= byRelation[relation]) {
            toSkip -= byRelation[relation++];
        }
        return StackRule.Relation.values()[relation];
    }
}
