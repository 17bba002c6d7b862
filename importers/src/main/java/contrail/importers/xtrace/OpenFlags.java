package contrail.importers.xtrace;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Puts the flags of an open, and the error of a failed one, into words. */
final class OpenFlags {
    /** A system's bits, in the order of {@link #WORDS}, and the flag values that only it produces. */
    private record Unix(String serviceLevelWord, List<Integer> bits, Set<Long> telltales) {}

    private static final List<String> WORDS = List.of("create", "exclusive", "truncate", "append", "sync", "data sync");
    private static final List<Unix> SYSTEMS = List.of(
            new Unix(
                    "Linux", List.of(0x40, 0x80, 0x200, 0x400, 0x100000, 0x1000), Set.of(0xc2L, 0x241L, 0x441L, 0x42L)),
            new Unix("Mac", List.of(0x200, 0x800, 0x400, 0x8, 0x80, 0x400000), Set.of(0xa02L, 0x601L, 0x209L, 0x202L)),
            new Unix("AIX", List.of(0x100, 0x400, 0x200, 0x8, 0x10, 0x400000), Set.of(0x502L, 0x301L, 0x109L, 0x102L)));
    private static final Map<Long, String> UNIX_ERRORS = Map.ofEntries(
            Map.entry(1L, "operation not permitted"),
            Map.entry(2L, "no such file or directory"),
            Map.entry(13L, "permission denied"),
            Map.entry(17L, "file exists"),
            Map.entry(20L, "not a directory"),
            Map.entry(21L, "is a directory"),
            Map.entry(23L, "too many open files in the system"),
            Map.entry(24L, "too many open files"),
            Map.entry(28L, "no space left on device"),
            Map.entry(30L, "read-only file system"));
    private static final Map<Long, String> WINDOWS_ERRORS = Map.ofEntries(
            Map.entry(2L, "file not found"),
            Map.entry(3L, "path not found"),
            Map.entry(4L, "too many open files"),
            Map.entry(5L, "access denied"),
            Map.entry(32L, "in use by another process"),
            Map.entry(80L, "file exists"),
            Map.entry(112L, "disk full"),
            Map.entry(123L, "invalid name"));

    private static final long UNIX_ACCESS_MODE = 3;

    // The arguments of CreateFile on Windows.
    private static final long WINDOWS_READ = 0x8000_0000L;
    private static final long WINDOWS_WRITE_OR_APPEND = 0x4000_0004L;
    private static final long CREATE_NEW = 1;
    private static final long CREATE_ALWAYS = 2;
    private static final long OPEN_ALWAYS = 4;
    private static final long TRUNCATE_EXISTING = 5;
    private static final long WRITE_THROUGH = 0x8000_0000L;
    private static final long DELETE_ON_CLOSE = 0x400_0000L;

    private @Nullable Unix system;

    /** Learns the system from the header, or else from a value that only one system uses. */
    void observe(@Nullable String serviceLevel, long access) {
        if (system == null) {
            system = SYSTEMS.stream()
                    .filter(unix -> serviceLevel == null
                            ? unix.telltales.contains(access)
                            : serviceLevel.contains(unix.serviceLevelWord))
                    .findFirst()
                    .orElse(null);
        }
    }

    /** Only Windows has a creation disposition. */
    String mode(long access, long creation, long attributes) {
        List<String> words = creation != 0 ? windowsMode(access, creation, attributes) : unixMode(access);
        return String.join(", ", words);
    }

    private static List<String> windowsMode(long access, long creation, long attributes) {
        boolean reads = (access & WINDOWS_READ) != 0;
        boolean writes = (access & WINDOWS_WRITE_OR_APPEND) != 0;
        List<String> words = new ArrayList<>();
        if (reads || !writes) {
            words.add("read");
        }
        if (writes) {
            words.add("write");
        }
        if (creation == CREATE_NEW) {
            words.add("create, exclusive");
        } else if (creation == CREATE_ALWAYS) {
            words.add("create, truncate");
        } else if (creation == OPEN_ALWAYS) {
            words.add(reads ? "create" : "create, append");
        } else if (creation == TRUNCATE_EXISTING) {
            words.add("truncate");
        }
        if ((attributes & WRITE_THROUGH) != 0) {
            words.add("sync");
        }
        if ((attributes & DELETE_ON_CLOSE) != 0) {
            words.add("delete on close");
        }
        return words;
    }

    private List<String> unixMode(long access) {
        List<String> words = new ArrayList<>();
        words.add(
                switch ((int) (access & UNIX_ACCESS_MODE)) {
                    case 0 -> "read";
                    case 1 -> "write";
                    default -> "read, write";
                });
        for (int i = 0; system != null && i < WORDS.size(); i++) {
            // "sync" includes "data sync", which follows it.
            if ((access & system.bits.get(i)) != 0 && !words.contains("sync")) {
                words.add(WORDS.get(i));
            }
        }
        return words;
    }

    static @Nullable String reason(long error, boolean windows) {
        return (windows ? WINDOWS_ERRORS : UNIX_ERRORS).get(error);
    }
}
