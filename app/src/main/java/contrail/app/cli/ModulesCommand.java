package contrail.app.cli;

import contrail.model.Recording;
import contrail.model.Workspace;
import contrail.model.data.text.Units;
import contrail.model.schema.Listing;
import contrail.model.schema.Result;
import contrail.model.topics.modules.Access;
import contrail.model.topics.modules.ModuleChanges;
import contrail.model.topics.modules.ModuleFlag;
import contrail.model.topics.modules.ModuleListings;
import contrail.model.topics.modules.ModuleWording;
import contrail.model.topics.modules.Reflection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The module graph, the access question and the comparison. */
@Command
final class ModulesCommand extends ListingCommand {
    @Option(
            names = "--from-module",
            paramLabel = "MODULE",
            description = "With --package: can this module use it? The class path is ALL-UNNAMED.")
    private @Nullable String fromModule;

    @Option(names = "--package", paramLabel = "PACKAGE", description = "The package that --from-module asks about.")
    private @Nullable String packageName;

    @Option(
            names = "--baseline",
            paramLabel = "FILE",
            description = "List what was added and removed since this recording.")
    private @Nullable Path baseline;

    private @Nullable Recording before;

    @Override
    void checkUsage() {
        super.checkUsage();
        if ((fromModule == null) != (packageName == null)) {
            throw usage("--from-module and --package go together.");
        }
    }

    @Override
    int run(List<Workspace> workspaces) throws IOException {
        before = baseline == null
                ? null
                : load(List.of(baseline)).stream().findFirst().orElse(null);
        return baseline != null && before == null ? nothingRead() : super.run(workspaces);
    }

    @Override
    List<Result> results(Workspace workspace) {
        Recording recording = workspace.combined();
        Result graph = ModuleListings.result(query(workspace));
        List<String> notes = new ArrayList<>(graph.lead());
        List<String> lead = new ArrayList<>();
        Map<String, Object> values = new HashMap<>(Map.of("notes", notes));
        List<Listing<?>> listings = new ArrayList<>();
        if (fromModule != null && packageName != null) {
            Access access = Access.of(recording, fromModule, packageName);
            lead.add(ModuleWording.verdict(access));
            lead.addAll(ModuleWording.reasons(access));
            access.flags().forEach(flag -> lead.add("Add: " + flag));
            Reflection reflection = Reflection.of(recording, access);
            lead.add(reflection.sentence() + (reflection.flag() == null ? "" : " For that, add: " + reflection.flag()));
            // Of several recordings, "access" keeps the first answer, and "answers" collects them all.
            values.put("access", answer(recording, access));
            values.put("answers", List.of(answer(recording, access)));
        }
        if (before != null) {
            ModuleChanges changes = ModuleChanges.between(before, recording);
            notes.addAll(ModuleWording.omissions(changes));
            listings.add(ModuleListings.changes(changes));
            lead.add(Units.count(listings.getLast().rows().size(), "difference") + " from " + before.name() + ".");
        }
        // A question gets its answer, not the whole graph, unless a program is reading.
        boolean onlyAnswer = !lead.isEmpty() && !wantsEverything();
        graph.listings().forEach(listing -> listings.add(onlyAnswer ? listing.withRows(List.of()) : listing));
        lead.addAll(notes);
        return List.of(new Result(recording.name(), lead, values, listings));
    }

    private static Map<String, @Nullable Object> answer(Recording recording, Access access) {
        Map<String, @Nullable Object> answer = new LinkedHashMap<>();
        boolean known = access.verdict() != Access.Verdict.NOT_RECORDED;
        answer.put("allowed", known ? access.verdict() == Access.Verdict.ALLOWED : null);
        answer.put("module", access.owner());
        answer.put("reasons", ModuleWording.reasons(access));
        answer.put("flags", access.flags().stream().map(ModuleFlag::toString).toList());
        Reflection reflection = Reflection.of(recording, access);
        answer.put(
                "open",
                reflection.verdict() == Access.Verdict.NOT_RECORDED
                        ? null
                        : reflection.verdict() == Access.Verdict.ALLOWED);
        answer.put(
                "openFlag", reflection.flag() == null ? null : reflection.flag().toString());
        answer.put("recording", recording.name());
        return answer;
    }
}
