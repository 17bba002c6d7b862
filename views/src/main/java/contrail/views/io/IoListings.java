package contrail.views.io;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.facts.Handles;
import contrail.model.io.InputOutput;
import contrail.model.table.Column;
import contrail.model.table.EventRef;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;

/** The tables of files and sockets. */
public final class IoListings {
    private IoListings() {}

    public static Listing<EventRef> handles(Recording recording, InputOutput io) {
        return Listing.of("handles", "Handles", io.handles())
                .with("descriptor", "Descriptor", Cell.ID, row -> row.number(Handles.DESCRIPTOR))
                .with("kind", "Kind", Cell.TEXT, row -> row.text(Handles.KIND))
                .with("target", "Path or peer", Cell.TEXT, row -> row.text(Handles.TARGET))
                .with("mode", "", Cell.TEXT, row -> row.text(Handles.MODE))
                .with(
                        "",
                        "Mode",
                        Cell.TEXT,
                        row -> requireNonNullElse(
                                row.text(Handles.MODE),
                                "socket".equals(row.text(Handles.KIND)) ? "connect" : "unknown"))
                .with("thread", "Thread", Cell.TEXT, row -> recording.threadName(row.thread()))
                .with("openTime", "Opened", Cell.TIME, EventRef::start)
                .with(
                        "closeTime",
                        "Closed",
                        Cell.TIME,
                        row -> InputOutput.isClosed(row) ? row.range().endNanos() : Column.ABSENT)
                .with("outcome", "Outcome", Cell.TEXT, row -> row.text(Handles.OUTCOME));
    }

    public static Listing<EventRef> failedOpens(InputOutput io) {
        return Listing.of("failedOpens", "Failed opens", io.failedOpens())
                .with("target", "Path", Cell.TEXT, row -> row.text(Handles.TARGET))
                .with("error", "Error", Cell.ID, row -> row.number(Handles.ERROR))
                .with("reason", "Reason", Cell.TEXT, row -> row.text(Handles.REASON))
                .with("mode", "Mode", Cell.TEXT, row -> row.text(Handles.MODE))
                .with("time", "Time", Cell.TIME, EventRef::start);
    }

    public static Listing<InputOutput.Transfers> transfers(InputOutput io) {
        return Listing.of("transfers", "Reads and writes", io.transfers())
                .with("target", "Path or peer", Cell.TEXT, InputOutput.Transfers::target)
                .with("kind", "Kind", Cell.TEXT, row -> row.socket() ? "socket" : "file")
                .with("reads", "Reads", Cell.COUNT, InputOutput.Transfers::reads)
                .with("bytesRead", "Read", Cell.BYTES, InputOutput.Transfers::bytesRead)
                .with("writes", "Writes", Cell.COUNT, InputOutput.Transfers::writes)
                .with("bytesWritten", "Written", Cell.BYTES, InputOutput.Transfers::bytesWritten)
                .with("totalNanos", "Total", Cell.DURATION, row -> row.time().totalNanos())
                .with("maxNanos", "Max", Cell.DURATION, row -> row.time().maxNanos());
    }
}
