package contrail.model.topics.modules;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The sentences about access between modules, and about what a comparison of module graphs leaves out. */
public final class ModuleWording {
    public static final String SKETCHY =
            "OpenJ9's recorder leaves most exports out, and of a package it gives only the parent.";

    public static final String SKETCHY_IN_SHORT =
            "Incomplete on OpenJ9. For the true map, drop the JDK's folder on Contrail";

    private ModuleWording() {}

    public static String verdict(Access access) {
        String opening = switch (access.verdict()) {
            case ALLOWED -> "Yes, " + access.from() + " can";
            case DENIED -> "No, " + access.from() + " cannot";
            case NOT_RECORDED -> "Not recorded whether " + access.from() + " can";
        };
        return opening + " use " + access.packageName() + ".";
    }

    /** A sentence or two for each reason. */
    public static List<String> reasons(Access access) {
        return access.reasons().stream()
                .map(reason -> reason(reason, access.from(), access.packageName()))
                .toList();
    }

    /** A sentence for each thing that was not compared. */
    public static List<String> omissions(ModuleChanges changes) {
        return changes.omissions().stream().map(ModuleWording::omission).toList();
    }

    private static String reason(AccessReason reason, String from, String packageName) {
        String exports = " exports " + packageName;
        return switch (reason) {
            case AccessReason.UnknownModule() ->
                "The recording has no module called " + from + ". For code on the class path, ask about ALL-UNNAMED.";
            case AccessReason.OwnPackage() -> "The package is in " + from + " itself.";
            case AccessReason.PackagesNotNamed(String advice) -> SKETCHY + " " + advice;
            case AccessReason.ExportsNotRecorded(String advice) -> "Exports are not recorded. " + advice;
            case AccessReason.NotExported missing -> notExported(packageName) + likelyOwner(missing.likelyOwner());
            case AccessReason.LikelyOwnPackage() ->
                notExported(packageName) + "it may be one of " + from + "'s own (inferred from its name).";
            case AccessReason.GrantedByFlag(ModuleFlag flag) -> "The JVM was started with " + flag + ".";
            case AccessReason.ExportedToEveryone(String owner) -> owner + exports + " to everyone.";
            case AccessReason.AmbiguousExport(String owner) ->
                owner + exports
                        + " to everyone or, by a JVM argument, only to unnamed modules: the recording cannot tell which.";
            case AccessReason.ExportedToAsker(String owner) -> owner + exports + " to " + from + ".";
            case AccessReason.ExportedToOthers(String owner, List<String> targets, boolean complete) ->
                owner + exports + " only to " + String.join(", ", targets) + ", not to " + from + ending(complete);
            case AccessReason.NoExportRecorded(boolean complete) ->
                "No export of " + packageName + " to " + from + " is recorded" + ending(complete);
            case AccessReason.UnnamedReadsAll() -> "An unnamed module reads every module.";
            case AccessReason.Reads(String owner) -> from + " reads " + owner + ".";
            case AccessReason.DoesNotRead(String owner) -> from + " does not read " + owner + ".";
            case AccessReason.ReadsNotRecorded() -> "Reads are not recorded.";
        };
    }

    private static String notExported(String packageName) {
        return "No module exports " + packageName + ". Packages that are not exported are not recorded, so ";
    }

    private static String likelyOwner(@Nullable String module) {
        return module == null ? "its module is unknown." : "its module, " + module + ", is inferred from its name.";
    }

    private static String ending(boolean exportsAreComplete) {
        return exportsAreComplete ? "." : ", as far as this recording holds exports.";
    }

    private static String omission(ModuleChanges.Omission omission) {
        return switch (omission) {
            case ModuleChanges.Omission.SketchyExports() -> "Exports are not compared. " + SKETCHY;
            case ModuleChanges.Omission.NotRecorded(ModuleChanges.Part part, String recordingName) ->
                name(part) + " are not compared: they are not recorded in " + recordingName + ".";
        };
    }

    private static String name(ModuleChanges.Part part) {
        return switch (part) {
            case MODULES -> "Modules";
            case EXPORTS -> "Exports";
            case READS -> "Reads";
        };
    }
}
