package contrail.model.data.facts;

/** Says that a source holds no clock time, so that the time of its file's last change stands in. */
public record FileTime() implements Fact.Timeless {
    @Override
    public boolean yieldsTo(Facts base) {
        return true;
    }
}
