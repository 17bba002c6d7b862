package contrail.model.data.facts;

import java.time.ZoneId;

/** Says that a source's times name no zone, and in which zone they are read. */
public record LocalClock(ZoneId zone) implements Fact.Timeless {

    @Override
    public boolean yieldsTo(Facts base) {
        return true;
    }
}
