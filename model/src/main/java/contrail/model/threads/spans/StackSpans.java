package contrail.model.threads.spans;

import contrail.model.Cancellation;
import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.RowsByThread;
import contrail.model.data.facts.Samples;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.table.RowGroups;
import contrail.model.data.table.Symbols;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * One thread's stacks over time, from its waits and samples.
 *
 * <p>Real stacks are deeper than a window is high, so only the frames that tell something are kept: the user's own, what
 * they call, those where the thread's stacks part ways, and the innermost. The server's frames around the user's code go.
 */
public final class StackSpans {
    public static final int MOST_LEVELS = 32;

    /** Across a gap up to this long, the frames that the stacks on both sides share are taken to go on. */
    private static final long LONGEST_BRIDGE_NANOS = 1_000_000_000;

    /** A method under one path of callers. */
    public static final class Call {
        private final Method method;
        private final @Nullable Call caller;
        private final boolean isOwn;
        private final Map<Method, Call> callees = new HashMap<>(2);
        private boolean endsStack;
        private Call @Nullable [] shownPath;

        private Call(Method method, @Nullable Call caller, boolean isOwn) {
            this.method = method;
            this.caller = caller;
            this.isOwn = isOwn;
        }

        public Method method() {
            return method;
        }

        public boolean isOwn() {
            return isOwn;
        }

        private boolean tells(Call its) {
            return isOwn || endsStack || its.isOwn || its.caller == null || its.callees.size() > 1;
        }
    }

    /** What is known of an instant: the first so many calls of a path, and the wait or sample that shows them. */
    public record Sight(Call[] path, int depth, EventRef event) {
        public @Nullable Call at(int level) {
            return level < depth ? path[level] : null;
        }
    }

    private record Added(Call innermost, boolean isCut) {}

    private final CodeOwners owners;
    private final List<EventTable> tables = new ArrayList<>();
    private final Call root = new Call(Method.TRUNCATED, null, false);
    private final Spans spans;
    private final Call[][] paths;
    private final BitSet cut = new BitSet();
    private int levels;

    private StackSpans(Recording recording, int thread) {
        owners = CodeOwners.of(recording);
        Spans known = waits(Lanes.of(recording).lane(thread));
        for (Samples.Kind kind : List.of(Samples.Kind.CPU, Samples.Kind.WALL, Samples.Kind.NATIVE)) {
            for (Samples samples : recording.facts().samples(kind)) {
                known = known.over(sampled(recording, thread, samples), Cancellation.ofThisThread());
            }
        }
        spans = known;
        Map<Map.Entry<Symbols, Integer>, Added> byStack = new HashMap<>();
        Call[] innermost = new Call[spans.size()];
        for (int span = 0; span < innermost.length; span++) {
            Cancellation.check();
            EventRef event = event(span);
            Added added = byStack.computeIfAbsent(
                    Map.entry(event.table().symbols(), event.table().stack(event.row())), _ -> add(event.stack()));
            innermost[span] = added.innermost;
            cut.set(span, added.isCut);
        }
        paths = Arrays.stream(innermost).map(this::shownPath).toArray(Call[][]::new);
        mendCutStacks();
    }

    /** A stack whose outer frames were cut off goes under the own code that the stacks on both sides of it share. */
    private void mendCutStacks() {
        int before = -1;
        for (int span = 0; span < paths.length; span++) {
            if (!cut.get(span)) {
                if (before >= 0 && span > before + 1 && spans.start(span) - spans.end(before) <= LONGEST_BRIDGE_NANOS) {
                    graft(before, span);
                }
                before = span;
            }
        }
    }

    private void graft(int before, int after) {
        List<Call> shared = Arrays.asList(paths[before]).subList(0, sharedDepth(paths[before], paths[after]));
        for (int span = before + 1; span < after && !shared.isEmpty() && shared.getFirst().isOwn; span++) {
            Call[] path = paths[span];
            if (path.length > 0 && shared.stream().noneMatch(call -> call.method.equals(path[0].method))) {
                paths[span] = Stream.concat(shared.stream(), Arrays.stream(path))
                        .limit(MOST_LEVELS)
                        .toArray(Call[]::new);
                levels = Math.max(levels, paths[span].length);
            }
        }
    }

    private static int sharedDepth(Call[] one, Call[] other) {
        int difference = Arrays.mismatch(one, other);
        return difference < 0 ? one.length : difference;
    }

    /** Linear in the thread's waits and samples the first time, so not for the FX thread. */
    public static StackSpans of(Recording recording, int thread) {
        Map<Integer, StackSpans> known = recording.index(StackSpans.class, _ -> new ConcurrentHashMap<>());
        return known.computeIfAbsent(thread, _ -> new StackSpans(recording, thread));
    }

    public int levels() {
        return levels;
    }

    /** The stack at the middle of each of so many equal parts of the time; null where none is known. */
    public @Nullable Sight[] sights(TimeRange view, int parts) {
        @Nullable Sight[] sights = new Sight[parts];
        double partNanos = view.lengthNanos() / (double) parts;
        int span = 0;
        for (int part = 0; part < parts; part++) {
            long start = view.startNanos() + (long) (part * partNanos);
            long middle = start + (long) (partNanos / 2);
            span = spans.firstEndingAfter(middle, span);
            if (span < spans.size() && spans.start(span) < start + Math.max(1, (long) partNanos)) {
                sights[part] = new Sight(paths[span], paths[span].length, event(span));
            } else if (span > 0) {
                sights[part] = after(span - 1, start);
            }
        }
        return sights;
    }

    /** What holds from a time on that lies at the end of the span, or in the gap behind it. */
    private @Nullable Sight after(int span, long nanos) {
        Call[] path = paths[span];
        if (spans.end(span) > nanos) {
            return new Sight(path, path.length, event(span));
        } else if (span + 1 == spans.size() || spans.start(span + 1) - spans.end(span) > LONGEST_BRIDGE_NANOS) {
            return null;
        }
        return new Sight(path, sharedDepth(path, paths[span + 1]), event(span));
    }

    private EventRef event(int span) {
        return new EventRef(tables.get(spans.tag(span)), spans.row(span));
    }

    private int tagOf(EventTable table) {
        if (!tables.contains(table)) {
            tables.add(table);
        }
        return tables.indexOf(table);
    }

    private Spans waits(Lane lane) {
        Spans all = lane.spans();
        Spans.Builder waits = new Spans.Builder(0);
        for (int span = 0; span < all.size(); span++) {
            if (lane.evidence(span) instanceof Evidence.Wait(Waits evidence)) {
                waits.add(all.start(span), all.end(span), tagOf(evidence.table()), all.row(span));
            }
        }
        return waits.build();
    }

    private Spans sampled(Recording recording, int thread, Samples samples) {
        EventTable table = samples.table();
        RowGroups rows = RowsByThread.of(recording, table);
        int tag = tagOf(table);
        long period = samples.sampleNanos();
        Spans.Builder sampled = new Spans.Builder(rows.size(thread));
        for (int i = 0; i < rows.size(thread); i++) {
            int row = rows.row(thread, i);
            long start = table.start(row) - period / 2;
            sampled.add(start, start + period * Math.max(1, samples.weight().get(row)), tag, row);
        }
        return sampled.build();
    }

    /** Adds the stack to the tree of all calls, from its outermost own frame on. */
    private Added add(List<Frame> innermostFirst) {
        List<Method> own = owners.own(innermostFirst);
        Call call = root;
        for (Frame frame : Frame.withoutLambdaClasses(innermostFirst).reversed()) {
            Method method = CodeOwners.withoutOverload(frame.method());
            boolean isOwn = own.contains(method);
            if (isOwn || own.isEmpty() || !call.equals(root)) {
                Call caller = call;
                call = caller.callees.computeIfAbsent(method, _ -> new Call(method, caller, isOwn));
            }
        }
        call.endsStack = true;
        return new Added(
                call,
                !innermostFirst.isEmpty() && innermostFirst.getLast().method().equals(Method.TRUNCATED));
    }

    private Call[] shownPath(Call innermost) {
        if (innermost.shownPath == null) {
            List<Call> shown = new ArrayList<>();
            for (Call call = innermost; call.caller != null; call = call.caller) {
                if (call.tells(call.caller)) {
                    shown.add(call);
                }
            }
            innermost.shownPath = shown.reversed().stream().limit(MOST_LEVELS).toArray(Call[]::new);
            levels = Math.max(levels, innermost.shownPath.length);
        }
        return innermost.shownPath;
    }
}
