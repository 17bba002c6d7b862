package contrail.importers;

import contrail.importers.files.Input;
import contrail.importers.files.Unpacker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The files of a followed path at one moment.
 *
 * @param recordings those that begin as a flight recording does
 * @param others the rest, such as a trace log or thread dumps
 */
record FollowedFiles(List<Input> recordings, List<Input> others) {
    /** A folder without chunks of its own stands for the repository in it that was changed last, as a JVM makes one there. */
    static FollowedFiles of(Path path) throws IOException {
        if (!Files.isDirectory(path)) {
            return sort(List.of(path));
        }
        List<Path> children = children(path);
        FollowedFiles own = sort(children);
        if (!own.recordings.isEmpty()) {
            return own;
        }
        Optional<Path> latest = children.stream()
                .filter(Files::isDirectory)
                .max(Comparator.comparingLong(folder -> folder.toFile().lastModified()));
        return latest.isEmpty() ? own : new FollowedFiles(sort(children(latest.get())).recordings, own.others);
    }

    private static List<Path> children(Path folder) throws IOException {
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !Unpacker.nameOf(child).startsWith("."))
                    .sorted()
                    .toList();
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }

    private static FollowedFiles sort(List<Path> paths) throws IOException {
        FollowedFiles files = new FollowedFiles(new ArrayList<>(), new ArrayList<>());
        for (Path path : paths) {
            files.add(path);
        }
        return files;
    }

    private void add(Path path) throws IOException {
        try {
            BasicFileAttributes file = Files.readAttributes(path, BasicFileAttributes.class);
            Input input = new Input(
                    Unpacker.nameOf(path),
                    path,
                    path,
                    file.size(),
                    file.lastModifiedTime().toInstant(),
                    false);
            if (file.isRegularFile() && file.size() >= Integer.BYTES) {
                (input.magic().equals(Input.JFR_MAGIC) ? recordings : others).add(input);
            }
        } catch (NoSuchFileException e) {
            // Files come and go while they are followed, so one that is missing is left out.
        }
    }
}
