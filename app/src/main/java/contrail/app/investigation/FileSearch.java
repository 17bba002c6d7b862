package contrail.app.investigation;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Finds the files of an investigation, which may have been moved. Immutable.
 *
 * @param folders the investigation's folder comes first
 */
public record FileSearch(List<Path> folders, Map<StoredFile, Path> located) {
    /** Only so many of a path's last names are tried below a folder. */
    private static final int MOST_NAMES = 16;

    public static FileSearch beside(Path investigation) throws IOException {
        return new FileSearch(List.of(requireNonNull(investigation.toRealPath().getParent())), Map.of());
    }

    /** The user has said where one is. Others are then looked for beside it too. */
    public FileSearch with(StoredFile stored, Path found) {
        List<Path> moreFolders = new ArrayList<>(folders);
        Optional.ofNullable(found.toAbsolutePath().getParent()).ifPresent(moreFolders::add);
        Map<StoredFile, Path> moreLocated = new HashMap<>(located);
        moreLocated.put(stored, found);
        return new FileSearch(moreFolders, moreLocated);
    }

    public List<StoredFile> missing(StoredRecording recording) {
        return recording.files().stream().filter(file -> find(file).isEmpty()).toList();
    }

    /** The message of a failure is for the user. */
    public List<Path> findAll(StoredRecording recording) throws IOException {
        List<Path> files = new ArrayList<>();
        for (StoredFile file : recording.files()) {
            files.add(require(file));
        }
        return files;
    }

    Path require(StoredFile file) throws IOException {
        return find(file)
                .orElseThrow(() -> new IOException("It needs " + file.path() + ", which is missing. Put " + file.name()
                        + " in the investigation's folder."));
    }

    /** Of several files that could be meant, one with the saved content wins. */
    private Optional<Path> find(StoredFile stored) {
        if (located.containsKey(stored)) {
            return Optional.of(located.get(stored));
        }
        Predicate<Path> isOfItsKind = stored.bytes() == null ? Files::isDirectory : Files::isRegularFile;
        List<Path> present = candidates(stored).stream().filter(isOfItsKind).toList();
        return present.stream()
                .filter(stored::matches)
                .findFirst()
                .or(() -> present.stream().findFirst());
    }

    /** Its path, and then ever shorter ends of that path, down to its name. */
    private List<Path> candidates(StoredFile stored) {
        List<Path> candidates = new ArrayList<>();
        String path = stored.path().replace(File.separatorChar, '/');
        // A file from someone else must not make Windows connect to a server of their choice.
        if (!path.startsWith("//") && !path.startsWith("/??/")) {
            resolve(folders.getFirst(), path).ifPresent(candidates::add);
        }
        List<String> names = Arrays.stream(path.split("/", -1))
                .filter(name -> !name.isEmpty() && !name.equals(".."))
                .toList();
        for (Path folder : folders) {
            for (int first = Math.max(0, names.size() - MOST_NAMES); first < names.size(); first++) {
                resolve(folder, String.join("/", names.subList(first, names.size())))
                        .ifPresent(candidates::add);
            }
        }
        return candidates.stream().distinct().toList();
    }

    private static Optional<Path> resolve(Path folder, String path) {
        try {
            return Optional.of(folder.resolve(path).normalize());
        } catch (InvalidPathException e) {
            return Optional.empty();
        }
    }
}
