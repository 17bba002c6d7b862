package contrail.importers.dump.javacore;

import static java.util.Objects.requireNonNullElse;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.DumpTimes;
import contrail.importers.dump.listed.ListedThread;
import contrail.model.data.facts.JvmDetails.Detail;
import contrail.model.data.facts.JvmFailure;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.facts.MemoryReadings;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a javacore says of its cause, its time, the JVM and the machine. */
final class JavacoreHeader {
    private static final Pattern CATEGORY = Pattern.compile("\\+--([^:]+): (\\d[\\d,]{0,17}) bytes");
    private static final Pattern OFFSET = Pattern.compile("UTC(?:([+-])(\\d{1,2})(?::(\\d\\d))?)?(?: |$)");
    private static final Pattern PROCESS_ID = Pattern.compile("Process ID: (\\d{1,18})\\b");
    private static final String COMMAND = "-Dsun.java.command=";
    private static final long MINUTE_NANOS = 60_000_000_000L;
    private static final long LARGEST_OFFSET_NANOS = 18 * 60 * MINUTE_NANOS;
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w-])\\d{1,18}\\b");
    private static final Pattern LOADER = Pattern.compile("Loader ([^\\s(]+)\\(0x(\\p{XDigit}{1,16})\\)");
    private static final long MICROSECOND = 1000;
    private static final Pattern BYTES = Pattern.compile("[A-Za-z ]+: +(\\d[\\d,]{0,17})(?= |$)");
    private static final Pattern HEAP_LIMIT = Pattern.compile("-Xmx(\\d{1,12})([kKmMgG]?)");
    private static final String UNIT_PREFIXES = "kmg";
    private static final Pattern OUT_OF_MEMORY = Pattern.compile("Detail \"java/lang/OutOfMemoryError\"(?: \"(.*)\")?");
    private static final Pattern CRASH = Pattern.compile("Dump Event \"(gpf|abort|traceassert)\"");

    private final DumpHeader header;
    private boolean isInVm;
    private final List<String> arguments = new ArrayList<>();
    private long utcNanos = Column.ABSENT;
    private long localNanos = Column.ABSENT;
    private long offsetNanos = Column.ABSENT;
    private boolean inCodeCache;
    private @Nullable MatchResult loader;
    private long quotaNanos = Column.ABSENT;

    private JvmFailure.@Nullable Kind failureKind;
    private String failureDetail = "";

    JavacoreHeader(DumpHeader header) {
        this.header = header;
    }

    void line(String tag, String text) {
        switch (tag) {
            case "1TISIGINFO" -> cause(text);
            case "1XHEXCPMODULE" -> failureDetail = text.startsWith("Module:") ? afterLabel(text) : failureDetail;
            case "1TIDATETIMEUTC" -> utcNanos = DumpTimes.parse(afterLabel(text));
            case "1TIDATETIME" -> localNanos = DumpTimes.parse(afterLabel(text));
            case "1TITIMEZONE" -> zone(afterLabel(text));
            case "1CIJAVAVERSION" -> {
                header.vm = text;
                header.details.put(Detail.JAVA_VERSION, text);
            }
            case "1CIJ9VMTAG" -> header.vm = header.vm == null ? text : header.vm + ", " + text;
            case "1CISTARTTIME" -> header.startTime = afterLabel(text);
            case "1CIPROCESSID" -> processId(text);
            case "2CIUSERARG" -> argument(text);
            case "2XHOSLEVEL" -> header.details.put(Detail.OPERATING_SYSTEM, afterLabel(text));
            case "2CIONLNCPU" -> putPositive(Detail.PROCESSORS, number(text));
            case "1CICONTINFO" ->
                header.details.put(Detail.CONTAINER, afterLabel(text).equals("TRUE") ? "yes" : "no");
            case "2CICGRPINFO", "3CICGRPINFO" -> controlGroup(text);
            case "2CIENVVAR" -> header.environment.add(pair(text));
            case "2XMPOOLDAEMON" -> header.daemonThreads = number(text);
            case "1STSEGTYPE" -> inCodeCache = text.equals("JIT Code Cache");
            case "1STSEGINUSE", "1STSEGLIMIT" -> segment(tag, number(text));
            case "2CLTEXTCLLOADER" ->
                loader = LOADER.matcher(text).results().findFirst().orElse(null);
            case "3CLNMBRLOADEDCL" -> classes(number(text));
            case "1STHEAPINUSE" -> memory(MemoryReadings.Kind.HEAP_USED, text);
            case "1STHEAPTOTAL" -> memory(MemoryReadings.Kind.HEAP_COMMITTED, text);
            case "2MEMUSER", "3MEMUSER" -> category(tag, CATEGORY.matcher(text));
            case "3STHSTTYPE" -> header.history.add(text);
            case "1MEMUSER" -> memory(MemoryReadings.Kind.NATIVE, text);
            default -> {
                // The other lines are read elsewhere, or not at all.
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
            header.details.put(Detail.START, header.timeNanos - (localNanos - localStart));
        }
        if (quotaNanos != Column.ABSENT && header.details.get(Detail.CONTAINER_PERIOD) instanceof Long period) {
            header.details.put(Detail.CONTAINER_CORES, quotaNanos / (double) period);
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

    private void processId(String text) {
        putPositive(Detail.PROCESS_ID, number(text));
        Matcher id = PROCESS_ID.matcher(text);
        if (id.lookingAt()) {
            header.processId = Long.parseLong(id.group(1));
        }
    }

    private void argument(String text) {
        heapLimit(HEAP_LIMIT.matcher(text));
        if (text.startsWith("-D")) {
            header.properties.add(pair(text.substring("-D".length())));
        }
        if (text.startsWith(COMMAND)) {
            header.mainArguments = text.substring(COMMAND.length());
        } else {
            arguments.add(text);
        }
    }

    private static String afterLabel(String text) {
        return text.substring(text.indexOf(':') + 1).strip();
    }

    /** A limit that is "Not Set" has no number, and becomes 0. */
    private void controlGroup(String text) {
        long number = number(text);
        long limit = Math.max(0, number);
        switch (text.substring(0, Math.max(0, text.indexOf(':'))).strip()) {
            case "CPU Period" -> putPositive(Detail.CONTAINER_PERIOD, limit * MICROSECOND);
            case "CPU Quota" -> quotaNanos = limit * MICROSECOND;
            case "Memory Limit" -> header.details.put(Detail.CONTAINER_MEMORY, limit);
            case "Period intervals elapsed count" -> header.periods = number;
            case "Throttled count" -> header.throttledPeriods = number;
            case "Total throttle time" ->
                header.throttledNanos = text.endsWith("microseconds") ? limit * MICROSECOND : number;
            default -> {
                // The rest is about usage and placement.
            }
        }
    }

    private void segment(String tag, long bytes) {
        if (inCodeCache && tag.equals("1STSEGINUSE")) {
            header.codeCacheBytes = bytes;
        } else if (inCodeCache) {
            putPositive(Detail.MAX_CODE_CACHE, bytes);
        }
    }

    private void classes(long count) {
        if (loader != null && count >= 0) {
            String name = loader.group(1).equals("*System*")
                    ? "bootstrap"
                    : loader.group(1).replace('/', '.');
            header.loaders.add(new DumpHeader.Loader(name, Long.parseUnsignedLong(loader.group(2), 16), count));
        }
        loader = null;
    }

    private void putPositive(Detail detail, long value) {
        if (value > 0) {
            header.details.put(detail, value);
        }
    }

    private static JvmSettings.Setting pair(String text) {
        String[] parts = text.split("=", 2);
        return new JvmSettings.Setting(parts[0], parts.length > 1 ? parts[1] : "", "");
    }

    private static long number(String text) {
        Matcher number = NUMBER.matcher(afterLabel(text));
        return number.find() ? Long.parseLong(number.group()) : Column.ABSENT;
    }

    /** The VM's own memory is split once more. The heap has its readings, and the code cache counts what is only reserved. */
    private void category(String tag, Matcher category) {
        if (!category.find()) {
            return;
        }
        String name = category.group(1);
        isInVm = tag.equals("2MEMUSER") ? name.equals("VM") : isInVm;
        if (isInVm == tag.equals("3MEMUSER") && !name.matches("Memory Manager.*|JIT|Port Library")) {
            header.nativeBytes.put(name, Long.parseLong(category.group(2).replace(",", "")));
        }
    }

    private void memory(MemoryReadings.Kind kind, String text) {
        Matcher bytes = BYTES.matcher(text);
        if (bytes.lookingAt()) {
            header.memoryBytes.putIfAbsent(kind, Long.parseLong(bytes.group(1).replace(",", "")));
        }
    }

    /** Of several limits, the JVM takes the last. */
    private void heapLimit(Matcher limit) {
        if (limit.matches()) {
            String prefix = limit.group(2).toLowerCase(Locale.ROOT);
            int power = prefix.isEmpty() ? 0 : UNIT_PREFIXES.indexOf(prefix) + 1;
            header.maxHeapBytes = (long) (Long.parseLong(limit.group(1)) * Math.pow(1024, power));
        }
    }

    /** Reads why the javacore was written. */
    private void cause(String text) {
        Matcher error = OUT_OF_MEMORY.matcher(text);
        if (error.find()) {
            failureKind = JvmFailure.Kind.OUT_OF_MEMORY;
            failureDetail = requireNonNullElse(error.group(1), "");
        } else if (CRASH.matcher(text).find()) {
            failureKind = JvmFailure.Kind.CRASH;
        }
    }

    /** Null for a javacore that somebody asked for. Its time is set when the dump is placed. */
    @Nullable
    JvmFailure failure(@Nullable ListedThread current) {
        if (failureKind == null) {
            return null;
        }
        return new JvmFailure(
                0,
                failureKind,
                failureDetail,
                current == null ? "" : current.name,
                current == null ? List.of() : List.copyOf(current.stack),
                new JvmFailure.Memory(
                        header.memoryBytes.getOrDefault(MemoryReadings.Kind.HEAP_USED, Column.ABSENT),
                        header.memoryBytes.getOrDefault(MemoryReadings.Kind.HEAP_COMMITTED, Column.ABSENT),
                        Column.ABSENT,
                        Column.ABSENT),
                "javacore");
    }
}
