package contrail.importers.dump.javacore;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the TITLE and ENVINFO sections of a javacore. */
final class JavacoreHeader {
    private static final Pattern OFFSET = Pattern.compile("UTC(?:([+-])(\\d{1,2})(?::(\\d\\d))?)?(?: |$)");
    private static final Pattern PROCESS_ID = Pattern.compile("Process ID: (\\d{1,18})\\b");
    private static final String COMMAND = "-Dsun.java.command=";
    private static final long MINUTE_NANOS = 60_000_000_000L;
    private static final long LARGEST_OFFSET_NANOS = 18 * 60 * MINUTE_NANOS;

    private final DumpHeader header;
    private final List<String> arguments = new ArrayList<>();
    private long utcNanos = Column.ABSENT;
    private long localNanos = Column.ABSENT;
    private long offsetNanos = Column.ABSENT;

    JavacoreHeader(DumpHeader header) {
        this.header = header;
    }

    void line(String tag, String text) {
        switch (tag) {
            case "1TIDATETIMEUTC" -> utcNanos = DumpTimes.parse(afterLabel(text));
            case "1TIDATETIME" -> localNanos = DumpTimes.parse(afterLabel(text));
            case "1TITIMEZONE" -> zone(afterLabel(text));
            case "1CIJAVAVERSION" -> header.vm = text;
            case "1CIJ9VMTAG" -> header.vm = header.vm == null ? text : header.vm + ", " + text;
            case "1CISTARTTIME" -> header.startTime = afterLabel(text);
            case "1CIPROCESSID" -> processId(PROCESS_ID.matcher(text));
            case "2CIUSERARG" -> argument(text);
            default -> {
                // The other lines say nothing about threads or the run.
            }
        }
    }

    void finish() {
        if (!arguments.isEmpty()) {
            header.jvmArguments = String.join(" ", arguments);
        }
        boolean hasLocal = localNanos != Column.ABSENT;
        // A time in UTC that no zone could explain has been edited, and would misplace this dump among the others.
        if (utcNanos != Column.ABSENT && (!hasLocal || Math.abs(utcNanos - localNanos) <= LARGEST_OFFSET_NANOS)) {
            header.setTime(utcNanos, DumpHeader.Clock.ZONED);
        } else if (hasLocal && offsetNanos != Column.ABSENT) {
            header.setTime(localNanos - offsetNanos, DumpHeader.Clock.ZONED);
        } else {
            header.setTime(localNanos, DumpHeader.Clock.LOCAL);
        }
        long localStart = header.startTime == null ? Column.ABSENT : DumpTimes.parse(header.startTime);
        if (hasLocal && localStart != Column.ABSENT) {
            header.jvm.details.put(JvmDetails.Detail.START, header.timeNanos - (localNanos - localStart));
        }
    }

    private void zone(String text) {
        Matcher offset = OFFSET.matcher(text);
        if (!offset.lookingAt()) {
            return;
        }
        header.zone = text;
        long minutes = offset.group(2) == null ? 0 : 60 * Long.parseLong(offset.group(2));
        minutes += offset.group(3) == null ? 0 : Long.parseLong(offset.group(3));
        offsetNanos = ("-".equals(offset.group(1)) ? -minutes : minutes) * MINUTE_NANOS;
    }

    private void processId(Matcher id) {
        if (id.lookingAt()) {
            header.processId = Long.parseLong(id.group(1));
        }
    }

    private void argument(String text) {
        if (text.startsWith(COMMAND)) {
            header.mainArguments = text.substring(COMMAND.length());
        } else {
            arguments.add(text);
        }
    }

    private static String afterLabel(String text) {
        return text.substring(text.indexOf(':') + 1).strip();
    }
}
