package contrail.model.data.facts;

import java.time.ZoneId;

/** Says that a source's times name no zone, what else they lack, and in which zone they are read. */
public record LocalClock(ZoneId zone, Lack lack) implements Fact.Timeless {
    public enum Lack {
        ZONE,
        /** They are times of day, put on the day on which the file was written. */
        DATE,
        /** They count from the JVM's start, and are put to end when the file was written. */
        CLOCK
    }

    @Override
    public boolean yieldsTo(Facts base) {
        return true;
    }
}
