package contrail.views.time;

import contrail.model.data.text.Units;
import java.math.BigDecimal;
import java.math.MathContext;

/** What the values of a plot are, and with that how they read and where the lines of its scale lie. */
public enum PlotUnit {
    COUNT,
    DECIMAL,
    PER_SECOND,
    /** 1 is 100%. */
    FRACTION,
    /** Nanoseconds. */
    DURATION,
    BYTES,
    BYTES_PER_SECOND,
    BITS_PER_SECOND,
    HERTZ;

    public String format(double value) {
        return switch (this) {
            case COUNT -> Units.count(Math.round(value));
            case DECIMAL -> decimal(value);
            case PER_SECOND -> decimal(value) + "/s";
            case FRACTION -> decimal(value * 100) + "%";
            case DURATION -> Units.duration(Math.round(value));
            case BYTES -> Units.bytes(Math.round(value));
            case BYTES_PER_SECOND -> Units.bytes(Math.round(value)) + "/s";
            case BITS_PER_SECOND -> decimal(value) + " bit/s";
            case HERTZ -> decimal(value) + " Hz";
        };
    }

    /** The smallest round distance between two lines of a scale that is at least this. */
    double stepOfAtLeast(double distance) {
        boolean isBinary = this == BYTES || this == BYTES_PER_SECOND;
        boolean isWhole = isBinary || this == COUNT || this == DURATION;
        double least = isWhole ? Math.max(1, distance) : distance;
        if (isBinary) {
            return Math.pow(2, Math.ceil(Math.log(least) / Math.log(2)));
        }
        double power = Math.pow(10, Math.floor(Math.log10(least)));
        for (int multiple : new int[] {1, 2, 5}) {
            if (multiple * power >= least) {
                return multiple * power;
            }
        }
        return 10 * power;
    }

    private static String decimal(double value) {
        if (Math.abs(value) >= 100) {
            return Units.count(Math.round(value));
        }
        return new BigDecimal(value, new MathContext(3)).stripTrailingZeros().toPlainString();
    }
}
