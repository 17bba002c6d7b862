package contrail.model.topics.io;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.Key;
import contrail.model.data.facts.Handles;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventRef;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import contrail.model.threads.wording.ThrottleWording;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables of files and sockets. */
public final class IoListings {
    private IoListings() {}

    public static Listing<EventRef> handles(Recording recording, InputOutput io) {
        return Listing.of("handles", "Handles", io.handles(), row -> Key.event(recording, row))
                .with("descriptor", "Descriptor", ValueType.ID, row -> row.number(Handles.DESCRIPTOR))
                .with("kind", "Kind", ValueType.TEXT, row -> row.text(Handles.KIND))
                .with("target", "Path or peer", ValueType.TEXT, row -> row.text(Handles.TARGET))
                .withData("mode", ValueType.TEXT, row -> row.text(Handles.MODE))
                .withDisplay("Mode", ValueType.TEXT, IoListings::mode)
                .with("thread", "Thread", ValueType.TEXT, row -> recording.threadName(row.thread()))
                .with("openTime", "Opened", ValueType.TIME, EventRef::start)
                .with(
                        "closeTime",
                        "Closed",
                        ValueType.TIME,
                        row -> InputOutput.isClosed(row) ? row.range().endNanos() : Column.ABSENT)
                .with("outcome", "Outcome", ValueType.TEXT, row -> row.text(Handles.OUTCOME));
    }

    public static Listing<EventRef> failedOpens(Recording recording, InputOutput io) {
        return Listing.of("failedOpens", "Failed opens", io.failedOpens(), row -> Key.event(recording, row))
                .with("target", "Path", ValueType.TEXT, row -> row.text(Handles.TARGET))
                .with("error", "Error", ValueType.ID, row -> row.number(Handles.ERROR))
                .with("reason", "Reason", ValueType.TEXT, row -> row.text(Handles.REASON))
                .with("mode", "Mode", ValueType.TEXT, row -> row.text(Handles.MODE))
                .with("time", "Time", ValueType.TIME, EventRef::start);
    }

    public static Listing<InputOutput.Transfers> transfers(InputOutput io) {
        boolean anySample = io.transfers().stream().anyMatch(InputOutput.Transfers::lowerBound);
        Listing<InputOutput.Transfers> listing = Listing.of(
                        "transfers",
                        "Reads and writes",
                        io.transfers(),
                        row -> Key.named(
                                kind(row.endpoint()),
                                row.endpoint().site() instanceof Method site
                                        ? site.qualifiedName()
                                        : row.endpoint().name()))
                .comparedBy("totalNanos", "Time in reads and writes", Topic.IO_TRANSFERS)
                .withData("target", ValueType.TEXT, row -> row.endpoint().name())
                .withDisplay(
                        "Path or peer", ValueType.TEXT, row -> row.endpoint().label())
                .with("kind", "Kind", ValueType.TEXT, row -> kind(row.endpoint()))
                .with("reads", "Reads", ValueType.COUNT, InputOutput.Transfers::reads)
                .with("bytesRead", "Read", ValueType.BYTES, row -> row.isInferred() ? Column.ABSENT : row.bytesRead())
                .with("writes", "Writes", ValueType.COUNT, InputOutput.Transfers::writes)
                .with(
                        "bytesWritten",
                        "Written",
                        ValueType.BYTES,
                        row -> row.isInferred() ? Column.ABSENT : row.bytesWritten())
                .with(
                        "totalNanos",
                        "Total",
                        ValueType.DURATION,
                        row -> row.time().totalNanos())
                .with("maxNanos", "Max", ValueType.DURATION, row -> row.time().maxNanos())
                .withData("lowerBound", ValueType.TEXT, row -> row.lowerBound() || row.isInferred())
                .withData("inferred", ValueType.TEXT, InputOutput.Transfers::isInferred)
                .withData(
                        "site",
                        ValueType.TEXT,
                        row -> row.endpoint().site() instanceof Method site ? site.qualifiedName() : null);
        if (io.transfers().stream().anyMatch(InputOutput.Transfers::isInferred)) {
            return listing.withDisplay("Figures", ValueType.TEXT, _ -> "inferred; short calls are not counted");
        } else if (!anySample) {
            return listing;
        }
        return listing.withDisplay("Figures", ValueType.TEXT, row -> row.lowerBound() ? "lower bounds: throttled" : "");
    }

    public static Result result(Query query) {
        Recording recording = query.scope().recording();
        InputOutput io = InputOutput.of(query.scope());
        boolean traced = !query.workspace().logs().isEmpty();
        List<String> notes = new ArrayList<>(query.missing(traced ? Topic.HANDLES : Topic.IO_TRANSFERS));
        notes.addAll(recording.facts().coverage(Topic.IO_TRANSFERS).caveats());
        notes.addAll(ThrottleWording.ofWaits(recording.facts()));
        String counts = Units.count(io.handles().size(), "handle") + ", and "
                + Units.count(io.unmatchedCloses(), "close") + " without a traced open.";
        return new Result(
                query.source(),
                notes.isEmpty() && traced ? List.of(counts) : notes,
                Map.of("unmatchedCloses", (long) io.unmatchedCloses(), "notes", notes),
                List.of(handles(recording, io), failedOpens(recording, io), transfers(io)),
                traced ? "handles" : "transfers");
    }

    private static String kind(Endpoint endpoint) {
        return endpoint.kind().toString();
    }

    private static String mode(EventRef handle) {
        return requireNonNullElse(handle.text(Handles.MODE), InputOutput.isSocket(handle) ? "connect" : "unknown");
    }
}
