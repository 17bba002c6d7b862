package contrail.importers.dump.javacore;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.ListedThread;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads why a javacore was written, and on which thread. */
final class JavacoreCause {
    private static final Pattern OUT_OF_MEMORY = Pattern.compile("Detail \"java/lang/OutOfMemoryError\"(?: \"(.*)\")?");
    private static final Pattern CRASH = Pattern.compile("Dump Event \"(gpf|abort|traceassert)\"");

    private JvmFailure.@Nullable Kind kind;
    private String detail = "";
    private boolean awaitsCurrentThread;
    private @Nullable ListedThread current;

    void line(String tag, String text) {
        if (tag.equals("1TISIGINFO")) {
            Matcher error = OUT_OF_MEMORY.matcher(text);
            if (error.find()) {
                kind = JvmFailure.Kind.OUT_OF_MEMORY;
                detail = requireNonNullElse(error.group(1), "");
            } else if (CRASH.matcher(text).find()) {
                kind = JvmFailure.Kind.CRASH;
            }
        } else if (tag.equals("1XHEXCPMODULE") && text.startsWith("Module:")) {
            detail = text.substring("Module:".length()).strip();
        } else if (tag.startsWith("1XM")) {
            awaitsCurrentThread = tag.equals("1XMCURTHDINFO");
        }
    }

    void listed(ListedThread thread) {
        current = awaitsCurrentThread ? thread : current;
        awaitsCurrentThread = false;
    }

    /** Null for a javacore that somebody asked for. Its time is set when the dump is placed. */
    @Nullable
    JvmFailure finish(DumpHeader header) {
        if (kind == null) {
            return null;
        }
        return new JvmFailure(
                0,
                kind,
                detail,
                current == null ? "" : current.name,
                current == null ? List.of() : List.copyOf(current.stack),
                header.memoryBytes.getOrDefault(MemoryReadings.Kind.HEAP_USED, Column.ABSENT),
                header.memoryBytes.getOrDefault(MemoryReadings.Kind.HEAP_COMMITTED, Column.ABSENT));
    }
}
