package contrail.importers.dump.text;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.model.data.table.Column;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the lines that tools write before the first thread: the process id, the time and the VM. */
final class Preamble {
    /** What a line means for the dump that is being read. */
    enum Sign {
        NONE,
        /** The line is a time, which may be that of a new dump. */
        TIME,
        /** The line is the title of a new dump. */
        TITLE
    }

    /** What was said longer ago than this, in lines, was not about the dump. */
    private static final int REACH = 30;

    /** This spares the patterns most lines of a log. */
    private static final int LONGEST_TIME_OR_ID = 60;

    private static final String HOTSPOT_TITLE = "Full thread dump";
    private static final Pattern OPENJ9_TITLE = Pattern.compile("JRE \\d\\S* .*\\d-Bit\\b.*");
    private static final Pattern PROCESS_ID =
            Pattern.compile("(\\d{1,10}):?|Virtual machine: (\\d{1,10}) JVM information:");
    private static final Pattern VERSION = Pattern.compile("\\d{2,3}(?:\\.\\d+){0,5}[-+]\\S+");

    private DumpHeader header = new DumpHeader();
    private int linesSinceLast;
    private long processId;
    private int linesSinceProcessId;

    Sign line(String line) {
        linesSinceProcessId++;
        if (++linesSinceLast == REACH) {
            header = new DumpHeader();
        }
        Sign sign = read(line);
        if (sign != Sign.NONE) {
            linesSinceLast = 0;
            // A number on a line of its own is a process id only right before a time or a title.
            if (linesSinceProcessId == 1 && processId != 0) {
                header.processId = processId;
            }
        }
        return sign;
    }

    /** Returns what has been said since the last call. */
    DumpHeader take() {
        DumpHeader taken = header;
        header = new DumpHeader();
        return taken;
    }

    private Sign read(String line) {
        if (line.startsWith(HOTSPOT_TITLE)) {
            String vm = line.substring(HOTSPOT_TITLE.length())
                    .replaceFirst(":$", "")
                    .strip();
            header.vm = vm.isEmpty() ? null : vm;
            return Sign.TITLE;
        } else if (line.startsWith("JRE ") && OPENJ9_TITLE.matcher(line).matches()) {
            header.vm = "OpenJ9, " + line;
            return Sign.TITLE;
        } else if (header.clock == DumpHeader.Clock.ZONED
                && VERSION.matcher(line).matches()) {
            header.vm = "Java " + line;
            return Sign.TITLE;
        }
        if (line.length() > LONGEST_TIME_OR_ID) {
            return Sign.NONE;
        }
        Matcher id = PROCESS_ID.matcher(line);
        if (id.matches()) {
            processId = Long.parseLong(id.group(1) != null ? id.group(1) : id.group(2));
            linesSinceProcessId = 0;
            return Sign.NONE;
        }
        return time(line);
    }

    private Sign time(String line) {
        long own = DumpTimes.parse(line);
        long served = DumpTimes.httpDate(line);
        boolean hasZone = own != Column.ABSENT && DumpTimes.hasZone(line);
        header.setTime(own, hasZone ? DumpHeader.Clock.ZONED : DumpHeader.Clock.LOCAL);
        header.setTime(served, DumpHeader.Clock.OUTSIDE);
        return own == Column.ABSENT && served == Column.ABSENT ? Sign.NONE : Sign.TIME;
    }
}
