package contrail.model.data.text;

import java.util.List;
import java.util.Locale;

/** Writes quantities as people read them, to three significant digits, the same in every locale. */
public final class Units {
    private Units() {}

    public static String duration(long nanos) {
        if (nanos == Long.MAX_VALUE) {
            return "forever";
        }
        double size = Math.abs((double) nanos);
        if (size < 1e3) {
            return nanos == 0 ? "0 s" : nanos + " ns";
        } else if (size < 999.5e3) {
            return number(nanos / 1e3) + " µs";
        } else if (size < 999.5e6) {
            return number(nanos / 1e6) + " ms";
        } else if (size < 599.5e9) {
            // Time that is summed over threads often lies here, and "5 min" beside a window of ten seconds reads like a
            // mistake.

            return number(nanos / 1e9) + " s";
        }
        long seconds = Math.round(size / 1e9);
        return (nanos < 0 ? "-" : "")
                + (seconds < 3600
                        ? seconds / 60 + " min " + seconds % 60 + " s"
                        : seconds / 3600 + " h " + seconds % 3600 / 60 + " min");
    }

    public static String bytes(long bytes) {
        double value = (double) bytes;
        String unit = "B";
        for (String larger : List.of("KiB", "MiB", "GiB", "TiB", "PiB")) {
            if (Math.abs(value) >= 1024) {
                value /= 1024;
                unit = larger;
            }
        }
        return (unit.equals("B") ? Long.toString(bytes) : number(value)) + " " + unit;
    }

    public static String count(long count) {
        return String.format(Locale.ROOT, "%,d", count);
    }

    /** As in "1 thread" and "4 threads". */
    public static String count(long count, String noun) {
        return count(count) + " " + noun + (count == 1 ? "" : "s");
    }

    public static String percent(double fraction) {
        // Nearly all must not read as all, beside a rest of 0.1%.
        boolean isNearlyAll = fraction >= 0.995 && fraction < 0.9995;
        boolean isSmall = fraction != 0 && Math.abs(fraction) < 0.0995;
        return String.format(Locale.ROOT, isSmall || isNearlyAll ? "%.1f%%" : "%.0f%%", fraction * 100);
    }

    public static String number(double value) {
        double size = Math.abs(value);
        if (size < 9.995) {
            return String.format(Locale.ROOT, "%.2f", value);
        }
        return String.format(Locale.ROOT, size < 99.95 ? "%.1f" : "%.0f", value);
    }
}
