package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.TextLines;
import contrail.importers.xtrace.TraceImporter;
import java.io.IOException;

/** Says what a file that cannot be opened is instead. */
final class Refusals {
    private static final int LINES_TO_LOOK_AT = 5_000;
    /** "JAVA", as in "JAVA PROFILE 1.0.2". */
    private static final String HEAP_DUMP_MAGIC = "4a415641";

    private Refusals() {}

    static String reason(Input input) throws IOException {
        String magic = input.magic();
        if (magic.isEmpty()) {
            return "The file is empty.";

        } else if (magic.equals(Input.JFR_MAGIC)) {
            return "This begins like a flight recording, but its header is cut short, damaged or of an unknown version.";
        } else if (magic.equals(HEAP_DUMP_MAGIC)) {
            return "This looks like a heap dump, not a flight recording or an OpenJ9 trace log.";
        }
        try (TextLines lines = new TextLines(input.content())) {
            while (lines.number() < LINES_TO_LOOK_AT && lines.advance()) {
                String line = lines.text();
                if (line.matches("\\s*(0SECTION|3STHSTTYPE|3XEHSTTYPE|1TISIGINFO) .*")) {
                    return "This is part of a javacore, not an -Xtrace log, and it has no thread section to show.";
                } else if (TraceImporter.resemblesTracepoint(line)) {
                    return "This trace has no times of day. Run traceformat again without -format_time=no.";
                } else if (line.contains("Trace Formatted Data") || line.contains("Trace file header")) {
                    return "This has the header of an OpenJ9 trace, but no tracepoint with a time of day. Run traceformat without -summary and -format_time=no.";
                }
            }
        }
        return "This is not a flight recording, an OpenJ9 trace log or a thread dump.";
    }
}
