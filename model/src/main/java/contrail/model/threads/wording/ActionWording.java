package contrail.model.threads.wording;

import static java.util.Objects.requireNonNullElse;

import contrail.model.ThreadState;
import contrail.model.data.facts.Pauses;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Method;
import contrail.model.data.text.Names;
import contrail.model.threads.stalls.Action;
import org.jspecify.annotations.Nullable;

/** Says what a thread does, in words that fit after "while". */
public final class ActionWording {
    private ActionWording() {}

    /** As in "sleeping" or "running Report.render". */
    public static String of(Action action) {
        return switch (action) {
            case Action.Waiting waiting -> of(waiting.kind(), waiting.subject());
            case Action.Stopped(Pauses.Kind kind) ->
                kind == Pauses.Kind.GC ? "stopped by a GC pause" : "stopped by a safepoint";
            case Action.InCall(Method method) -> "in " + method.sourceName();
            case Action.Running(Method method) -> "running " + (method == null ? "unknown code" : method.shortName());
        };
    }

    /** Says what one of the waits is, as in "blocked on Ledger". */
    public static String of(Waits waits, int row) {
        return of(waits.kind(), waits.table().symbols().text(waits.subject().getInt(row)));
    }

    public static String of(Waits.Kind kind, @Nullable String subject) {
        if (kind == Waits.Kind.ALLOCATION || kind == Waits.Kind.NATIVE || kind == Waits.Kind.PROCESS) {
            return verb(kind);
        }
        if (kind.state() == ThreadState.IO) {
            return verb(kind) + " " + requireNonNullElse(subject, kind.isOnSocket() ? "a socket" : "a file");
        }
        return subject == null ? kind.state().phrase() : verb(kind) + " " + Names.shortest(subject);
    }

    private static String verb(Waits.Kind kind) {
        return switch (kind) {
            case MONITOR_ENTER -> "blocked on";
            case MONITOR_WAIT -> "waiting on";
            case PARK -> "parked on";
            case SLEEP -> "sleeping";
            case ALLOCATION -> "waiting for free heap";
            case FILE_READ -> "reading";
            case FILE_WRITE -> "writing";
            case FILE_FORCE -> "flushing";
            case SOCKET_READ -> "reading from";
            case SOCKET_WRITE -> "writing to";
            case SOCKET_POLL -> "waiting on";
            case CONNECT -> "connecting";
            case PROCESS -> "reading from a child process";
            case NATIVE -> "in a native call";
        };
    }
}
