package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.ThreadFilter;
import contrail.model.diagnosis.compare.StableNames;
import contrail.model.threads.spans.StateCause;
import contrail.model.threads.spans.ThreadTimes;
import contrail.model.threads.wording.StateWording;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Turns the causes of threads' time into bars, each of which leads to its longest stretch. */
final class CauseShares {
    private CauseShares() {}

    /** The largest come first. Causes that read the same, such as locks whose classes differ only in their package, share a bar. */
    static List<Part> of(Recording recording, List<ThreadTimes.Cause> causes, long totalNanos) {
        Map<String, List<ThreadTimes.Cause>> byName = new TreeMap<>();
        for (ThreadTimes.Cause cause : causes) {
            String name = StateWording.of(withStableSubject(cause.why()));
            byName.computeIfAbsent(name, _ -> new ArrayList<>()).add(cause);
        }
        List<List<ThreadTimes.Cause>> groups = byName.values().stream()
                .sorted(Comparator.comparingLong(CauseShares::nanos).reversed())
                .toList();
        return Shares.of(
                groups,
                Explanation.MOST_LISTED,
                "cause",
                CauseShares::nanos,
                group -> share(recording, group, totalNanos));
    }

    private static long nanos(List<ThreadTimes.Cause> group) {
        return group.stream().mapToLong(ThreadTimes.Cause::nanos).sum();
    }

    private static Part share(Recording recording, List<ThreadTimes.Cause> group, long totalNanos) {
        ThreadTimes.Stretch longest = group.stream()
                .map(ThreadTimes.Cause::longest)
                .max(Comparator.comparingLong(ThreadTimes.Stretch::nanos))
                .orElseThrow();
        ThreadFilter threads = ThreadFilter.of(
                group.stream().flatMap(cause -> cause.threads().stream()).mapToInt(Integer::intValue));
        Part.Example example = new Part.Example(threads, Focus.ofSpan(recording, longest.thread(), longest.span()));
        return new Part.Share(name(group), group.getFirst().why().shown(), nanos(group), totalNanos, example);
    }

    /** A peer or a file that has no others like it keeps its full name. */
    private static String name(List<ThreadTimes.Cause> group) {
        StateCause first = group.getFirst().why();
        boolean readAlike = group.stream()
                        .map(cause -> StateWording.of(cause.why()))
                        .distinct()
                        .count()
                == 1;
        return StateWording.of(readAlike ? first : withStableSubject(first));
    }

    /** Each client has a port of its own, and each temporary file a number. Those become stars. */
    private static StateCause withStableSubject(StateCause cause) {
        if (!(cause instanceof StateCause.Waited waited && waited.subject() instanceof String subject)) {
            return cause;
        }
        String stable = switch (waited.kind()) {
            case SOCKET_READ, SOCKET_WRITE -> StableNames.peer(subject);
            case FILE_READ, FILE_WRITE, FILE_FORCE -> StableNames.path(subject);
            default -> subject;
        };
        return new StateCause.Waited(
                waited.kind(), stable, waited.resource(), waited.site(), waited.idle(), waited.fromDumps());
    }
}
