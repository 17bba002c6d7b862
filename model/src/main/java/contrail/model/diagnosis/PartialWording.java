package contrail.model.diagnosis;

import contrail.model.Recording;
import contrail.model.data.Origin;
import contrail.model.data.text.Units;
import java.util.Optional;

/** Sentences on a recording of which only the beginning is read. */
public final class PartialWording {
    private PartialWording() {}

    /** As in "5% read". */
    public static String share(Origin.Partial partial) {
        return Math.clamp(Math.round(100 * partial.share()), 1, 99) + "% read";
    }

    /** Empty if all of the recording is read. */
    public static Optional<String> provisional(Recording recording) {
        return Optional.ofNullable(recording.origin().partial())
                .map(partial -> "Provisional, " + share(partial) + ": findings and figures cover only the first "
                        + Units.duration(recording.span().lengthNanos()) + " of "
                        + Units.duration(recording.extent().lengthNanos()) + ".");
    }
}
