package contrail.model.data;

import contrail.model.TimeRange;
import java.nio.file.Path;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Where a recording came from.
 *
 * @param name the file's name, as shown to the user
 * @param files the files or folders to open in order to get this recording again
 * @param vm the JVM and its version, with the profiler if one wrote the file; null if not recorded
 * @param jvmArguments null if not recorded; may hold secrets
 * @param mainArguments the main class and its arguments; null if not recorded; may hold secrets
 * @param undated set when the source holds times of day but no date
 * @param notes facts about the reading that are not losses, such as how many lines were other output
 * @param partial set while only the beginning of the source is read
 */
public record Origin(
        String name,
        Kind kind,
        List<Path> files,
        @Nullable String vm,
        @Nullable String jvmArguments,
        @Nullable String mainArguments,
        @Nullable Undated undated,
        List<String> notes,
        @Nullable Partial partial) {
    /** The note on a file that grew while it was read. */
    public static final String STILL_WRITTEN = "It is still being written, and is read up to its last flush.";

    /** The origin of a recording that is read to its end. */
    public Origin(
            String name,
            Kind kind,
            List<Path> files,
            @Nullable String vm,
            @Nullable String jvmArguments,
            @Nullable String mainArguments,
            @Nullable Undated undated,
            List<String> notes) {
        this(name, kind, files, vm, jvmArguments, mainArguments, undated, notes, null);
    }

    /**
     * Says that only the beginning of a file is read.
     *
     * @param share of the file's bytes, from 0 to 1
     * @param whole the time that all of the file covers
     */
    public record Partial(double share, TimeRange whole) {}

    public enum Kind {
        FLIGHT_RECORDING,
        TRACE_LOG,
        THREAD_DUMP,
        GC_LOG,
        /** The log of an application, a server or the kernel, or a crash log. */
        LOG,
        /** The output of top or vmstat, or class histograms. */
        READINGS,
        /** The descriptors of a JDK's modules, or of jars. */
        MODULES;

        /** Whether it follows threads. The other kinds tell of the JVM or the machine as a whole. */
        public boolean showsThreads() {
            return compareTo(THREAD_DUMP) <= 0;
        }
    }

    /**
     * The recording's times count from the midnight that starts its first day, as written in the file.
     *
     * @param zone the zone that the file says its times are in; UTC unless it says otherwise
     * @param modified when the file was last written, which is a hint at the date
     */
    public record Undated(ZoneOffset zone, Instant modified) {}

    public Origin withName(String newName) {
        return new Origin(newName, kind, files, vm, jvmArguments, mainArguments, undated, notes, partial);
    }

    /** Its first file's path, which goes on inside an archive. */
    public String place() {
        String inside = name.contains("!/") ? name.substring(name.indexOf("!/")) : "";
        return files.isEmpty()
                ? name
                : files.getFirst().toAbsolutePath().normalize().toString().replace('\\', '/') + inside;
    }

    public boolean isStillWritten() {
        return notes.contains(STILL_WRITTEN);
    }

    /** The name says so too, so that whatever is made of the recording does. */
    public Origin partly(Partial part) {
        return new Origin(name + " (partial)", kind, files, vm, jvmArguments, mainArguments, undated, notes, part);
    }

    /** Returns the origin of this recording once it is on the calendar. */
    public Origin dated(String newName, List<Path> newFiles, List<String> newNotes, long shiftNanos) {
        Partial moved = partial == null ? null : new Partial(partial.share, partial.whole.shifted(shiftNanos));
        return new Origin(newName, kind, newFiles, vm, jvmArguments, mainArguments, null, newNotes, moved);
    }

    /** Whether OpenJ9 or IBM's J9 wrote it, whose options differ from HotSpot's. A javacore names its VM "JRE". */
    public boolean isOpenJ9() {
        return kind == Kind.TRACE_LOG || (vm != null && (vm.contains("J9") || vm.startsWith("JRE ")));
    }
}
