package contrail.model.data.facts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The module graph, without repeats. Modules are referred to by name. An unnamed module is called "unnamed", or
 * "unnamed (LOADER)" where its class loader is known, and all of them together {@link #ALL_UNNAMED}.
 *
 * @param modules every module that an export or a read names, apart from {@link #ALL_UNNAMED}
 * @param sketchy the exports are as OpenJ9's recorder gives them: only some of the qualified ones, and each package as
 *     "parent.*", which stands for an unknown package below that parent
 * @param allUnnamedIsAmbiguous an export without a target may also be one to all unnamed modules only
 */
public record ModuleExports(
        List<JavaModule> modules,
        List<Export> exports,
        List<Read> reads,
        boolean sketchy,
        boolean allUnnamedIsAmbiguous)
        implements Fact.Timeless {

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
    public boolean yieldsTo(Facts base) {
        return base.all(ModuleExports.class).stream().anyMatch(other -> other.quality() >= quality());
    }

    private int quality() {
        if (!sketchy && !exports.isEmpty()) {
            return 2;
        }
        return modules.isEmpty() ? 0 : 1;
    }
}
