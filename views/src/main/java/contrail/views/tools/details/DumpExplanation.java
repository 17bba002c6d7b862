package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.table.Column;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpIndex;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.StackGroup;
import contrail.model.threads.dumps.StuckThread;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.wording.DumpSeriesWording;
import contrail.views.focus.Focus;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** The details of a thread dump, and of one or several threads in it. */
final class DumpExplanation {
    private final SelectedDumps series;
    private final Recording recording;
    private final DumpIndex index;
    private final int dump;
    private final TextOptions options;
    private final List<Part> parts = new ArrayList<>();

    private DumpExplanation(Scope scope, int dump, TextOptions options) {
        series = SelectedDumps.of(scope);
        recording = scope.recording();
        index = DumpIndex.of(recording);
        this.dump = dump;
        this.options = options;
    }

    static List<Part> of(Scope scope, Focus.Dumped focus, TextOptions options) {
        DumpExplanation explanation = new DumpExplanation(scope, focus.dump(), options);
        List<ThreadSighting> threads = focus.sightings(scope.recording());
        switch (threads.size()) {
            case 0 -> explanation.wholeDump();
            case 1 -> explanation.thread(threads.getFirst());
            default -> explanation.threads(threads);
        }
        return explanation.parts;
    }

    private void wholeDump() {
        parts.add(new Part.Title(DumpSeriesWording.title(recording, dump, options)));
        series.at(dump).ifPresent(census -> parts.add(new Part.Sentence(DumpSeriesWording.counts(census) + ".")));
        if (!recording.facts().dumps().get(dump).complete()) {
            parts.add(new Part.Sentence("It lists only some of the JVM's threads."));
        }
        List<StackGroup> groups = StackGroup.withIdleFolded(StackGroup.in(series, dump));
        if (!groups.isEmpty()) {
            parts.add(new Part.Heading("Most common stacks"));
        }
        for (StackGroup group : groups.subList(0, Math.min(groups.size(), Explanation.MOST_LISTED))) {
            String activity = options.shown(DumpSeriesWording.activity(group, recording));
            parts.add(new Part.Pair(
                    Units.count(group.threads().size(), "thread"), activity, Focus.Dumped.of(group.threads())));
        }
    }

    private void thread(ThreadSighting sighting) {
        ThreadDump.Entry entry = sighting.entry();
        parts.add(new Part.Title(name(sighting.thread())));
        parts.add(new Part.Sentence(activity(sighting)));
        dumpLink();
        parts.add(new Part.Pair("State", entry.state().label()));
        if (entry.lockClass() != null) {
            parts.add(new Part.Pair("Waits on", options.shown(entry.lockClass())));
        }
        if (entry.owner() != 0) {
            parts.add(link("Held by", entry.owner(), entry.extras().ownerInferred() ? " (inferred)" : ""));
        }
        if (entry.extras().carrier() != 0) {
            parts.add(link("Carrier", entry.extras().carrier(), ""));
        }
        others("Carries", other -> other.extras().carrier() == sighting.thread());
        others("Holds up", other -> other.owner() == sighting.thread());
        sinceLastDump(sighting);
        StuckThread.of(series, sighting).ifPresent(this::stay);
        parts.add(Part.Stack.of("Stack", entry.stack()));
    }

    private void sinceLastDump(ThreadSighting sighting) {
        List<ThreadSighting> earlier = index.history(sighting.thread(), 0, dump - 1);
        long cpuNanos = earlier.isEmpty() ? Column.ABSENT : sighting.cpuNanosSince(earlier.getLast());
        if (cpuNanos != Column.ABSENT) {
            String gap = Units.duration(sighting.timeNanos() - earlier.getLast().timeNanos());
            parts.add(new Part.Pair("CPU", Units.duration(cpuNanos) + " in the " + gap + " since the dump before"));
        }
    }

    private void stay(StuckThread stuck) {
        String stay = "in " + Units.count(stuck.dumps(), "dump") + " over " + Units.duration(stuck.lengthNanos());
        parts.add(new Part.Pair("Same place", stay + "; " + DumpSeriesWording.progress(stuck)));
    }

    private void others(String label, Predicate<ThreadDump.Entry> related) {
        List<ThreadSighting> others = index.threadsIn(dump).stream()
                .filter(other -> related.test(other.entry()))
                .toList();
        if (!others.isEmpty()) {
            String who = others.size() == 1 ? name(others.getFirst().thread()) : Units.count(others.size(), "thread");
            parts.add(new Part.Pair(label, who, Focus.Dumped.of(others)));
        }
    }

    private void threads(List<ThreadSighting> threads) {
        ThreadSighting first = threads.getFirst();
        boolean alike = threads.stream()
                .allMatch(other -> other.stackId() == first.stackId() && other.state() == first.state());
        parts.add(new Part.Title(Units.count(threads.size(), "thread") + (alike ? " with the same stack" : "")));
        if (alike) {
            parts.add(new Part.Sentence(activity(first)));
        }
        dumpLink();
        int owner = first.entry().owner();
        if (owner != 0 && threads.stream().allMatch(other -> other.entry().owner() == owner)) {
            boolean inferred =
                    threads.stream().anyMatch(other -> other.entry().extras().ownerInferred());
            parts.add(link("Held by", owner, inferred ? " (inferred)" : ""));
        }
        if (alike) {
            parts.add(Part.Stack.of("Stack", first.entry().stack()));
        } else {
            threads.stream()
                    .limit(Explanation.MOST_LISTED)
                    .forEach(one -> parts.add(link(one.state().label(), one.thread(), "")));
        }
        if (alike || threads.size() > Explanation.MOST_LISTED) {
            parts.add(Part.Lines.of(
                    "Threads", threads.stream().map(one -> name(one.thread())).toList()));
        }
    }

    private void dumpLink() {
        parts.add(new Part.Pair(
                "Seen in", DumpSeriesWording.title(recording, dump, options), new Focus.Dumped(dump, List.of())));
    }

    /** A thread that the dump does not list leads to the thread as a whole. */
    private Part link(String label, int thread, String remark) {
        boolean listed = index.find(thread, dump).isPresent();
        Focus target = listed ? new Focus.Dumped(dump, List.of(thread)) : new Focus.OneThread(thread);
        return new Part.Pair(label, name(thread) + remark, target);
    }

    private String activity(ThreadSighting sighting) {
        String activity = options.shown(DumpSeriesWording.activity(sighting, recording));
        return Character.toUpperCase(activity.charAt(0)) + activity.substring(1) + ".";
    }

    private String name(int thread) {
        return options.shown(recording.threadName(thread));
    }
}
