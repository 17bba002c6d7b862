package contrail.model.topics.modules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** One step in the answer to an {@link Access} question. The module that asks and the package are those of the question. */
public sealed interface AccessReason {
    /** The recording has no module of the name that asks. */
    record UnknownModule() implements AccessReason {}

    /** The package is in the module that asks. */
    record OwnPackage() implements AccessReason {}

    /** The VM does not say which packages it exports. The advice says how to find out. */
    record PackagesNotNamed(String advice) implements AccessReason {}

    /** The advice says how to record exports. */
    record ExportsNotRecorded(String advice) implements AccessReason {}

    /** No module exports the package. Its module is inferred from its name, and is null if no name is close. */
    record NotExported(@Nullable String likelyOwner) implements AccessReason {}

    /** No module exports the package, and its name suggests that it is in the module that asks. */
    record LikelyOwnPackage() implements AccessReason {}

    record GrantedByFlag(ModuleFlag flag) implements AccessReason {}

    record ExportedToEveryone(String owner) implements AccessReason {}

    /** The VM records an export to everyone and one to all unnamed modules in the same way. */
    record AmbiguousExport(String owner) implements AccessReason {}

    record ExportedToAsker(String owner) implements AccessReason {}

    /** The package is exported only to other modules. The record of exports may not be complete. */
    record ExportedToOthers(String owner, List<String> targets, boolean complete) implements AccessReason {}

    /** The package is known only from a JVM argument for another module. */
    record NoExportRecorded(boolean complete) implements AccessReason {}

    record UnnamedReadsAll() implements AccessReason {}

    record Reads(String owner) implements AccessReason {}

    record DoesNotRead(String owner) implements AccessReason {}

    record ReadsNotRecorded() implements AccessReason {}
}
