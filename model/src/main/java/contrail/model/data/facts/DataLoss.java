package contrail.model.data.facts;

/** How much the VM reported dropping before it reached the file. */
public record DataLoss(long bytes) implements Fact.Timeless {
    public static final DataLoss NONE = new DataLoss(0);
}
