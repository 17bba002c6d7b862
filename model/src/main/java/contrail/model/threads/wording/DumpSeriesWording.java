package contrail.model.threads.wording;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.ThreadState;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.data.text.Secrets;
import contrail.model.data.text.Units;
import contrail.model.threads.dumps.DumpCensus;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.dumps.StackGroup;
import contrail.model.threads.dumps.StuckThread;
import contrail.model.threads.dumps.ThreadSighting;
import contrail.model.threads.dumps.WaitNode;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.DumpedWait;
import contrail.model.threads.waits.KnownFrames;
import contrail.model.threads.waits.PlaceReader;
import contrail.model.threads.waits.Resource;
import contrail.model.threads.waits.StallKind;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Says what a series of dumps shows. */
public final class DumpSeriesWording {
    private static final int MOST_NAMED_THREADS = 3;

    private DumpSeriesWording() {}

    /** The threads of one dump by state, then who holds others up, then who does not move. */
    public static String headline(
            SelectedDumps series, DumpCensus census, List<WaitNode> tree, List<StuckThread> stuck) {
        Recording recording = series.scope().recording();
        boolean found = !series.searched().isEmpty() && census.threads() > 0;
        List<String> sentences = new ArrayList<>(List.of((found ? "The search finds " : "") + counts(census) + "."));
        tree.stream().findFirst().ifPresent(root -> sentences.add(worstTree(root, recording)));
        List<ThreadSighting> spinning = stuck.stream()
                .filter(thread -> thread.progress() == StuckThread.Progress.SPINNING)
                .map(StuckThread::last)
                .toList();
        if (!spinning.isEmpty()) {
            sentences.add(names(spinning, recording) + (spinning.size() == 1 ? " uses" : " use")
                    + " CPU without leaving one place.");
        }
        long still = stuck.stream()
                .map(StuckThread::progress)
                .filter(progress -> progress == StuckThread.Progress.STILL || progress == StuckThread.Progress.UNKNOWN)
                .count();
        if (still > 0) {
            sentences.add(Units.count(still, "thread") + (still == 1 ? " is" : " are")
                    + " at the same place in two or more dumps in a row.");
        }
        return String.join(" ", sentences);
    }

    /** As in "12 threads: 1 running, 3 stalled, 8 idle". */
    public static String counts(DumpCensus census) {
        Map<String, Integer> counts = new LinkedHashMap<>();
        counts.put("running", census.count(ThreadState.RUNNING));
        counts.put("stalled", census.stalled());
        counts.put("idle", census.count(ThreadState.IDLE));
        counts.put("in an unknown state", census.count(ThreadState.UNKNOWN));
        String parts = counts.entrySet().stream()
                .filter(count -> count.getValue() > 0)
                .map(count -> Units.count(count.getValue()) + " " + count.getKey())
                .collect(Collectors.joining(", "));
        return parts.isEmpty() ? "No thread matches" : Units.count(census.threads(), "thread") + ": " + parts;
    }

    /** As in "Dump 2 of 3, at 14:03:20.000". */
    public static String title(Recording recording, int dump, TextOptions options) {
        List<ThreadDump> all = recording.facts().dumps();
        String time = options.time(all.get(dump).timeNanos());
        return all.size() == 1
                ? "Dump at " + time
                : "Dump " + Units.count(dump + 1L) + " of " + Units.count(all.size()) + ", at " + time;
    }

    /** As in "blocked on the monitor of Ledger in Bank.transfer" or "idle in ThreadPoolExecutor.getTask". */
    public static String activity(ThreadSighting sighting, Recording recording) {
        String what = sighting.isIdle() ? "idle" : work(sighting.entry(), recording);
        return what
                + (sighting.entry().stack().isEmpty() ? ", with no Java frames" : " in " + place(sighting, recording));
    }

    /** The innermost method outside the JDK, or else the one of the JDK that says most. Empty without a stack. */
    public static String place(ThreadSighting sighting, Recording recording) {
        List<Frame> stack = sighting.entry().stack();
        if (stack.isEmpty()) {
            return "";
        }
        List<Frame> outside = CodeOwners.of(recording).outsideJdk(stack);
        return outside.isEmpty()
                ? telling(stack, recording)
                : outside.getFirst().method().sourceName();
    }

    public static String activity(StackGroup group, Recording recording) {
        return group.stacks() > 1
                ? "idle, with " + Units.count(group.stacks()) + " different stacks"
                : activity(group.first(), recording);
    }

    public static String progress(StuckThread thread) {
        return switch (thread.progress()) {
            case SPINNING -> "spinning, at " + Units.percent(thread.cores()) + " of a core";
            case STILL -> "hung, using no CPU";
            case WORKING -> "uses some CPU, so it may have left and come back";
            case UNKNOWN -> "CPU use not recorded";
        };
    }

    /** The name of a line of the tree. */
    public static String subject(WaitNode node, Recording recording) {
        return switch (node.kind()) {
            case THREAD -> recording.threadName(node.first().thread());
            case RING -> node.deadlocked() ? "Deadlock" : "Ring of waits";
            case UNLISTED_HOLDER -> recording.threadName(node.first().entry().owner());
            case UNKNOWN_HOLDER -> "Holder not known";
        };
    }

    /** What follows the name. */
    public static String detail(WaitNode node, Recording recording) {
        return switch (node.kind()) {
            case THREAD -> activity(node.first(), recording) + holder(node, recording);
            case RING -> ring(node, recording) + (node.deadlocked() ? "" : ", until a timeout ends one of the waits");
            case UNLISTED_HOLDER -> "not listed in the dump";
            case UNKNOWN_HOLDER -> "of " + resource(node, recording);
        };
    }

    /** As in "a, b and c" or "a, b, c and 4 more". */
    public static String names(List<ThreadSighting> threads, Recording recording) {
        List<String> names = new ArrayList<>();
        threads.stream()
                .limit(MOST_NAMED_THREADS)
                .forEach(sighting -> names.add(brief(recording.threadName(sighting.thread()))));
        if (threads.size() > names.size()) {
            names.add(Units.count((long) threads.size() - names.size()) + " more");
        }
        String last = names.removeLast();
        return names.isEmpty() ? last : String.join(", ", names) + " and " + last;
    }

    /** Sentences on what these dumps cannot show. */
    public static List<String> limits(SelectedDumps series) {
        if (series.dumps().size() != 1) {
            return List.of();
        }
        return List.of("One dump cannot show which threads move. Take three or more, some seconds apart.");
    }

    /** Cuts a name that would swamp a sentence. It is masked first, since a secret that is cut is not recognised. */
    private static String brief(String name) {
        return name.equals(Names.cut(name)) ? name : Names.cut(Secrets.mask(name));
    }

    private static String work(ThreadDump.Entry entry, Recording recording) {
        Resource resource = DumpedWait.of(recording, entry)
                .map(wait -> wait.place().resource())
                .orElse(null);
        if (resource == null || resource.kind() == StallKind.SLEEP) {
            return entry.state() == ThreadState.UNKNOWN
                    ? "in an unknown state"
                    : entry.state().phrase();
        }
        return (entry.state() == ThreadState.BLOCKED ? "blocked on " : "waiting for ") + ResourceWording.of(resource);
    }

    private static String worstTree(WaitNode root, Recording recording) {
        String waiters = Units.count(root.behind(), "thread") + (root.behind() == 1 ? " waits" : " wait");
        return switch (root.kind()) {
            case THREAD, UNLISTED_HOLDER ->
                waiters + " behind " + brief(subject(root, recording)) + ", which is " + detail(root, recording) + ".";
            case RING -> subject(root, recording) + ": " + detail(root, recording) + behindRing(root) + ".";
            case UNKNOWN_HOLDER ->
                waiters + " behind " + resource(root, recording) + ", whose holder the dump does not give.";
        };
    }

    private static String behindRing(WaitNode ring) {
        int others = ring.behind() - ring.threads().size();
        return others == 0 ? "" : ", with " + Units.count(others, "more thread") + " behind";
    }

    private static String ring(WaitNode node, Recording recording) {
        return names(node.threads(), recording)
                + (node.threads().size() == 1 ? " waits for itself" : " wait for each other");
    }

    /** The holder is named where the line above does not show it, or where it is only inferred. */
    private static String holder(WaitNode node, Recording recording) {
        ThreadDump.Entry entry = node.first().entry();
        boolean inferred = entry.extras().ownerInferred();
        boolean evident = !node.inRing() && !inferred && node.depth() <= WaitNode.DEEPEST_INDENT;
        if (entry.owner() == 0 || evident) {
            return "";
        }
        return ", behind " + brief(recording.threadName(entry.owner())) + (inferred ? " (inferred)" : "");
    }

    private static String resource(WaitNode node, Recording recording) {
        return ResourceWording.of(DumpedWait.of(recording, node.first().entry())
                .orElseThrow()
                .place()
                .resource());
    }

    /** A known wait for work says more than the park inside it. */
    private static String telling(List<Frame> stack, Recording recording) {
        CodeOwners owners = CodeOwners.of(recording);
        Method site =
                new PlaceReader(recording).read(Waits.Kind.PARK, null, stack).site();
        return stack.stream()
                .map(Frame::method)
                .filter(method -> owners.is(KnownFrames.IDLE, method))
                .findFirst()
                .orElse(requireNonNullElse(site, stack.getFirst().method()))
                .shortName();
    }
}
