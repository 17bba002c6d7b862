package contrail.model.topics.modules;

import contrail.model.Recording;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Topic;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The answer to "can this module use that package?".
 *
 * @param owner the module that holds the package; null if not recorded
 * @param reasons the edges that allow it and those that are missing
 * @param flags the JVM arguments that would add the missing edges
 */
public record Access(
        String from,
        String packageName,
        Verdict verdict,
        @Nullable String owner,
        List<AccessReason> reasons,
        List<ModuleFlag> flags) {
    /** From best to worst. Access needs an export and a read, and gets the worse verdict of the two. */
    public enum Verdict {
        ALLOWED,
        NOT_RECORDED,
        DENIED
    }

    /** The module may also be "ALL-UNNAMED" or "unnamed", for code on the class path. */
    public static Access of(Recording recording, String from, String packageName) {
        Coverage exports = recording.facts().coverage(Topic.MODULE_EXPORTS);
        String dottedName = packageName.strip().replace('/', '.');
        return new AccessCheck(ModuleGraph.of(recording), exports, from.strip(), dottedName).answer();
    }
}
