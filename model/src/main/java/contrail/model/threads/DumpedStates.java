package contrail.model.threads;

import static java.util.Objects.requireNonNull;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.ThreadState;
import contrail.model.TimeRange;
import contrail.model.facts.ThreadDump;
import contrail.model.waits.DumpedWait;
import contrail.model.waits.WaitIndex;
import contrail.model.waits.WaitPlace;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;

/**
 * States that only thread dumps show. A wait is recorded when it ends, so one that outlasts the recording, or began
 * before it, leaves no event. A dump's state is carried through a gap to the edge of the recording, or to the next
 * dump that shows the same stack; elsewhere it says nothing about the time around it.
 */
final class DumpedStates {
    private record Sighting(int dump, long nanos, ThreadDump.Entry entry, boolean holderRuns) {
        boolean agreesWith(Sighting other) {
            return entry.state() == other.entry.state() && entry.stack().equals(other.entry.stack());
        }
    }

    private record ThreadInDump(int thread, int dump) {}

    private final Map<Integer, List<Sighting>> sightings = new HashMap<>();

    /** The entry that each span rests on. Lanes are built in parallel. */
    private final Map<ThreadInDump, ThreadDump.Entry> evidence = new ConcurrentHashMap<>();

    /** Filled as spans are looked at, since reading a stack is too slow for every frame. */
    private final Map<ThreadInDump, StateCause> causes = new ConcurrentHashMap<>();

    private final Recording recording;
    private final WaitIndex index;

    DumpedStates(Recording recording) {
        this.recording = recording;
        index = WaitIndex.of(recording);
        List<ThreadDump> dumps = recording.facts().dumps();
        for (int i = 0; i < dumps.size(); i++) {
            Cancellation.check();
            ThreadDump dump = dumps.get(i);
            Set<Integer> running = dump.entries().stream()
                    .filter(entry -> entry.state() == ThreadState.RUNNING)
                    .map(ThreadDump.Entry::thread)
                    .collect(Collectors.toSet());
            for (ThreadDump.Entry entry : dump.entries()) {
                sightings
                        .computeIfAbsent(entry.thread(), _ -> new ArrayList<>())
                        .add(new Sighting(
                                i, recording.span().clamp(dump.timeNanos()), entry, running.contains(entry.owner())));
            }
        }
    }

    Spans spans(int thread, int evidenceIndex, Spans known, TimeRange life) {
        List<Sighting> seen = sightings.getOrDefault(thread, List.of());
        Spans.Builder spans = new Spans.Builder(0);
        for (int first = 0, last = 0; first < seen.size(); first = ++last) {
            Sighting sighting = seen.get(first);
            int gap = known.firstEndingAfter(sighting.nanos);
            long gapStart = gap == 0 ? life.startNanos() : known.end(gap - 1);
            long gapEnd = gap == known.size() ? life.endNanos() : known.start(gap);
            while (last + 1 < seen.size()
                    && seen.get(last + 1).nanos <= gapEnd
                    && seen.get(last + 1).agreesWith(sighting)) {
                last++;
            }
            ThreadState state = sighting.entry.state();
            // Seen once behind a thread that runs, a wait may have lasted a microsecond.
            boolean fleeting = first == last && sighting.holderRuns;
            if (state == ThreadState.RUNNING || state == ThreadState.UNKNOWN || sighting.nanos > gapEnd || fleeting) {
                continue;
            }
            boolean toTheEnd = gap == known.size() && last == seen.size() - 1;
            boolean nothingEarlierInGap = first == 0 || seen.get(first - 1).nanos < gapStart;
            long start = nothingEarlierInGap && (toTheEnd || gap == 0) ? gapStart : sighting.nanos;
            int tag = Lane.tag(evidenceIndex, state, index.isIdle(sighting.entry));
            spans.add(start, toTheEnd ? gapEnd : seen.get(last).nanos, tag, sighting.dump);
            evidence.put(new ThreadInDump(thread, sighting.dump), sighting.entry);
        }
        return spans.build();
    }

    /** The wait behind one of the thread's spans, whose row is the dump. */
    StateCause cause(int thread, int dump) {
        return causes.computeIfAbsent(
                new ThreadInDump(thread, dump), seen -> causeOf(requireNonNull(evidence.get(seen))));
    }

    private StateCause causeOf(ThreadDump.Entry entry) {
        DumpedWait wait = DumpedWait.of(recording, entry).orElseThrow();
        WaitPlace place = wait.place();
        return new StateCause.Dumped(new StateCause.Waited(
                wait.kind(), entry.lockClass(), place.resource(), place.site(), index.isIdle(entry)));
    }
}
