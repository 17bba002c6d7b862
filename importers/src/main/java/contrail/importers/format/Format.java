package contrail.importers.format;

import contrail.importers.files.Input;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;

/**
 * Recognises and reads one kind of file. An instance serves one {@link Load}, to which it adds what it reads. It may
 * read a file at once, or keep it until the files that could belong with it have been offered too.
 */
public interface Format {
    /** What a file of this format is called, as in "thread dump". */
    String kind();

    /** Takes the file if its content is of this format. A file that is taken is offered to no other format, unless it is {@linkplain Load#passOn passed on}. */
    boolean take(Input input) throws IOException;

    /** The part of {@link #take} that may be started early, if that reads the whole file. */
    default Optional<Survey<?>> survey() {
        return Optional.empty();
    }

    /** Called when every file in one path of the request, such as a folder or an archive, has been offered. */
    default void finishPath(Path path) throws IOException {}

    /** Called when every file of every path has been offered. */
    default void finishLoad() throws IOException {}
}
