package contrail.views.tools.details;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.threads.stalls.Blocking;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.HolderActivity;
import contrail.model.threads.stalls.Monitor;
import contrail.model.threads.stalls.Ownership;
import contrail.model.threads.stalls.RootCause;
import contrail.model.threads.stalls.WaitsFor;
import contrail.model.threads.wording.ActionWording;
import contrail.model.threads.wording.LockWording;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The details of waits, holders and deadlocks. They are added to the given parts. */
final class LockExplanation {
    private static final int MOST_PARTS = 4;

    private final Scope scope;
    private final Recording recording;
    private final DisplayOptions display;
    private final List<Part> parts;

    LockExplanation(Scope scope, DisplayOptions display, List<Part> parts) {
        this.scope = scope;
        this.recording = scope.recording();
        this.display = display;
        this.parts = parts;
    }

    void holders(EventRef wait) {
        List<WaitsFor> edges = WaitsFor.of(recording, wait);
        Map<Integer, Blocking.Hold> byThread = new LinkedHashMap<>();
        long unknown = wait.duration();
        for (WaitsFor edge : edges) {
            long nanos = Math.round(edge.range().lengthNanos() * edge.confidence());
            byThread.merge(
                    edge.holder(),
                    new Blocking.Hold(null, edge.holder(), nanos, edge.isInferred() ? nanos : 0),
                    LockExplanation::sum);
            unknown -= nanos;
        }
        if (unknown > 0) {
            byThread.put(0, new Blocking.Hold(null, 0, unknown, 0));
        }
        parts.add(new Part.Heading("Held by"));
        holds(byThread.values(), MOST_PARTS);
        WaitsFor.main(recording, wait)
                .ifPresent(turn -> doing(
                        "Meanwhile " + recording.maskedThreadName(turn.holder()) + " was",
                        HolderActivity.of(recording, turn.holder(), List.of(turn.range()))));
    }

    void cause(RootCause cause) {
        parts.add(new Part.Title(cause.thread() == 0 ? "Unknown holder" : recording.threadName(cause.thread())));
        parts.add(new Part.Sentence(LockWording.sentence(cause, recording) + "."));
        List<HolderActivity> doing = cause.doing();
        doing("While holding, it was", doing);
        doing.stream()
                .findFirst()
                .ifPresent(main -> stack(
                        "Stack while " + ActionWording.of(main.action()),
                        main.example().stack()));
        parts.add(Part.Lines.of(
                "Threads held up",
                cause.victims().stream()
                        .mapToObj(recording::threadName)
                        .sorted(Comparator.comparing(Names::sortKey))
                        .toList()));
    }

    void monitor(Monitor monitor) {
        parts.add(new Part.Title(monitor.label()));
        parts.add(new Part.Pair("Class", requireNonNullElse(monitor.className(), "not recorded")));
        parts.add(new Part.Pair(
                "Address",
                monitor.address() == Column.ABSENT
                        ? "not recorded"
                        : "0x" + Long.toHexString(monitor.address()) + " (may be reused)"));
        parts.add(new Part.Heading("Waiting time by holder"));
        holds(
                Blocking.of(scope).holds().stream()
                        .filter(hold -> monitor.equals(hold.monitor()))
                        .toList(),
                Explanation.MOST_LISTED);
        EventTable table = Ownership.of(recording).table();
        Ownership.of(recording)
                .rows(monitor.id())
                .reduce((a, b) -> scope.clippedNanos(table, b) > scope.clippedNanos(table, a) ? b : a)
                .ifPresent(row -> stack("Stack of the longest wait", new EventRef(table, row).stack()));
    }

    void deadlock(Deadlock deadlock) {
        parts.add(new Part.Title("Deadlock"));
        parts.add(new Part.Sentence(LockWording.sentence(deadlock, recording) + ". First seen at "
                + display.time(deadlock.seenNanos()) + "."));
        deadlock.members()
                .forEach(member -> stack(
                        recording.maskedThreadName(member.thread()) + " waits for "
                                + LockWording.lock(member, recording) + ", held by "
                                + recording.threadName(member.owner()),
                        member.stack()));
    }

    /** The lines add up: the largest holders, the others, and the time without a known one. */
    private void holds(Collection<Blocking.Hold> holds, int mostNamed) {
        List<Blocking.Hold> known = holds.stream()
                .filter(hold -> hold.thread() != 0)
                .sorted(Comparator.comparingLong(Blocking.Hold::nanos).reversed())
                .toList();
        parts.addAll(Shares.of(known, mostNamed, "thread", Blocking.Hold::nanos, this::holder));
        holds.stream()
                .filter(hold -> hold.thread() == 0)
                .forEach(hold -> parts.add(new Part.Pair(Units.duration(hold.nanos()), "not recorded")));
    }

    private Part holder(Blocking.Hold hold) {
        String name = recording.maskedThreadName(hold.thread());
        if (hold.inferredNanos() > 0) {
            name += hold.inferredNanos() == hold.nanos() ? " (inferred)" : " (partly inferred)";
        }
        return new Part.Pair(Units.duration(hold.nanos()), name, new Focus.OneThread(hold.thread()));
    }

    private static Blocking.Hold sum(Blocking.Hold first, Blocking.Hold second) {
        return new Blocking.Hold(
                first.monitor(),
                first.thread(),
                first.nanos() + second.nanos(),
                first.inferredNanos() + second.inferredNanos());
    }

    private void doing(String heading, List<HolderActivity> doing) {
        parts.add(new Part.Heading(heading));
        parts.addAll(Shares.of(
                doing,
                MOST_PARTS,
                "action",
                HolderActivity::nanos,
                part -> new Part.Pair(
                        Units.duration(part.nanos()),
                        ActionWording.of(part.action()),
                        new Focus.Event(part.example()))));
        if (doing.isEmpty()) {
            parts.add(new Part.Sentence("Not recorded."));
        }
    }

    private void stack(String heading, List<Frame> stack) {
        parts.add(Part.Stack.of(heading, stack));
    }
}
