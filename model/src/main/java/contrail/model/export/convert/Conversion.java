package contrail.model.export.convert;

import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.function.DoubleConsumer;

/**
 * Data that is ready to be written for another tool. Secrets are always masked, and an interrupt cancels the work.
 *
 * @param notes what the user should know about the file, in sentences
 */
public record Conversion(List<String> notes, Content content) {
    /** Writes the file's bytes. */
    public interface Content {
        void writeTo(OutputStream out, DoubleConsumer progress) throws IOException;
    }

    /** Leaves the stream open, and tells how much is done, from 0 to 1. */
    public void writeTo(OutputStream out, DoubleConsumer progress) throws IOException {
        content.writeTo(out, progress);
    }
}
