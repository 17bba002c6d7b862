package contrail.views.tools.details;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.EventTable;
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
import contrail.views.focus.Focus;
import contrail.views.kit.Document;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** The details of waits, holders and deadlocks. They are added to the document. */
record LockExplanation(Scope scope, Recording recording, TextOptions options, Document out) {
    private static final int MOST_PARTS = 4;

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
        out.heading("Held by");
        holds(byThread.values(), MOST_PARTS);
        WaitsFor.main(recording, wait)
                .ifPresent(turn -> doing(
                        "Meanwhile " + recording.maskedThreadName(turn.holder()) + " was",
                        HolderActivity.of(recording, turn.holder(), List.of(turn.range()))));
    }

    void cause(RootCause cause) {
        out.title(cause.thread() == 0 ? "Unknown holder" : recording.threadName(cause.thread()));
        out.sentence(LockWording.sentence(cause, recording) + ".");
        List<HolderActivity> doing = cause.doing();
        doing("While holding, it was", doing);
        doing.stream()
                .findFirst()
                .ifPresent(main -> out.stack(
                        "Stack while " + ActionWording.of(main.action()),
                        main.example().stack()));
        out.lines(
                "Threads held up",
                cause.victims().stream()
                        .mapToObj(recording::threadName)
                        .sorted(Comparator.comparing(Names::sortKey))
                        .toList());
    }

    void monitor(Monitor monitor) {
        out.title(monitor.label());
        out.pair("Class", requireNonNullElse(monitor.className(), "not recorded"));
        out.pair(
                "Address",
                monitor.address() == Column.ABSENT
                        ? "not recorded"
                        : "0x" + Long.toHexString(monitor.address()) + " (may be reused)");
        out.heading("Waiting time by holder");
        holds(
                Blocking.of(scope).holds().stream()
                        .filter(hold -> monitor.equals(hold.monitor()))
                        .toList(),
                Explanation.MOST_LISTED);
        EventTable table = Ownership.of(recording).table();
        Ownership.of(recording)
                .rows(monitor.id())
                .reduce((a, b) -> scope.clippedNanos(table, b) > scope.clippedNanos(table, a) ? b : a)
                .ifPresent(row -> out.stack("Stack of the longest wait", new EventRef(table, row).stack()));
    }

    void deadlock(Deadlock deadlock) {
        out.title("Deadlock");
        out.sentence(LockWording.sentence(deadlock, recording) + ". First seen at " + options.time(deadlock.seenNanos())
                + ".");
        deadlock.members()
                .forEach(member -> out.stack(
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
        out.shares(known, mostNamed, "thread", Blocking.Hold::nanos, this::holder);
        holds.stream()
                .filter(hold -> hold.thread() == 0)
                .forEach(hold -> out.pair(Units.duration(hold.nanos()), "not recorded"));
    }

    private void holder(Blocking.Hold hold) {
        String name = recording.maskedThreadName(hold.thread());
        if (hold.inferredNanos() > 0) {
            name += hold.inferredNanos() == hold.nanos() ? " (inferred)" : " (partly inferred)";
        }
        out.pair(Units.duration(hold.nanos()), name, new Focus.OneThread(hold.thread()));
    }

    private static Blocking.Hold sum(Blocking.Hold first, Blocking.Hold second) {
        return new Blocking.Hold(
                first.monitor(),
                first.thread(),
                first.nanos() + second.nanos(),
                first.inferredNanos() + second.inferredNanos());
    }

    private void doing(String heading, List<HolderActivity> doing) {
        out.heading(heading);
        out.shares(
                doing,
                MOST_PARTS,
                "action",
                HolderActivity::nanos,
                part -> out.pair(
                        Units.duration(part.nanos()),
                        ActionWording.of(part.action()),
                        new Focus.Event(part.example())));
        if (doing.isEmpty()) {
            out.sentence("Not recorded.");
        }
    }
}
