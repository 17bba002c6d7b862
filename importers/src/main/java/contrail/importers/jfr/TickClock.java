package contrail.importers.jfr;

/** Turns a chunk's ticks into nanoseconds, with the same rounding as the JDK's reader. */
record TickClock(long startNanos, long startTicks, double ticksPerNano) {
    long nanos(long ticks) {
        return ticksPerNano == 1 ? ticks : (long) (ticks / ticksPerNano);
    }

    long timeAt(long ticks) {
        return startNanos + nanos(ticks - startTicks);
    }
}
