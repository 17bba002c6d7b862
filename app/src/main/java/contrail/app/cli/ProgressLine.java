package contrail.app.cli;

import java.io.PrintWriter;
import java.util.function.DoubleConsumer;

/** One line on a terminal that says how far a load is. Closing it erases it. It may be told on any thread. */
final class ProgressLine implements DoubleConsumer, AutoCloseable {
    private static final String WIDEST = "Reading... 100%";

    private final PrintWriter err;
    private boolean isWanted;
    private long shownPercent = -1;

    ProgressLine(PrintWriter err, boolean isTerminal) {
        this.err = err;
        isWanted = isTerminal;
    }

    @Override
    public synchronized void accept(double share) {
        long percent = Math.clamp((long) (100 * share), 0, 100);
        if (isWanted && percent > shownPercent) {
            shownPercent = percent;
            err.print("\rReading... " + percent + "%");
            err.flush();
        }
    }

    @Override
    public synchronized void close() {
        if (isWanted && shownPercent >= 0) {
            err.print("\r" + " ".repeat(WIDEST.length()) + "\r");
            err.flush();
        }
        isWanted = false;
    }
}
