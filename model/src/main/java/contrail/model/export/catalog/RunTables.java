package contrail.model.export.catalog;

import contrail.model.Recording;
import contrail.model.Scope;
import contrail.model.ThreadInfo;
import contrail.model.data.facts.ModuleExports;
import contrail.model.data.text.HarmlessSettings;
import contrail.model.data.text.Secrets;
import contrail.model.topics.modules.ModuleGraph;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The recording itself, its threads and its modules. */
final class RunTables {
    private RunTables() {}

    static Table<Recording> recordings(Scope scope) {
        return Table.derived("recordings", "One row for each recording", () -> Stream.of(scope.recording()))
                .withText("name", "Its name, as other commands give it", Recording::name)
                .withText("path", "The file or folder that it was read from", RunTables::path)
                .withText("kind", "flight_recording, trace_log or thread_dump", RunTables::kind)
                .withTime(Recording::span)
                .withText("vm", "The JVM and its version", row -> row.origin().vm())
                .withText(
                        "application",
                        "The main class and its arguments",
                        row -> row.origin().mainArguments() instanceof String line
                                ? HarmlessSettings.command(line)
                                : null)
                .withText(
                        "jvm_arguments",
                        "The options of the JVM",
                        row -> row.origin().jvmArguments() instanceof String line
                                ? HarmlessSettings.jvmArguments(line)
                                : null)
                .withNumber("events", "How many events it holds", Recording::eventCount);
    }

    static Table<Integer> threads(Scope scope) {
        Recording recording = scope.recording();
        List<ThreadInfo> threads = recording.threads();
        return Table.derived(
                        "threads",
                        "One row for each thread",
                        () -> scope.threadIds().boxed())
                .withThread(recording, Integer::intValue)
                .withText("pool", "Its name without its number, as in http-exec-*", recording::poolName)
                .withNumber(
                        "java_id",
                        "Java's id for it",
                        id -> known(threads.get(id).javaId()))
                .withNumber(
                        "os_id",
                        "The operating system's id for it",
                        id -> known(threads.get(id).osId()))
                .withFlag(
                        "virtual",
                        "Whether it is a virtual thread",
                        id -> threads.get(id).virtual())
                .with(
                        "started",
                        ColumnType.TIMESTAMPTZ,
                        "When it started, if recorded",
                        id -> threads.get(id).startNanos())
                .with(
                        "ended",
                        ColumnType.TIMESTAMPTZ,
                        "When it ended, if recorded",
                        id -> threads.get(id).endNanos());
    }

    private static @Nullable Object path(Recording recording) {
        List<Path> files = recording.origin().files();
        return files.isEmpty() ? null : Secrets.Secret.usersOwn(files.getFirst().toString());
    }

    private static String kind(Recording recording) {
        return Table.word(recording.origin().kind());
    }

    private static @Nullable Long known(long id) {
        return id > 0 ? id : null;
    }

    static Table<ModuleExports.Export> exports(Scope scope) {
        return Table.derived(
                        "module_exports",
                        "Which module exports which package to whom",
                        () -> ModuleGraph.of(scope.recording()).recorded().exports().stream())
                .withText("module", "The module that exports", ModuleExports.Export::module)
                .withText(
                        "package",
                        "The package; parent.* where OpenJ9 gives only its parent",
                        ModuleExports.Export::packageName)
                .withText("target", "The module that may use it; null for everyone", ModuleExports.Export::target);
    }

    static Table<ModuleExports.Read> reads(Scope scope) {
        return Table.derived(
                        "module_reads",
                        "Which module reads which",
                        () -> ModuleGraph.of(scope.recording()).recorded().reads().stream())
                .withText("source", "The module that reads", ModuleExports.Read::source)
                .withText("target", "The module that it reads", ModuleExports.Read::target);
    }
}
