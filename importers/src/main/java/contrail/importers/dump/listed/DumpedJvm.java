package contrail.importers.dump.listed;

import contrail.model.data.facts.JvmDetails;
import contrail.model.data.facts.JvmSettings;
import contrail.model.data.table.Column;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** What a javacore says of its JVM, besides the threads. A number is {@code Column.ABSENT} if it says nothing. */
public final class DumpedJvm {
    /** A class loader, and how many classes it has. */
    public record Loader(String name, long address, long classes) {}

    public final Map<JvmDetails.Detail, Object> details = new EnumMap<>(JvmDetails.Detail.class);
    public final List<JvmSettings.Setting> properties = new ArrayList<>();
    public final List<JvmSettings.Setting> environment = new ArrayList<>();
    public final List<Loader> loaders = new ArrayList<>();

    public long daemonThreads = Column.ABSENT;
    public long periods = Column.ABSENT;
    public long throttledPeriods = Column.ABSENT;
    public long throttledNanos = Column.ABSENT;
    public long codeCacheBytes = Column.ABSENT;
}
