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
import contrail.views.kit.Document;
import java.util.List;
import java.util.function.Predicate;

/** The details of a thread dump, and of one or several threads in it. */
record DumpExplanation(SelectedDumps series, Recording recording, int dump, TextOptions options, Document out) {

    static void explain(Scope scope, Focus.Dumped focus, TextOptions options, Document out) {
        DumpExplanation explanation =
                new DumpExplanation(SelectedDumps.of(scope), scope.recording(), focus.dump(), options, out);
        List<ThreadSighting> threads = focus.sightings(scope.recording());
        switch (threads.size()) {
            case 0 -> explanation.wholeDump();
            case 1 -> explanation.thread(threads.getFirst());
            default -> explanation.threads(threads);
        }
    }

    private void wholeDump() {
        out.title(DumpSeriesWording.title(recording, dump, options));
        series.at(dump).ifPresent(census -> out.sentence(DumpSeriesWording.counts(census) + "."));
        if (!recording.facts().dumps().get(dump).complete()) {
            out.sentence("It lists only some of the JVM's threads.");
        }
        List<StackGroup> groups = StackGroup.withIdleFolded(StackGroup.in(series, dump));
        if (!groups.isEmpty()) {
            out.heading("Most common stacks");
        }
        for (StackGroup group : groups.subList(0, Math.min(groups.size(), Explanation.MOST_LISTED))) {
            String activity = options.shown(DumpSeriesWording.activity(group, recording));
            out.pair(Units.count(group.threads().size(), "thread"), activity, Focus.Dumped.of(group.threads()));
        }
    }

    private void thread(ThreadSighting sighting) {
        ThreadDump.Entry entry = sighting.entry();
        out.title(name(sighting.thread()));
        out.sentence(activity(sighting));
        dumpLink();
        out.pair("State", entry.state().label());
        if (entry.lockClass() != null) {
            out.pair("Waits on", options.shown(entry.lockClass()));
        }
        if (entry.owner() != 0) {
            link("Held by", entry.owner(), entry.extras().ownerInferred() ? " (inferred)" : "");
        }
        if (entry.extras().carrier() != 0) {
            link("Carrier", entry.extras().carrier(), "");
        }
        others("Carries", other -> other.extras().carrier() == sighting.thread());
        others("Holds up", other -> other.owner() == sighting.thread());
        sinceLastDump(sighting);
        StuckThread.of(series, sighting).ifPresent(this::stay);
        out.stack("Stack", entry.stack());
    }

    private void sinceLastDump(ThreadSighting sighting) {
        List<ThreadSighting> earlier = DumpIndex.of(recording).history(sighting.thread(), 0, dump - 1);
        long cpuNanos = earlier.isEmpty() ? Column.ABSENT : sighting.cpuNanosSince(earlier.getLast());
        if (cpuNanos != Column.ABSENT) {
            String gap = Units.duration(sighting.timeNanos() - earlier.getLast().timeNanos());
            out.pair("CPU", Units.duration(cpuNanos) + " in the " + gap + " since the dump before");
        }
    }

    private void stay(StuckThread stuck) {
        String stay = "in " + Units.count(stuck.dumps(), "dump") + " over " + Units.duration(stuck.lengthNanos());
        out.pair("Same place", stay + "; " + DumpSeriesWording.progress(stuck));
    }

    private void others(String label, Predicate<ThreadDump.Entry> related) {
        List<ThreadSighting> others = DumpIndex.of(recording).threadsIn(dump).stream()
                .filter(other -> related.test(other.entry()))
                .toList();
        if (!others.isEmpty()) {
            String who = others.size() == 1 ? name(others.getFirst().thread()) : Units.count(others.size(), "thread");
            out.pair(label, who, Focus.Dumped.of(others));
        }
    }

    private void threads(List<ThreadSighting> threads) {
        ThreadSighting first = threads.getFirst();
        boolean alike = threads.stream()
                .allMatch(other -> other.stackId() == first.stackId() && other.state() == first.state());
        out.title(Units.count(threads.size(), "thread") + (alike ? " with the same stack" : ""));
        if (alike) {
            out.sentence(activity(first));
        }
        dumpLink();
        int owner = first.entry().owner();
        if (owner != 0 && threads.stream().allMatch(other -> other.entry().owner() == owner)) {
            boolean inferred =
                    threads.stream().anyMatch(other -> other.entry().extras().ownerInferred());
            link("Held by", owner, inferred ? " (inferred)" : "");
        }
        if (alike) {
            out.stack("Stack", first.entry().stack());
        } else {
            threads.stream()
                    .limit(Explanation.MOST_LISTED)
                    .forEach(one -> link(one.state().label(), one.thread(), ""));
        }
        if (alike || threads.size() > Explanation.MOST_LISTED) {
            out.lines("Threads", threads.stream().map(one -> name(one.thread())).toList());
        }
    }

    private void dumpLink() {
        out.pair("Seen in", DumpSeriesWording.title(recording, dump, options), new Focus.Dumped(dump, List.of()));
    }

    /** A thread that the dump does not list leads to the thread as a whole. */
    private void link(String label, int thread, String remark) {
        boolean listed = DumpIndex.of(recording).find(thread, dump).isPresent();
        Focus target = listed ? new Focus.Dumped(dump, List.of(thread)) : new Focus.OneThread(thread);
        out.pair(label, name(thread) + remark, target);
    }

    private String activity(ThreadSighting sighting) {
        String activity = options.shown(DumpSeriesWording.activity(sighting, recording));
        return Character.toUpperCase(activity.charAt(0)) + activity.substring(1) + ".";
    }

    private String name(int thread) {
        return options.shown(recording.threadName(thread));
    }
}
