package contrail.views.tools.details;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Names;
import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.Units;
import contrail.model.blocking.Blocking;
import contrail.model.blocking.Deadlock;
import contrail.model.blocking.HolderActivity;
import contrail.model.blocking.Monitor;
import contrail.model.blocking.Ownership;
import contrail.model.blocking.RootCause;
import contrail.model.table.Column;
import contrail.model.table.EventRef;
import contrail.model.table.EventTable;
import contrail.model.table.Frame;
import contrail.model.wording.ActionWording;
import contrail.model.wording.LockWording;
import contrail.views.draw.DisplayOptions;
import contrail.views.focus.Focus;
import java.util.Comparator;
import java.util.List;

/** The details of waits, holders and deadlocks. They are added to the given parts. */
final class LockExplanation {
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
        Ownership ownership = Ownership.of(recording);
        parts.add(new Part.Heading("Held by"));
        ownership.turns(wait.row()).stream()
                .sorted(Comparator.comparingLong(turn -> -turn.range().lengthNanos()))
                .limit(4)
                .forEach(turn -> parts.add(new Part.Pair(
                        Units.duration(turn.range().lengthNanos()),
                        holderName(turn),
                        turn.thread() == 0 ? null : new Focus.OneThread(turn.thread()))));
        ownership
                .mainTurn(wait.row())
                .ifPresent(turn -> doing(
                        "Meanwhile " + recording.maskedThreadName(turn.thread()) + " was",
                        HolderActivity.of(recording, turn.thread(), List.of(turn.range()))));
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
        Blocking.of(scope).holds().stream()
                .filter(hold -> hold.monitor().equals(monitor))
                .limit(Explanation.MOST_LISTED)
                .forEach(hold -> parts.add(new Part.Pair(
                        Units.duration(hold.nanos()),
                        recording.threadName(hold.thread()),
                        hold.thread() == 0 ? null : new Focus.OneThread(hold.thread()))));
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

    private String holderName(Ownership.Turn turn) {
        if (turn.thread() == 0) {
            return "not recorded";
        }
        return recording.maskedThreadName(turn.thread()) + (turn.inferred() ? " (inferred)" : "");
    }

    private void doing(String heading, List<HolderActivity> doing) {
        parts.add(new Part.Heading(heading));
        doing.stream()
                .limit(4)
                .forEach(part -> parts.add(new Part.Pair(
                        Units.duration(part.nanos()),
                        ActionWording.of(part.action()),
                        new Focus.Event(part.example()))));
        if (doing.isEmpty()) {
            parts.add(new Part.Sentence("Not recorded."));
        }
    }

    private void stack(String heading, List<Frame> stack) {
        parts.add(Part.Lines.ofStack(heading, stack));
    }
}
