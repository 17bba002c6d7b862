package contrail.importers.log;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.files.Input;
import contrail.importers.meaning.FrameText;
import contrail.importers.meaning.LogRecording;
import contrail.importers.meaning.Stamp;
import contrail.model.data.EpochNanos;
import contrail.model.data.facts.FileTime;
import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.JvmStart;
import contrail.model.data.table.Column;
import contrail.model.data.table.Frame;
import contrail.model.data.text.Names;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** HotSpot's hs_err file, the summary of it that goes to the console, and the kernel's line for a Java process that it killed. */
final class CrashLog {
    private static final Pattern TITLE = Pattern.compile(
            "# (A fatal error has been detected by the Java|There is insufficient memory for the Java)");
    private static final Pattern SIGNAL =
            Pattern.compile("#  (SIG[A-Z]+|EXCEPTION_\\w+|Internal Error|Out of Memory Error).*?pid=(\\d{1,9})");
    private static final Pattern REASON = Pattern.compile(
            "# +(?:fatal error: |(?=Native memory allocation|Cannot create|assert|guarantee))(.{1,160})");
    private static final Pattern THREAD = Pattern.compile("Current thread \\(\\S+\\): +(\\w+)(?: \"(.*)\")?");
    private static final Pattern JAVA_FRAME =
            Pattern.compile("[jJ] +(?:\\d+%? +)?(?:(?:[cC][12]|jvmci) +)?([\\w$./<>]+)\\(");
    private static final Pattern HEAP = Pattern.compile(
            " (?:garbage-first heap|PSYoungGen|ParOldGen|PSOldGen|def new generation|DefNew|tenured generation|Tenured|par new generation|concurrent mark-sweep generation) +total (?:reserved \\d+K, committed )?(\\d{1,12})K, used (\\d{1,12})K");
    private static final Pattern FREE = Pattern.compile("Memory: .*physical \\d+[kM] ?\\((\\d{1,12})([kM]) free\\)");
    private static final Pattern RESIDENT = Pattern.compile("Resident Set Size: (\\d{1,12})K");
    private static final Pattern ELAPSED = Pattern.compile("elapsed time: (\\d{1,9}(?:[.,]\\d+)?) seconds");
    private static final Pattern KILLED = Pattern.compile(
            "Killed process (\\d{1,9})(?:, UID \\d+,)? \\((?:java|jsvc)\\w*\\)(?:.*anon-rss:(\\d{1,12})kB)?");

    private final Input input;
    private final LogRecording recording;
    private final List<Frame> stack = new ArrayList<>();
    private JvmFailure.@Nullable Kind kind;
    private String detail = "";
    private String thread = "";
    private String section = "";
    private String lastLine = "";
    private long timeNanos;
    private long elapsedNanos = Column.ABSENT;
    private long heapUsedBytes;
    private long heapBytes;
    private long residentBytes = Column.ABSENT;
    private long freeBytes = Column.ABSENT;
    private boolean isWholeFile;
    private boolean hasKill;
    private boolean hasOwnTime;

    CrashLog(Input input, LogRecording recording) {
        this.input = input;
        this.recording = recording;
    }

    /** Says whether the line is a crash log's. In a console, only the summary is, whose lines begin with "#". */
    boolean line(String line, long lineNanos) {
        if (line.contains("Killed process")) {
            killed(KILLED.matcher(line), line, Stamp.in(line, input.modified()));
        }
        Matcher title = TITLE.matcher(line);
        if (kind == null && line.contains("# ") && title.find()) {
            kind = title.group(1).startsWith("A") ? JvmFailure.Kind.CRASH : JvmFailure.Kind.NATIVE_MEMORY;
            timeNanos = lineNanos;
        }
        isWholeFile |= kind != null && line.startsWith("---------------  ");
        if (kind == null || !(isWholeFile || line.startsWith("#"))) {
            return false;
        }
        if (line.startsWith("#")) {
            summary(line);
        } else {
            body(line);
        }
        lastLine = line;
        return true;
    }

    private void summary(String line) {
        Matcher match = SIGNAL.matcher(line);
        if (match.lookingAt()) {
            detail = kind == JvmFailure.Kind.CRASH ? match.group(1) : detail;
            recording.details.put(JvmDetails.Detail.PROCESS_ID, Long.parseLong(match.group(2)));
        } else if (match.usePattern(REASON).lookingAt()) {
            boolean isOfHeap = match.group(1).startsWith("OutOfMemory encountered: ");
            kind = isOfHeap ? JvmFailure.Kind.OUT_OF_MEMORY : kind;
            detail = match.group(1)
                    .replace("OutOfMemory encountered: ", "")
                    .replaceFirst("Native memory allocation \\((\\w+)\\)", "$1")
                    .replaceFirst("\\.$", "");
        } else if (lastLine.startsWith("# Problematic frame") && kind == JvmFailure.Kind.CRASH) {
            // "C  [libz.so+0x1f]  inflate+0x2" becomes "inflate in libz.so".
            String frame = line.replaceAll("\\+0x\\p{XDigit}+", "")
                    .replaceFirst("^# [CV] +\\[([^\\]]+)\\] +([^(]+).*", "$2 in $1")
                    .replaceFirst("^# [CV] +\\[([^\\]]+)\\].*", "$1");
            Matcher java = JAVA_FRAME.matcher(frame.replaceFirst("^# ", ""));
            detail += java.lookingAt()
                    ? " in Java code, " + Names.simpleMethod(java.group(1))
                    : " at " + frame.replaceFirst("^# +\\w? +", "").strip();
        } else if (line.startsWith("# Java VM: ")) {
            recording.vm = line.substring("# Java VM: ".length());
        }
    }

    private void body(String line) {
        // A section is known by the line that follows a blank one.
        section = line.isBlank() || section.isBlank() ? line : section;
        Matcher match = JAVA_FRAME.matcher(line);
        if (line.startsWith("Java frames:")) {
            stack.clear();
            section = line;
        } else if (section.matches("(Java|Native) frames:.*") && match.lookingAt()) {
            stack.add(FrameText.parse(match.group(1)));
        } else if (section.equals("Heap:") && match.usePattern(HEAP).lookingAt()) {
            heapBytes += LogRecording.bytes(match.group(1), "k");
            heapUsedBytes += LogRecording.bytes(match.group(2), "k");
        } else if (match.usePattern(THREAD).lookingAt()) {
            thread = requireNonNullElse(match.group(2), match.group(1));
        } else if (match.usePattern(FREE).lookingAt()) {
            freeBytes = LogRecording.bytes(match.group(1), match.group(2));
        } else if (match.usePattern(RESIDENT).lookingAt()) {
            residentBytes = LogRecording.bytes(match.group(1), "k");
        } else if (line.regionMatches(true, 0, "time: ", 0, "time: ".length())) {
            Stamp.in(line.substring("time: ".length()), input.modified()).ifPresent(stamp -> {
                timeNanos = stamp.nanos();
                hasOwnTime = true;
                recording.lack = stamp.lack();
            });
        }
        if (line.contains("elapsed time: ") && match.usePattern(ELAPSED).find(0)) {
            elapsedNanos = Math.round(LogRecording.decimal(match.group(1)) * 1e9);
        }
    }

    private void killed(Matcher killed, String line, Optional<Stamp> stamp) {
        if (killed.find()) {
            long nanos = stamp.map(Stamp::nanos).orElse(EpochNanos.of(input.modified()));
            long resident = killed.group(2) == null ? Column.ABSENT : LogRecording.bytes(killed.group(2), "k");
            String words = "process " + killed.group(1) + (line.contains("cgroup") ? ", at its container's limit" : "");
            recording.covers(nanos);
            recording.facts.add(new JvmFailure(
                    nanos,
                    JvmFailure.Kind.KILLED,
                    words,
                    "",
                    List.of(),
                    new JvmFailure.Memory(Column.ABSENT, Column.ABSENT, resident, Column.ABSENT),
                    "kernel's log"));
            if (stamp.isEmpty()) {
                recording.facts.add(new FileTime());
                recording.notes.add(
                        "The kernel's line has no clock time; the file's modification time stands in. dmesg -T gives one.");
            }
            hasKill = true;
        }
    }

    /** Says whether there was a crash or a kill. A crash with no time of its own has that of the line before, or else the file's. */
    boolean finish(boolean linesHaveTimes) {
        if (kind != null) {
            if (!hasOwnTime && !linesHaveTimes) {
                recording.facts.add(new FileTime());
            }
            recording.covers(timeNanos);
            recording.facts.add(new JvmFailure(
                    timeNanos,
                    kind,
                    detail,
                    thread,
                    List.copyOf(stack),
                    new JvmFailure.Memory(heapUsedBytes, heapBytes, residentBytes, freeBytes),
                    "crash log"));
            if (elapsedNanos != Column.ABSENT) {
                recording.facts.add(new JvmStart(timeNanos - elapsedNanos, recording.lack == null));
            }
        }
        return kind != null || hasKill;
    }
}
