package contrail.app.sources;

import contrail.importers.files.Failures;
import contrail.model.Cancellation;
import contrail.model.data.text.Units;
import java.io.File;
import java.io.IOException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;

/** Lists the source files in some places. Links inside a folder are not followed, so the list stays within them. */
final class SourceScan {
    /** The scan stops after so many files, folders and archive entries, of any kind. */
    static final int MOST_ENTRIES = 500_000;

    private static final List<String> EXTENSIONS = List.of(".java", ".kt", ".scala", ".groovy");

    private final List<SourceFile> files = new ArrayList<>();
    private final List<String> problems = new ArrayList<>();
    private final int mostEntries;
    private int entries;

    SourceScan(List<Path> places, int mostEntries) {
        this.mostEntries = mostEntries;
        places.forEach(this::addPlace);
        if (isFull()) {
            problems.add("The search stopped after " + Units.count(mostEntries, "file") + ", so name smaller folders.");
        }
    }

    /** In the order of their places. */
    List<SourceFile> files() {
        return files;
    }

    /** A sentence for each thing that kept files out of the list. */
    List<String> problems() {
        return problems;
    }

    private boolean isFull() {
        return entries > mostEntries;
    }

    private void addPlace(Path place) {
        try {
            if (Files.isDirectory(place)) {
                addFolder(place.toRealPath());
            } else if (Files.isRegularFile(place)) {
                addArchive(place);
            } else {
                throw new NoSuchFileException(place.toString());
            }
        } catch (IOException e) {
            problems.add(place + " cannot be read: " + Failures.describe(e) + ".");
        }
    }

    private void addFolder(Path root) throws IOException {
        Files.walkFileTree(root, new SimpleFileVisitor<>() {
            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                String name = String.valueOf(folder.getFileName());
                boolean isSkipped = !folder.equals(root) && (name.startsWith(".") || name.equals("node_modules"));
                return isSkipped ? FileVisitResult.SKIP_SUBTREE : counted();
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                String path = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (attributes.isRegularFile() && isSource(path)) {
                    files.add(new SourceFile(root, path, false));
                } else if (attributes.isRegularFile() && (path.endsWith("-sources.jar") || file.endsWith("src.zip"))) {
                    addPlace(file);
                }
                return counted();
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) throws IOException {
                if (file.equals(root)) {
                    throw failure;
                }
                return counted();
            }
        });
    }

    private void addArchive(Path file) throws IOException {
        try (ZipFile archive = new ZipFile(file.toFile())) {
            Enumeration<? extends ZipEntry> all = archive.entries();
            while (all.hasMoreElements() && counted() == FileVisitResult.CONTINUE) {
                String path = all.nextElement().getName();
                if (isSource(path)) {
                    files.add(new SourceFile(file, path, true));
                }
            }
        }
    }

    private FileVisitResult counted() {
        Cancellation.check();
        entries++;
        return isFull() ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
    }

    private static boolean isSource(String path) {
        return EXTENSIONS.stream().anyMatch(path::endsWith);
    }
}
