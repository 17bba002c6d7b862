package contrail.model.schema;

import contrail.model.data.text.Units;
import java.math.BigDecimal;
import java.math.MathContext;

/** Writes amounts that were divided by a unit, and so may be far below one. */
public final class Rates {
    private static final MathContext SMALL_PRECISION = new MathContext(2);
    private static final double SMALL = 0.1;
    /** Growth to this multiple or more reads better as a factor. */
    private static final double LEAST_FACTOR = 3;

    private Rates() {}

    public static String format(double amount, ValueType type) {
        return switch (type) {
            case DURATION -> Units.duration(Math.round(amount));
            case BYTES -> Units.bytes(Math.round(amount));
            default ->
                Math.abs(amount) < SMALL
                        ? new BigDecimal(amount, SMALL_PRECISION).toPlainString()
                        : Units.number(amount);
        };
    }

    /** As in "+12 ms (+30%)" and "-4 MiB (gone)". */
    public static String change(double before, double after, ValueType type) {
        return before == after ? "same" : difference(before, after, type) + " (" + relative(before, after) + ")";
    }

    static String difference(double before, double after, ValueType type) {
        return sign(before, after) + format(Math.abs(after - before), type);
    }

    static String relative(double before, double after) {
        if (before == after) {
            return "same";
        }
        if (before == 0) {
            return "new";
        }
        if (after == 0) {
            return "gone";
        }
        double factor = after / before;
        return factor >= LEAST_FACTOR
                ? "×" + Units.number(factor)
                : sign(before, after) + Units.percent(Math.abs(factor - 1));
    }

    private static String sign(double before, double after) {
        if (before == after) {
            return "";
        }
        return after > before ? "+" : "-";
    }
}
