package contrail.model.facts;

import contrail.model.table.EventTable;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The module graph, without repeats. Modules are referred to by name. An unnamed module is called "unnamed", or
 * "unnamed (LOADER)" where its class loader is known, and all of them together {@link #ALL_UNNAMED}.
 *
 * @param modules every module that an export or a read names, apart from {@link #ALL_UNNAMED}
 * @param qualifiedOnly the producer leaves out exports to everyone, so a missing export proves nothing
 * @param allUnnamedIsAmbiguous an export without a target may also be one to all unnamed modules only
 */
public record ModuleExports(
        List<JavaModule> modules,
        List<Export> exports,
        List<Read> reads,
        boolean qualifiedOnly,
        boolean allUnnamedIsAmbiguous)
        implements Fact<ModuleExports> {
    public static final FactKey<ModuleExports> KEY = FactKey.fromOne(
            ModuleExports.class, base -> !base.modules().modules().isEmpty());

    public static final String ALL_UNNAMED = "ALL-UNNAMED";
    public static final ModuleExports NONE = new ModuleExports(List.of(), List.of(), List.of(), false, false);

    /** Null stands for "not recorded". */
    public record JavaModule(
            String name,
            boolean named,
            @Nullable String version,
            @Nullable String loader,
            @Nullable String location) {}

    /** The package name has dots. The target is null for an export to everyone. */
    public record Export(
            String module, String packageName, @Nullable String target) {}

    public record Read(String source, String target) {}

    @Override
    public FactKey<ModuleExports> key() {
        return KEY;
    }

    @Override
    public ModuleExports moved(long shiftNanos, int[] threadMap) {
        return this;
    }

    @Override
    public List<EventTable> tables() {
        return List.of();
    }
}
