package contrail.importers.dump.javacore;

import contrail.importers.dump.listed.DumpHeader;
import contrail.model.data.facts.MemoryReadings;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads the sizes in a javacore's MEMINFO and NATIVEMEMINFO sections, and the heap's limit among its arguments. */
final class JavacoreMemory {
    private static final Pattern BYTES = Pattern.compile("[A-Za-z ]+: +(\\d[\\d,]{0,17})(?= |$)");
    private static final Pattern LIMIT = Pattern.compile("-Xmx(\\d{1,12})([kKmMgG]?)");
    private static final String PREFIXES = "kmg";

    private JavacoreMemory() {}

    static void line(String tag, String text, DumpHeader header) {
        switch (tag) {
            case "1STHEAPINUSE" -> size(MemoryReadings.Kind.HEAP_USED, text, header);
            case "1STHEAPTOTAL" -> size(MemoryReadings.Kind.HEAP_COMMITTED, text, header);
            case "1MEMUSER" -> size(MemoryReadings.Kind.NATIVE, text, header);
            case "2CIUSERARG" -> limit(LIMIT.matcher(text), header);
            default -> {
                // The other lines say nothing about memory.
            }
        }
    }

    private static void size(MemoryReadings.Kind kind, String text, DumpHeader header) {
        Matcher bytes = BYTES.matcher(text);
        if (bytes.lookingAt()) {
            header.memoryBytes.putIfAbsent(kind, Long.parseLong(bytes.group(1).replace(",", "")));
        }
    }

    /** Of several limits, the JVM takes the last. */
    private static void limit(Matcher limit, DumpHeader header) {
        if (limit.matches()) {
            String prefix = limit.group(2).toLowerCase(Locale.ROOT);
            int power = prefix.isEmpty() ? 0 : PREFIXES.indexOf(prefix) + 1;
            header.maxHeapBytes = (long) (Long.parseLong(limit.group(1)) * Math.pow(1024, power));
        }
    }
}
