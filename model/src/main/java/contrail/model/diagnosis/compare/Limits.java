package contrail.model.diagnosis.compare;

/**
 * How large a change of a topic must be. Amounts are per second, whatever the figures are divided by.
 *
 * @param leastFactor with {@code leastAmount}, what it takes to be worse or better
 * @param seriousFactor with {@code seriousAmount}, what it takes to be a warning
 * @param nanosEach a rough cost in thread time of a nanosecond, byte or exception, by which topics are ranked together
 */
record Limits(double leastFactor, double leastAmount, double seriousFactor, double seriousAmount, double nanosEach) {
    private static final double MILLI = 1e6;
    private static final double MEBIBYTE = 1 << 20;

    /** The chance that is taken of calling any of a topic's unchanged figures changed. */
    static final double RISK = 0.02;
    /** The same for the first method to be named for CPU time, where samples are scarce. Only half of it can fail a gate. */
    static final double RISK_OF_FIRST_METHOD = 0.1;
    /** On a shared machine, pauses and short waits must change by this many times the usual amounts. */
    static final double AMOUNTS_WHEN_SHARED = 3;

    /** The slowest requests vary more than the typical one, and must change by this many times the usual amounts. */
    static final double AMOUNTS_OF_TAILS = 20;

    static Limits of(ChangeTopic topic) {
        return switch (topic) {
            case CPU -> new Limits(1.15, 5 * MILLI, 1.15, 10 * MILLI, 1);
            case STALLS, IO -> new Limits(1.15, 10 * MILLI, 1.15, 50 * MILLI, 1);
            case CALLS -> new Limits(1.15, MILLI, 1.15, 10 * MILLI, 1);
            case PAUSES -> new Limits(1.5, 10 * MILLI, 2, 30 * MILLI, 1);
            case ALLOCATION -> new Limits(1.15, MEBIBYTE / 4, 1.15, 2 * MEBIBYTE, 0.1);
            case EXCEPTIONS -> new Limits(1.2, 0.5, 2, 5, 5_000);
            // The heap is a level, so its amounts are plain bytes.
            case HEAP -> new Limits(1.3, 16 * MEBIBYTE, 2, 64 * MEBIBYTE, 0.05);
            // These two are lengths, so their amounts are plain nanoseconds.
            case RUN -> new Limits(1.15, 200 * MILLI, 1.15, 500 * MILLI, 1);
            case LATENCY -> new Limits(1.5, MILLI, 2, 20 * MILLI, 1);
            case MODULES, FLAGS -> throw new IllegalArgumentException(topic + " has no figures");
        };
    }

    Limits withFactorOfAtLeast(double factor) {
        return new Limits(
                Math.max(leastFactor, factor), leastAmount, Math.max(seriousFactor, factor), seriousAmount, nanosEach);
    }

    Limits withAmountsTimes(double times) {
        return new Limits(leastFactor, leastAmount * times, seriousFactor, seriousAmount * times, nanosEach);
    }

    boolean matters(double expected, double found) {
        return Math.abs(found - expected) >= leastAmount
                && Math.max(expected, found) >= leastFactor * Math.min(expected, found);
    }

    boolean isSerious(double expected, double found) {
        return found - expected >= seriousAmount && found >= seriousFactor * expected;
    }
}
