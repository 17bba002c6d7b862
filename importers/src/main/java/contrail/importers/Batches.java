package contrail.importers;

import contrail.importers.files.Failures;
import contrail.importers.files.Input;
import contrail.importers.files.Scratch;
import contrail.importers.files.Unpacker;
import contrail.model.Cancellation;
import contrail.model.data.Problem;
import contrail.model.export.fleet.DataSet;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** Walks files, folders and archives, and hands them over a recording at a time. It passes over data sets of Parquet. */
public final class Batches {
    /** A failure of the visitor ends the walk. */
    public interface Visitor {
        void visit(Batch batch) throws IOException;
    }

    private final Visitor visitor;
    private final Consumer<Problem> problems;
    private final Set<Path> named;
    private int found;

    private Batches(List<Path> paths, Visitor visitor, Consumer<Problem> problems) {
        this.visitor = visitor;
        this.problems = problem -> {
            found++;
            problems.accept(problem);
        };
        named = new LinkedHashSet<>(paths.stream().map(Batches::absolute).toList());
    }

    /** What cannot be read becomes a problem, and the walk goes on. */
    public static void walk(List<Path> paths, Visitor visitor, Consumer<Problem> problems) throws IOException {
        new Batches(paths, visitor, problems).walk();
    }

    private static Path absolute(Path path) {
        Path whole = path.toAbsolutePath();
        try {
            // A ".." after a link leads elsewhere than its text says.
            return Files.isSameFile(whole, whole.normalize()) ? whole.normalize() : whole;
        } catch (IOException e) {
            return whole;
        }
    }

    private void walk() throws IOException {
        Map<Path, List<Path>> filesByFolder = new LinkedHashMap<>();
        for (Path path : named) {
            if (Files.isDirectory(path)) {
                int before = found;
                folder(path);
                if (found == before) {
                    problems.accept(Refusals.holdsNothing(path.toString()));
                }
            } else {
                filesByFolder
                        .computeIfAbsent(path.getParent(), _ -> new ArrayList<>())
                        .add(path);
            }
        }
        for (Map.Entry<Path, List<Path>> files : filesByFolder.entrySet()) {
            files(files.getKey(), files.getValue());
        }
    }

    private void folder(Path folder) throws IOException {
        if (DataSet.isAt(folder)) {
            return;
        }
        List<Path> entries;
        try {
            entries = Unpacker.children(folder);
        } catch (IOException | UncheckedIOException e) {
            unreadable(folder, e);
            return;
        }
        files(
                folder,
                entries.stream()
                        .filter(entry -> Files.isRegularFile(entry) || !Files.exists(entry))
                        .toList());
        for (Path entry : entries) {
            if (Files.isDirectory(entry, LinkOption.NOFOLLOW_LINKS)) {
                folder(entry);
            }
        }
    }

    /** A compressed file is unpacked to be sorted and again to be read, so that a large folder does not fill the disk. */
    private void files(Path folder, List<Path> files) throws IOException {
        List<Sibling> siblings = new ArrayList<>();
        for (Path file : files) {
            try (Scratch scratch = new Scratch()) {
                List<Input> inputs = unpack(file, scratch, problems);
                if (inputs.size() == 1 && Files.isRegularFile(file)) {
                    siblings.addAll(examine(inputs));
                } else {
                    archive(file, inputs);
                }
            }
        }
        for (List<Sibling> group : Sibling.group(siblings)) {
            try (Scratch scratch = new Scratch()) {
                List<Input> inputs = new ArrayList<>();
                group.forEach(file -> inputs.addAll(unpack(file.input().origin(), scratch, _ -> {})));
                visit(group.size() == 1 ? group.getFirst().input().origin() : folder, group, inputs);
            }
        }
    }

    private void archive(Path file, List<Input> inputs) throws IOException {
        int before = found;
        Map<String, List<Input>> byFolder = inputs.stream()
                .collect(Collectors.groupingBy(
                        input -> input.name().substring(0, input.name().lastIndexOf('/') + 1),
                        TreeMap::new,
                        Collectors.toList()));
        for (Map.Entry<String, List<Input>> folder : byFolder.entrySet()) {
            for (List<Sibling> group : Sibling.group(examine(folder.getValue()))) {
                String name = group.size() == 1 ? group.getFirst().input().name() : folder.getKey();
                visit(
                        inside(file, name),
                        group,
                        group.stream()
                                .map(Sibling::input)
                                .map(input -> withOrigin(input, inside(file, input.name())))
                                .toList());
            }
        }
        if (found == before && !inputs.isEmpty() && named.contains(file)) {
            problems.accept(Refusals.holdsNothing(file.toString()));
        }
    }

    /** A path such as /var/bundle.zip!/pod-7/app.jfr, which only tells the user where the recording was. */
    private static Path inside(Path archive, String name) {
        try {
            return archive.resolveSibling(name);
        } catch (InvalidPathException e) {
            return archive;
        }
    }

    private static Input withOrigin(Input input, Path origin) {
        return new Input(input.name(), origin, input.content(), input.size(), input.modified(), input.asked());
    }

    private List<Input> unpack(Path file, Scratch scratch, Consumer<Problem> losses) {
        List<Problem> met = new ArrayList<>();
        List<Input> inputs = Unpacker.unpack(file, scratch, met);
        met.forEach(problem ->
                losses.accept(new Problem(inside(file, problem.source()).toString(), problem.message())));
        return inputs.stream()
                .map(input -> withOrigin(input, file).named(input.name(), input.asked() && named.contains(file)))
                .toList();
    }

    /** Leaves out the files that are no recordings and that nobody would take for one. */
    private List<Sibling> examine(List<Input> inputs) {
        List<Sibling> siblings = new ArrayList<>();
        for (Input input : inputs) {
            try {
                Sibling sibling = Sibling.of(input);
                if (sibling.kind() != Sibling.Kind.OTHER
                        || input.asked()
                        || input.name().matches("(?s).*\\.jfr(\\.\\w+)?")
                        || Refusals.unreadLayout(input).isPresent()) {
                    siblings.add(sibling);
                }
            } catch (IOException | RuntimeException | OutOfMemoryError e) {
                Cancellation.check();
                unreadable(inside(input.origin(), input.name()), e);
            }
        }
        return siblings;
    }

    private void visit(Path path, List<Sibling> group, List<Input> inputs) throws IOException {
        List<Batch> batches = new ArrayList<>();
        try {
            if (inputs.size() < group.size()) {
                throw new IOException("a file went away while it was read");
            }
            boolean areDumps = group.size() > 1 && group.stream().allMatch(file -> file.kind() == Sibling.Kind.DUMP);
            for (List<Input> run : areDumps ? Sibling.dumpsByRun(inputs) : List.of(inputs)) {
                batches.add(new Batch(run.size() == 1 ? run.getFirst().origin() : path, run));
            }
        } catch (IOException | OutOfMemoryError e) {
            unreadable(path, e);
            return;
        }
        for (Batch batch : batches) {
            found++;
            visitor.visit(batch);
        }
    }

    private void unreadable(Path path, Throwable failure) {
        problems.accept(new Problem(path.toString(), "Cannot be read: " + Failures.describe(failure) + "."));
    }
}
