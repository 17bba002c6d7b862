package contrail.model.topics.jvm;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.data.facts.ReportedThread;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import contrail.model.rules.Finding;
import contrail.model.rules.Rule;
import contrail.model.rules.Status;
import contrail.model.rules.Threshold;
import contrail.model.threads.waits.DumpedWait;
import contrail.model.threads.wording.ResourceWording;
import contrail.model.topics.memory.HeapTroubles;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Threads that a server reported in its log. Those at one place are one finding. */
public final class ReportRules {
    public static final List<Rule> ALL = List.of(Rule.of(
            "reported-thread",
            "Stacks in logs",
            "A server's log gives the stack of a thread that is stuck or hot.",
            ReportRules::check));

    @Threshold(rule = "reported-thread", meaning = "The share of a core that a hot thread must use")
    private static final double LEAST_CORES = 0.5;

    private static final int MOST_PLACES = 5;

    record Figures(int threads, long longestNanos, @Nullable Method site) implements Status.Permanent {
        @Override
        public Status status() {
            return Status.UNKNOWN;
        }
    }

    private record Place(ThreadState state, List<Method> code, boolean isHot) {}

    private ReportRules() {}

    private static void check(Scope scope, Rule.Report report) {
        scope.facts().all(ReportedThread.class).stream()
                .filter(one -> scope.range().contains(one.timeNanos()) && !(one.cores() < LEAST_CORES))
                .collect(Collectors.groupingBy(
                        one -> new Place(
                                one.state(),
                                JvmWording.site(scope.recording(), one.stack()).stream()
                                        .toList(),
                                one.cores() > 0),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .sorted(Comparator.comparingInt(group -> -group.size()))
                .limit(MOST_PLACES)
                .forEach(group -> tell(scope, group, report));
    }

    private static void tell(Scope scope, List<ReportedThread> group, Rule.Report report) {
        ReportedThread last = group.getLast();
        List<String> names = group.stream()
                .map(one -> Names.cut(Secrets.mask(one.thread())))
                .distinct()
                .toList();
        long longest =
                group.stream().mapToLong(ReportedThread::activeNanos).max().orElseThrow();
        Method site = JvmWording.site(scope.recording(), last.stack()).orElse(null);
        String who = names.size() == 1 ? names.getFirst() : Units.count(names.size(), "thread");
        String upTo = group.size() > 1 ? "up to " : "";
        String stuck = longest > 0 ? " as stuck for " + upTo + Units.duration(longest) : " as stuck";
        String what = last.cores() > 0 ? " as using " + Units.percent(last.cores()) + " of a core" : stuck;
        TimeRange window = new TimeRange(group.getFirst().timeNanos(), last.timeNanos());
        String title = report.options().when(window) + ", the server reported " + who + what + ", "
                + doing(scope.recording(), last) + (site == null ? "" : " in " + site.sourceName()) + ".";
        String detail = (names.size() > 1 ? "They are named like " + names.getFirst() + ". " : "")
                + "A log gives each stack at one moment. Three thread dumps would show whether it moves, and who holds it up.";
        report.about(new Figures(names.size(), longest, site))
                .add(
                        Finding.Severity.WARNING,
                        title,
                        detail,
                        HeapTroubles.within(scope, window),
                        Rule.Loss.of(names.size() * Math.max(0, longest), last.stack()));
    }

    private static String doing(Recording recording, ReportedThread thread) {
        boolean inPattern = thread.stack().stream()
                .limit(1)
                .anyMatch(frame -> frame.method().className().startsWith("java.util.regex."));
        ThreadDump.Entry entry = new ThreadDump.Entry(0, thread.state(), thread.stack(), null, 0, 0);
        String otherwise = thread.state() == ThreadState.RUNNING ? "running" : "running or blocked";
        return DumpedWait.of(recording, entry)
                .map(wait -> "waiting for " + ResourceWording.of(wait.place().resource()))
                .orElse(inPattern ? "inside a regular expression" : otherwise);
    }
}
