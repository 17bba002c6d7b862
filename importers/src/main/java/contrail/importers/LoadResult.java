package contrail.importers;

import contrail.model.Recording;
import contrail.model.TimeRange;
import contrail.model.data.Problem;
import contrail.model.data.facts.InputFiles;
import java.nio.file.Path;
import java.util.List;

/**
 * What came of a load.
 *
 * @param problems those that belong to no recording, such as a file that could not be opened at all
 * @param tooLarge the files that were refused for want of heap; each also has its entry in the problems
 */
public record LoadResult(
        List<Recording> recordings, List<Problem> problems, List<TooLarge> tooLarge, List<InputFiles.File> files) {
    /** A part of the span may still fit. */
    public record TooLarge(Path path, TimeRange span) {}
}
