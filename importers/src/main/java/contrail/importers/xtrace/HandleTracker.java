package contrail.importers.xtrace;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Handles;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Pairs opens and connects with closes by descriptor, across threads and components. */
final class HandleTracker {
    private static final String HEX = "\\p{XDigit}{1,16}";
    private static final String NUMBER = "-?\\d{1,18}";
    private static final Pattern OPEN = Pattern.compile("(?s)io_handleOpen(?<failed>_err)?\\(filename=(?<path>.*)"
            + ", access=0x(?<access>" + HEX + "), sharing=0x\\w+, creation=0x(?<creation>" + HEX + ")"
            + ", attributes=0x(?<attributes>" + HEX + "), (?:handle|error)=(?<number>" + NUMBER + ")");
    private static final Pattern VM_OPEN = Pattern.compile(
            "(?s)JVM_Open: File: (?<path>.*) opened successfully with handle (?<descriptor>" + NUMBER + ")");
    private static final Pattern CONNECT =
            Pattern.compile("(?s)\\w+onnect\\((?:\\w+ )?descriptor=(?<descriptor>" + NUMBER + "), connect_to\\("
                    + "(?:AF_INET6?: addr=(?<address>\\S+) port=(?<port>\\d+)(?: scope_id=\\d+)?|AF_UNIX: pname=(?<path>.*))"
                    + "\\), length");
    private static final Pattern CLOSE =
            Pattern.compile("\\w+[cC]lose(?:_err)?\\((?:\\w+ )?(?:handle|descriptor)=(?<descriptor>" + NUMBER + ")"
                    + "(?:, error=(?<error>" + NUMBER + "))?");

    private record Opened(
            Tracepoint.Seen seen,
            long descriptor,
            boolean socket,
            String target,
            @Nullable String mode) {}

    private final TraceHeader header;
    private final OpenFlags flags = new OpenFlags();
    private final Map<Long, Opened> open = new LinkedHashMap<>();
    private final TableBuilder handles;
    private final TableBuilder failures;
    private final TableBuilder unmatched;

    HandleTracker(Symbols symbols, TraceHeader header) {
        this.header = header;
        handles = new TableBuilder(Handles.TYPE, symbols);
        failures = new TableBuilder(Handles.FAILURE, symbols);
        unmatched = new TableBuilder(
                new EventType("close", "Close without an open", List.of(), List.of(Field.FILE, Field.LINE)), symbols);
    }

    void accept(Tracepoint point) {
        point.match(OPEN).ifPresent(match -> file(point, match));
        point.match(VM_OPEN)
                .ifPresent(
                        match -> open(new Opened(point.seen(), descriptor(match), false, match.group("path"), null)));
        point.match(CONNECT)
                .ifPresent(match -> open(new Opened(point.seen(), descriptor(match), true, peer(match), null)));
        point.match(CLOSE).ifPresent(match -> close(point, match));
    }

    void finish(long logEndNanos, Facts.Builder facts) {
        open.values().forEach(opened -> add(opened, logEndNanos, Handles.STILL_OPEN));
        facts.add(new Handles(handles.build(), failures.build(), unmatched.build()));
    }

    private void file(Tracepoint point, MatchResult match) {
        long access = Long.parseUnsignedLong(match.group("access"), 16);
        long creation = Long.parseUnsignedLong(match.group("creation"), 16);
        long number = Long.parseLong(match.group("number"));
        flags.observe(header.serviceLevel(), access);
        String mode = flags.mode(access, creation, Long.parseUnsignedLong(match.group("attributes"), 16));
        if (match.group("failed") == null) {
            open(new Opened(point.seen(), number, false, match.group("path"), mode));
        } else {
            point.seen()
                    .addTo(failures, point.nanos())
                    .set(Handles.TARGET, match.group("path"))
                    .set(Handles.MODE, mode)
                    .set(Handles.ERROR, number)
                    .set(Handles.REASON, OpenFlags.reason(number, creation != 0));
        }
    }

    private void open(Opened opened) {
        Opened before = open.put(opened.descriptor, opened);
        if (before != null) {
            add(before, opened.seen.nanos(), Handles.REUSED);
        }
    }

    private TableBuilder add(Opened opened, long endNanos, String outcome) {
        return opened.seen
                .addTo(handles, endNanos)
                .set(Handles.DESCRIPTOR, opened.descriptor)
                .set(Handles.KIND, opened.socket ? "socket" : "file")
                .set(Handles.TARGET, opened.target)
                .set(Handles.MODE, opened.mode)
                .set(Handles.OUTCOME, outcome);
    }

    private void close(Tracepoint point, MatchResult match) {
        Opened opened = open.remove(descriptor(match));
        if (opened == null) {
            point.seen().addTo(unmatched, point.nanos());
            return;
        }
        long error = match.group("error") == null ? Column.ABSENT : Long.parseLong(match.group("error"));
        add(opened, point.nanos(), Handles.CLOSED)
                .set(Handles.CLOSED_BY, point.thread())
                .set(Handles.ERROR, error);
    }

    private static long descriptor(MatchResult match) {
        return Long.parseLong(match.group("descriptor"));
    }

    private static String peer(MatchResult connect) {
        if (connect.group("path") != null) {
            return connect.group("path");
        }
        String address = connect.group("address").replaceFirst("(?i)^::ffff:(?=\\d+\\.)", "");
        String host = address.contains(":") ? "[" + address + "]" : address;
        return host + ":" + connect.group("port");
    }
}
