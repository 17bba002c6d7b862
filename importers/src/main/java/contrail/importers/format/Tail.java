package contrail.importers.format;

import contrail.importers.files.Input;
import contrail.model.Recording;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Optional;

/** The latest part of a source that grows, in one format. It is for one thread at a time. */
public interface Tail extends AutoCloseable {
    /** Reads what was added to the files since the last call, and says whether there was anything. */
    boolean advance(List<Input> files) throws IOException;

    /** Returns what it holds now, which later calls do not change. It is empty until something could be read. */
    Optional<Recording> snapshot() throws IOException;

    /** Writes what it holds as an ordinary file of its format. */
    void writeTo(OutputStream out) throws IOException;

    /** Lets go of any file that it keeps open. */
    @Override
    default void close() {}
}
