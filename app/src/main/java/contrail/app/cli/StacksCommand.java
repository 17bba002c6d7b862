package contrail.app.cli;

import static java.util.Objects.requireNonNull;

import contrail.model.Scope;
import contrail.model.Workspace;
import contrail.model.data.facts.MyCode;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.FlameListings;
import contrail.model.topics.stacks.FrameNames;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import contrail.model.topics.stacks.MyCodeGuess;
import contrail.model.topics.stacks.Split;
import contrail.model.topics.stacks.StackListings;
import contrail.model.topics.stacks.StackQuery;
import contrail.model.topics.stacks.Transform;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;

/** The methods in the stacks, after the steps that the Flame page offers. */
@Command(
        footer = {
            "",
            "Steps apply in the order given. A METHOD is package.Class.method, or an end of it that only one method has.",
            "A NAME is a METHOD, or a package or class followed by .* as in 'org.apache.*'."
        })
final class StacksCommand extends ListingCommand {
    private static final int MOST_CANDIDATES = 5;

    @Option(
            names = "--measure",
            paramLabel = "MEASURE",
            description =
                    "cpu, wall, stalled, allocation, blocked, calls or dumps. Default: the first that was recorded.")
    private @Nullable Measure measure;

    @ArgGroup(multiplicity = "0..*")
    private List<Step> steps = new ArrayList<>();

    @Option(
            names = "--my-code",
            paramLabel = "PACKAGES",
            description = "The packages that --only-my-code keeps, with commas between them. Default: inferred.")
    private @Nullable String myPackages;

    @Option(
            names = "--split",
            paramLabel = "thread|pool",
            description = "Also list the methods of each thread or pool.")
    private Split split = Split.NONE;

    @Option(names = "--callers", paramLabel = "METHOD", description = "List who calls it.")
    private @Nullable String callers;

    @Option(names = "--callees", paramLabel = "METHOD", description = "List what it calls.")
    private @Nullable String callees;

    @Option(names = "--lines", paramLabel = "METHOD", description = "List its lines.")
    private @Nullable String lines;

    @Option(
            names = "--depth",
            paramLabel = "N",
            description = "How many calls --callers and --callees follow (default: 1).")
    private int depth = 1;

    private @Nullable MyCode chosenCode;
    private List<Scope> scopes = List.of();

    /** One of these options. The parser makes a step for each, which keeps their order. */
    static final class Step {
        @Option(names = "--focus", paramLabel = "NAME", description = "Keep the stacks that have it, from there on.")
        private @Nullable String focus;

        @Option(
                names = "--fold",
                paramLabel = "NAME",
                description = "Fold a method's callees into it, or a run of a package's frames into the first.")
        private @Nullable String fold;

        @Option(
                names = "--hide",
                paramLabel = "NAME",
                description = "Take its frames out, and give their weight to their callers.")
        private @Nullable String hide;

        @Option(names = "--exclude", paramLabel = "NAME", description = "Leave out the stacks that have it.")
        private @Nullable String exclude;

        @Option(names = "--fold-recursion", description = "Keep one frame of a method on each stack.")
        private boolean foldRecursion;

        @Option(
                names = "--only-my-code",
                description = "Start at my code, and keep only the first frame of what it calls.")
        private boolean onlyMyCode;

        Transform transform(UnaryOperator<String> fullName) {
            if (focus != null) {
                return new Transform(Transform.Kind.FOCUS, fullName.apply(focus));
            } else if (fold != null) {
                return new Transform(Transform.Kind.FOLD, fullName.apply(fold));
            } else if (hide != null) {
                return new Transform(Transform.Kind.HIDE, fullName.apply(hide));
            } else if (exclude != null) {
                return new Transform(Transform.Kind.EXCLUDE, fullName.apply(exclude));
            }
            return foldRecursion && !onlyMyCode ? Transform.FOLD_RECURSION : Transform.FOLD_FRAMEWORKS;
        }
    }

    @Override
    void checkUsage() {
        super.checkUsage();
        if (depth < 1) {
            throw usage("--depth must be 1 or more.");
        }
        if (Stream.of(callers, callees, lines).anyMatch(name -> name != null && name.endsWith("*"))) {
            throw usage("--callers, --callees and --lines take one method.");
        }
        try {
            chosenCode = myPackages == null ? null : MyCode.parse(myPackages);
        } catch (IllegalArgumentException e) {
            throw usage("--my-code: " + e.getMessage());
        }
    }

    /** All recordings get one measure and one meaning of each name, so that their rows can stand in one table. */
    @Override
    int run(List<Workspace> workspaces) throws IOException {
        scopes = workspaces.stream()
                .map(workspace -> Scope.of(workspace.combined()))
                .toList();
        if (measure == null) {
            measure = Measure.firstIn(scopes.getFirst().facts());
        }
        return super.run(workspaces);
    }

    @Override
    List<Result> results(Workspace workspace) {
        Query query = query(workspace);
        List<String> notes = new ArrayList<>();
        List<Transform> transforms = steps.stream()
                .map(step -> step.transform(name -> fullName(name, notes)))
                .toList();
        StackQuery asked =
                new StackQuery(requireNonNull(measure), split, transforms, myCode(workspace, transforms, notes));
        CallTree tree = asked.tree(query.scope());
        Result all = StackListings.result(query, asked, tree);
        List<Listing<?>> answers = new ArrayList<>();
        if (callers != null) {
            answers.add(StackListings.callers(tree, fullName(callers, notes), depth));
        }
        if (callees != null) {
            answers.add(StackListings.callees(tree, fullName(callees, notes), depth));
        }
        if (lines != null) {
            String method = fullName(lines, notes);
            answers.add(FlameListings.lines(method, asked.lines(query.scope(), method), asked.measure()));
        }
        return List.of(withAnswers(all, answers, notes));
    }

    /** A question gets its answer, and not every method, unless a program is reading. */
    private Result withAnswers(Result all, List<Listing<?>> answers, List<String> notes) {
        List<Listing<?>> listings =
                new ArrayList<>(answers.isEmpty() || wantsEverything() ? all.listings() : List.of());
        listings.addAll(answers);
        Map<String, Object> values = new HashMap<>(all.values());
        values.merge(
                "notes",
                notes,
                (first, _) -> Stream.concat(((List<?>) first).stream(), notes.stream())
                        .toList());
        List<String> lead =
                Stream.concat(all.lead().stream(), notes.stream()).distinct().toList();
        return new Result(
                all.source(),
                lead,
                values,
                listings,
                answers.isEmpty() ? all.mainTable() : answers.getFirst().key());
    }

    private MyCode myCode(Workspace workspace, List<Transform> transforms, List<String> notes) {
        if (!transforms.contains(Transform.FOLD_FRAMEWORKS)) {
            return MyCode.NONE;
        }
        MyCode chosen = chosenCode == null ? investigations().myCode(workspace).orElse(null) : chosenCode;
        MyCode code = MyCodeGuess.unless(chosen, workspace.combined());
        if (chosen == null) {
            notes.add(
                    code.isEmpty()
                            ? "No package looks like your own. Name them with --my-code."
                            : "My code (inferred): " + code.text() + ". Change it with --my-code.");
        }
        return code;
    }

    /** The one method whose name is or ends in the given one. A name that no stack has is noted, and stays. */
    private String fullName(String given, List<String> notes) {
        Transform exact = new Transform(Transform.Kind.FOCUS, FrameNames.of(given));
        List<String> names = scopes.stream()
                .flatMap(scope -> HotMethods.of(scope, requireNonNull(measure)).methods().stream())
                .map(CallTree.HotMethod::name)
                .distinct()
                .toList();
        if (names.stream().anyMatch(exact::matches)) {
            return exact.subject();
        }
        List<String> candidates = names.stream()
                .filter(name -> name.endsWith("." + given) || name.endsWith("$" + given))
                .toList();
        if (candidates.size() > 1) {
            throw usage(given + " is the end of " + candidates.size() + " names. Give more of it, as in: "
                    + textOptions()
                            .shown(String.join(
                                    ", ", candidates.subList(0, Math.min(MOST_CANDIDATES, candidates.size()))))
                    + ".");
        } else if (candidates.isEmpty()) {
            notes.add("No stack has " + given + ".");
            return given;
        }
        return candidates.getFirst();
    }
}
