package contrail.importers.files;

/** Knows the lines that surely belong to one kind of text. What stands in front of them is a collector's prefix. */
public interface Landmarks {
    /** Returned for a line that is not of the kind asked for. */
    int NONE = -1;

    /** Returns the index at which a line begins that the JVM writes without indentation, such as a thread's heading. */
    int heading(char[] chars, int from, int to);

    /** Returns the index at which a line begins that may be indented, such as a frame. */
    int body(char[] chars, int from, int to);
}
