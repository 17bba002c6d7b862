package contrail.importers.dump.javacore;

import contrail.importers.dump.listed.DumpedJvm;
import contrail.model.data.facts.JvmDetails.Detail;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.table.Column;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads what a javacore says of the machine, the container, the environment, the code cache and the class loaders. */
final class JavacoreJvm {
    private static final Pattern NUMBER = Pattern.compile("(?<![\\w-])\\d{1,18}\\b");
    private static final Pattern LOADER = Pattern.compile("Loader ([^\\s(]+)\\(0x(\\p{XDigit}{1,16})\\)");
    private static final long MICROSECOND = 1000;

    private final DumpedJvm jvm;
    private boolean inCodeCache;
    private @Nullable MatchResult loader;
    private long quotaNanos = Column.ABSENT;

    JavacoreJvm(DumpedJvm jvm) {
        this.jvm = jvm;
    }

    void line(String tag, String text) {
        switch (tag) {
            case "1CIJAVAVERSION" -> jvm.details.put(Detail.JAVA_VERSION, text);
            case "2XHOSLEVEL" -> jvm.details.put(Detail.OPERATING_SYSTEM, value(text));
            case "1CIPROCESSID" -> putPositive(Detail.PROCESS_ID, number(text));
            case "2CIONLNCPU" -> putPositive(Detail.PROCESSORS, number(text));
            case "1CICONTINFO" -> jvm.details.put(Detail.CONTAINER, value(text).equals("TRUE") ? "yes" : "no");
            case "2CICGRPINFO", "3CICGRPINFO" -> controlGroup(text);
            case "2CIENVVAR" -> jvm.environment.add(pair(text));
            case "2CIUSERARG" -> property(text);
            case "2XMPOOLDAEMON" -> jvm.daemonThreads = number(text);
            case "1STSEGTYPE" -> inCodeCache = text.equals("JIT Code Cache");
            case "1STSEGINUSE", "1STSEGLIMIT" -> segment(tag, number(text));
            case "2CLTEXTCLLOADER" ->
                loader = LOADER.matcher(text).results().findFirst().orElse(null);
            case "3CLNMBRLOADEDCL" -> classes(number(text));
            default -> {
                // The other lines are read elsewhere, or not at all.
            }
        }
    }

    void finish() {
        if (quotaNanos != Column.ABSENT && jvm.details.get(Detail.CONTAINER_PERIOD) instanceof Long period) {
            jvm.details.put(Detail.CONTAINER_CORES, quotaNanos / (double) period);
        }
    }

    /** A limit that is "Not Set" has no number, and becomes 0. */
    private void controlGroup(String text) {
        long number = number(text);
        long limit = Math.max(0, number);
        switch (text.substring(0, Math.max(0, text.indexOf(':'))).strip()) {
            case "CPU Period" -> putPositive(Detail.CONTAINER_PERIOD, limit * MICROSECOND);
            case "CPU Quota" -> quotaNanos = limit * MICROSECOND;
            case "Memory Limit" -> jvm.details.put(Detail.CONTAINER_MEMORY, limit);
            case "Period intervals elapsed count" -> jvm.periods = number;
            case "Throttled count" -> jvm.throttledPeriods = number;
            case "Total throttle time" ->
                jvm.throttledNanos = text.endsWith("microseconds") ? limit * MICROSECOND : number;
            default -> {
                // The rest is about usage and placement.
            }
        }
    }

    private void property(String option) {
        if (option.startsWith("-D")) {
            jvm.properties.add(pair(option.substring("-D".length())));
        }
    }

    private void segment(String tag, long bytes) {
        if (inCodeCache && tag.equals("1STSEGINUSE")) {
            jvm.codeCacheBytes = bytes;
        } else if (inCodeCache) {
            putPositive(Detail.MAX_CODE_CACHE, bytes);
        }
    }

    private void classes(long count) {
        if (loader != null && count >= 0) {
            String name = loader.group(1).equals("*System*")
                    ? "bootstrap"
                    : loader.group(1).replace('/', '.');
            jvm.loaders.add(new DumpedJvm.Loader(name, Long.parseUnsignedLong(loader.group(2), 16), count));
        }
        loader = null;
    }

    private void putPositive(Detail detail, long value) {
        if (value > 0) {
            jvm.details.put(detail, value);
        }
    }

    private static JvmSettings.Setting pair(String text) {
        String[] parts = text.split("=", 2);
        return new JvmSettings.Setting(parts[0], parts.length > 1 ? parts[1] : "", "");
    }

    private static String value(String text) {
        return text.substring(text.indexOf(':') + 1).strip();
    }

    private static long number(String text) {
        Matcher number = NUMBER.matcher(value(text));
        return number.find() ? Long.parseLong(number.group()) : Column.ABSENT;
    }
}
