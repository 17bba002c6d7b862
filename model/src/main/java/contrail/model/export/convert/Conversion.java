package contrail.model.export.convert;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.DoubleConsumer;

/** Data that is ready to be written for another tool. Secrets are always masked, and an interrupt cancels the work. */
public interface Conversion {
    /** What the user should know about the file, in sentences. */
    List<String> notes();

    /**
     * Leaves the stream open.
     *
     * @param progress is told how much is done, from 0 to 1
     */
    void writeTo(OutputStream out, DoubleConsumer progress) throws IOException;
}
