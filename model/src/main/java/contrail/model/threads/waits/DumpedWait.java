package contrail.model.threads.waits;

import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.facts.Waits;
import java.util.Optional;

/** What a thread in a dump waits for, and where. */
public record DumpedWait(Waits.Kind kind, WaitPlace place) {
    /** Empty for a thread that does not wait. */
    public static Optional<DumpedWait> of(Recording recording, ThreadDump.Entry entry) {
        PlaceReader reader = new PlaceReader(recording);
        return Optional.ofNullable(DumpedWaits.kindOf(entry))
                .map(kind -> new DumpedWait(kind, reader.read(kind, DumpedWaits.subjectOf(entry), entry.stack())));
    }
}
