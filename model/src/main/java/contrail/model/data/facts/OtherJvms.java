package contrail.model.data.facts;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.OriginLabels;
import java.util.List;
import java.util.function.BiFunction;
import java.util.stream.IntStream;

/** The other JVMs whose files came with a recording's, and that ran at its time. Each is named by what tells it from the rest. */
public record OtherJvms(String ownName, List<Recording> all) implements Fact.Timeless {
    public static final OtherJvms NONE = new OtherJvms("", List.of());

    /** More than these are a fleet, and no longer one incident. */
    private static final int MOST = 12;

    public static OtherJvms of(Facts facts) {
        return facts.one(OtherJvms.class, NONE);
    }

    /** Returns the fact for each of the recordings, in their order. */
    public static List<OtherJvms> among(List<Recording> recordings, BiFunction<Recording, String, Recording> renamed) {
        List<Recording> jvms = recordings.stream()
                .filter(one ->
                        recordings.size() <= MOST && recordings.stream().anyMatch(other -> ranTogether(one, other)))
                .toList();
        List<String> names =
                OriginLabels.shortest(jvms.stream().map(Recording::origin).toList());
        List<Recording> named = IntStream.range(0, jvms.size())
                .mapToObj(i -> renamed.apply(jvms.get(i), names.get(i)))
                .toList();
        return recordings.stream()
                .map(one -> !jvms.contains(one)
                        ? NONE
                        : new OtherJvms(
                                names.get(jvms.indexOf(one)),
                                IntStream.range(0, jvms.size())
                                        .filter(i -> ranTogether(one, jvms.get(i)))
                                        .mapToObj(named::get)
                                        .toList()))
                .toList();
    }

    /** Two recordings of one JVM are no bundle. */
    private static boolean ranTogether(Recording one, Recording other) {
        JvmStart start = JvmStart.of(one.facts());
        boolean isSameJvm = one.equals(other) || (start.isKnown() && start.equals(JvmStart.of(other.facts())));
        return !isSameJvm && isJvm(one) && isJvm(other) && one.extent().overlapNanos(other.extent()) > 0;
    }

    private static boolean isJvm(Recording recording) {
        return recording.origin().kind().compareTo(Origin.Kind.GC_LOG) <= 0
                && recording.origin().kind() != Origin.Kind.TRACE_LOG;
    }

    @Override
    public boolean isEmpty() {
        return all.isEmpty();
    }
}
