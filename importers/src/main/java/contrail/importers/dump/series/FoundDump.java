package contrail.importers.dump.series;

import contrail.importers.dump.entries.ParsedDump;
import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.files.Input;
import contrail.model.data.EpochNanos;

/**
 * A dump with the file that it is in.
 *
 * @param number its place among all dumps of the load, in the order of reading
 */
public record FoundDump(ParsedDump dump, Input input, int number) {
    public DumpHeader header() {
        return dump.header();
    }

    boolean isDated() {
        return header().clock != DumpHeader.Clock.NONE;
    }

    /** Returns its time, for which the file's stands in if it has none. */
    public long timeNanos() {
        return isDated() ? header().timeNanos : EpochNanos.of(input.modified());
    }

    /** Says whether it is known to be the later one, by its place in one file or by its time. */
    boolean surelyFollows(FoundDump other) {
        if (isDated() && header().clock == other.header().clock && timeNanos() != other.timeNanos()) {
            return timeNanos() > other.timeNanos();
        }
        return input.equals(other.input) && number > other.number;
    }

    /** Without a time of its own, the same text in another file may be a later dump of a JVM that stands still. */
    boolean isCopyOf(FoundDump other) {
        return isDated()
                && !input.equals(other.input)
                && timeNanos() == other.timeNanos()
                && dump.members().equals(other.dump.members());
    }
}
