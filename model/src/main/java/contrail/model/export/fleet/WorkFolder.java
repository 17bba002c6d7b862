package contrail.model.export.fleet;

import java.io.IOException;
import java.net.InetAddress;
import java.nio.channels.FileChannel;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;

/**
 * Where one writer makes its files before it moves them into the data set. It holds a locked file. The system lifts a
 * lock however its process ends, so a folder whose file can be locked was left by a writer that was killed.
 */
final class WorkFolder implements AutoCloseable {
    /** What is done with an abandoned folder before it goes. */
    interface Rescue {
        void from(Path folder) throws IOException;
    }

    private static final String CLAIM = "claim";

    /** Not every shared file system shows one machine's locks to another, so those folders must also be this old. */
    private static final Duration LONGEST_PAUSE = Duration.ofDays(1);

    /** The names of this process's folders. To open and close one of their claims again would lift its lock. */
    private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

    private final String name = UUID.randomUUID().toString();
    private final Path folder;
    private final FileChannel claim;
    private int paths;

    WorkFolder(DataSet dataSet) throws IOException {
        OWN.add(name);
        folder = Files.createDirectories(dataSet.own("work").resolve(name));
        claim = FileChannel.open(folder.resolve(CLAIM), StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
        if (lock()) {
            claim.write(StandardCharsets.UTF_8.encode(machine()));
        }
    }

    Path folder() {
        return folder;
    }

    /** A name that is not in use. */
    Path newPath() {
        return folder.resolve("new-" + paths++);
    }

    /** Removes all but the claim. */
    void clear() throws IOException {
        clear(folder);
    }

    @Override
    public void close() throws IOException {
        try (claim) {
            clear();
        }
        Folders.delete(folder);
        OWN.remove(name);
    }

    static synchronized void removeAbandoned(DataSet dataSet, Rescue rescue) throws IOException {
        for (Path folder : DataSet.entries(dataSet.own("work"))) {
            try {
                if (!OWN.contains(String.valueOf(folder.getFileName())) && takeOver(folder, rescue)) {
                    Folders.delete(folder);
                }
            } catch (IOException e) {
                // It is another user's, or another writer is removing it. No reader looks at it.
            }
        }
    }

    private static boolean takeOver(Path folder, Rescue rescue) throws IOException {
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return false;
        }
        boolean isOld = Files.getLastModifiedTime(folder)
                .toInstant()
                .plus(LONGEST_PAUSE)
                .isBefore(Instant.now());
        Path file = folder.resolve(CLAIM);
        if (!Files.exists(file)) {
            return isOld;
        }
        boolean isFromHere = Arrays.equals(Files.readAllBytes(file), machine().getBytes(StandardCharsets.UTF_8));
        try (FileChannel other = FileChannel.open(file, StandardOpenOption.WRITE)) {
            if ((isOld || isFromHere) && other.tryLock() != null) {
                rescue.from(folder);
                clear(folder);
                return true;
            }
            return false;
        }
    }

    private static void clear(Path folder) throws IOException {
        for (Path entry : DataSet.entries(folder)) {
            if (!entry.endsWith(CLAIM)) {
                Folders.delete(entry);
            }
        }
    }

    /** On a file system without locks the folder works, but is never taken for this machine's. */
    private boolean lock() {
        try {
            return claim.lock().isValid();
        } catch (IOException e) {
            return false;
        }
    }

    /** Names the running system, whose locks all its processes and containers see. */
    private static String machine() throws IOException {
        Path boot = Path.of("/proc/sys/kernel/random/boot_id");
        return Files.isReadable(boot)
                ? Files.readString(boot)
                : InetAddress.getLocalHost().getHostName();
    }
}
