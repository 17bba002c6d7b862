package contrail.model;

/** A closed stretch of time, in nanoseconds since the epoch. */
public record TimeRange(long startNanos, long endNanos) {
    /** Wide enough for any recording, and narrow enough that its length does not overflow. */
    public static final TimeRange ALWAYS = new TimeRange(Long.MIN_VALUE / 4, Long.MAX_VALUE / 4 * 3 - 8);

    public TimeRange {
        if (endNanos < startNanos) {
            throw new IllegalArgumentException("A range cannot end before it starts");
        }
    }

    public static TimeRange between(long a, long b) {
        return new TimeRange(Math.min(a, b), Math.max(a, b));
    }

    public long lengthNanos() {
        return endNanos - startNanos;
    }

    public boolean contains(long nanos) {
        return nanos >= startNanos && nanos <= endNanos;
    }

    public boolean touches(long fromNanos, long toNanos) {
        return fromNanos <= endNanos && toNanos >= startNanos;
    }

    public boolean touches(TimeRange other) {
        return touches(other.startNanos, other.endNanos);
    }

    public long overlapNanos(TimeRange other) {
        return overlapNanos(other.startNanos, other.endNanos);
    }

    /** The part of the other that lies inside this range, or else the nearest instant. */
    public TimeRange clamp(TimeRange other) {
        return new TimeRange(clamp(other.startNanos), clamp(other.endNanos));
    }

    /** How much of the given stretch lies inside this range. */
    public long overlapNanos(long fromNanos, long toNanos) {
        return Math.max(0, Math.min(toNanos, endNanos) - Math.max(fromNanos, startNanos));
    }

    public long clamp(long nanos) {
        return Math.clamp(nanos, startNanos, endNanos);
    }

    public TimeRange union(TimeRange other) {
        return new TimeRange(Math.min(startNanos, other.startNanos), Math.max(endNanos, other.endNanos));
    }

    public TimeRange shifted(long nanos) {
        return new TimeRange(startNanos + nanos, endNanos + nanos);
    }
}
