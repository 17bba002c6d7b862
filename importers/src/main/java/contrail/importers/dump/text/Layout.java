package contrail.importers.dump.text;

import contrail.importers.dump.listed.ListedThread;
import org.jspecify.annotations.Nullable;

/** One way of writing a thread as text: a heading, and lines below it. Lines come without their indentation. */
interface Layout {
    /** Returns the thread that this line starts, or null if the line is no heading of this layout. */
    @Nullable
    ListedThread heading(String line);

    /** Reads a line below a heading that is not an ordinary frame, and says whether it belongs to the thread. */
    boolean detail(String line, ListedThread thread);

    /** Returns the frame in a line, as a stack trace would give it, or null if the line is no frame. */
    default @Nullable String frame(String line) {
        return line.startsWith("at ") ? line.substring("at ".length()) : null;
    }

    /** Called after the thread's last line. Returns false for a thread that is to be left out. */
    default boolean finish(ListedThread thread) {
        return true;
    }
}
