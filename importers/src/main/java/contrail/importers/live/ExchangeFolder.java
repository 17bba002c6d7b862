package contrail.importers.live;

import contrail.importers.files.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.UserPrincipal;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A private folder in a local JVM's temporary folder, for the files that diagnostic commands read and write. */
final class ExchangeFolder implements AutoCloseable {
    static final String DUMP = "contrail-threads.json";
    static final String RECORDING = "contrail-copy.jfr";
    private static final String SETTINGS = "contrail.jfc";

    /** Nothing else is ever deleted, whatever the JVM's user puts in the folder's place. */
    private static final String OWN_FILES =
            "{" + String.join(",", DUMP, RECORDING, SETTINGS, Link.OWN_PREFIX + "*.jfr") + "}";

    private static final Pattern NAME = Pattern.compile(Link.OWN_PREFIX + "(\\d{1,18})-\\d{1,18}-\\d+");

    /** By then the recording of a killed Contrail has ended, and needs its folder no more. */
    private static final Duration ABANDONED_AFTER = Duration.ofDays(1);

    private final Path here;
    private final String there;

    ExchangeFolder(ProcessFiles jvm) throws IOException {
        this(jvm, "");
    }

    /** The settings are written before the folder is handed to the JVM's user. */
    ExchangeFolder(ProcessFiles jvm, String settings) throws IOException {
        String prefix = Link.OWN_PREFIX + ProcessHandle.current().pid() + "-" + jvm.pid() + "-";
        try {
            here = Files.createTempDirectory(jvm.reach(temporary()), prefix);
            Files.writeString(here.resolve(SETTINGS), settings);
            Optional<UserPrincipal> owner = jvm.owner();
            if (owner.isPresent()) {
                Files.setOwner(here.resolve(SETTINGS), owner.get());
                Files.setOwner(here, owner.get());
            }
        } catch (IOException e) {
            throw new IOException(
                    "Cannot write to the temporary folder of JVM " + jvm.pid() + ": " + Failures.describe(e) + ".", e);
        }
        there = Path.of(temporary(), name()).toString();
    }

    private static String temporary() {
        return ProcessFiles.areAvailable() ? "/tmp" : System.getProperty("java.io.tmpdir");
    }

    String name() {
        return String.valueOf(here.getFileName());
    }

    /** The path that the JVM knows a file by, quoted for a command. */
    String argument(String file) {
        return '"' + pathThere(file) + '"';
    }

    String pathThere(String file) {
        return Path.of(there, file).toString();
    }

    String settingsArgument() {
        return argument(SETTINGS);
    }

    /** Moves a file that the JVM has written into the stream. */
    void take(String file, OutputStream out) throws IOException {
        try (InputStream in = Files.newInputStream(here.resolve(file), LinkOption.NOFOLLOW_LINKS)) {
            in.transferTo(out);
        } finally {
            delete(file);
        }
    }

    FileChannel open(String file) throws IOException {
        return FileChannel.open(here.resolve(file), LinkOption.NOFOLLOW_LINKS);
    }

    boolean has(String file) {
        return Files.exists(here.resolve(file));
    }

    void delete(String file) throws IOException {
        Files.deleteIfExists(here.resolve(file));
    }

    @Override
    public void close() {
        remove(here);
    }

    /** Whether a folder, or a recording that is named after it, belongs to a Contrail that runs no more. */
    static boolean isAbandoned(String name) {
        Matcher parts = NAME.matcher(name);
        return parts.lookingAt()
                && ProcessHandle.of(Long.parseLong(parts.group(1))).isEmpty();
    }

    /** Removes what killed Contrails have left for this JVM, for JVMs that have ended, or long ago. */
    static void removeAbandoned(ProcessFiles jvm) {
        try (DirectoryStream<Path> folders = Files.newDirectoryStream(jvm.reach(temporary()), Link.OWN_PREFIX + "*")) {
            for (Path folder : folders) {
                String name = String.valueOf(folder.getFileName());
                if (NAME.matcher(name).matches() && isAbandoned(name) && isUnused(folder, jvm)) {
                    remove(folder);
                }
            }
        } catch (IOException | DirectoryIteratorException e) {
            // The next connection tries again.
        }
    }

    private static boolean isUnused(Path folder, ProcessFiles jvm) throws IOException {
        long pid = Long.parseLong(String.valueOf(folder.getFileName()).split("-", -1)[3]);
        Instant changed = Files.getLastModifiedTime(folder).toInstant();
        return pid == jvm.pid()
                || ProcessHandle.of(pid).isEmpty()
                || changed.plus(ABANDONED_AFTER).isBefore(Instant.now());
    }

    private static void remove(Path folder) {
        if (!Files.isDirectory(folder, LinkOption.NOFOLLOW_LINKS)) {
            return;
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(folder, OWN_FILES)) {
            for (Path file : files) {
                Files.deleteIfExists(file);
            }
            Files.delete(folder);
        } catch (IOException | DirectoryIteratorException e) {
            // A later Contrail tries again.
        }
    }
}
