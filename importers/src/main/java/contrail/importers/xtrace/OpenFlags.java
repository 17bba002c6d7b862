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
    private static final Map<Long, String> UNIX_ERRORS = Map.of(
            1L,
            "operation not permitted",
            2L,
            "no such file or directory",
            13L,
            "permission denied",
            17L,
            "file exists",
            20L,
            "not a directory",
            21L,
            "is a directory",
            23L,
            "too many open files in the system",
            24L,
            "too many open files",
            28L,
            "no space left on device",
            30L,
            "read-only file system");
    private static final Map<Long, String> WINDOWS_ERRORS = Map.of(
            2L,
            "file not found",
            3L,
            "path not found",
            4L,
            "too many open files",
            5L,
            "access denied",
            32L,
            "in use by another process",
            80L,
            "file exists",
            112L,
            "disk full",
            123L,
            "invalid name");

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

    String mode(long access, long creation, long attributes) {
        List<String> words = new ArrayList<>();
        if (creation != 0) {
            boolean reads = (access & 0x8000_0000L) != 0;
            boolean writes = (access & 0x4000_0004L) != 0;
            words.add(reads && writes ? "read, write" : writes ? "write" : "read");
            words.addAll(
                    creation == 1
                            ? List.of("create", "exclusive")
                            : creation == 2
                                    ? List.of("create", "truncate")
                                    : creation == 4
                                            ? (reads ? List.of("create") : List.of("create", "append"))
                                            : creation == 5 ? List.of("truncate") : List.of());
            words.addAll((attributes & 0x8000_0000L) != 0 ? List.of("sync") : List.of());
            words.addAll((attributes & 0x400_0000L) != 0 ? List.of("delete on close") : List.of());
        } else {
            words.add((access & 3) == 0 ? "read" : (access & 3) == 1 ? "write" : "read, write");
            for (int i = 0; system != null && i < WORDS.size(); i++) {
                if ((access & system.bits.get(i)) != 0 && !words.contains("sync")) {
                    words.add(WORDS.get(i));
                }
            }
        }
        return String.join(", ", words);
    }

    static @Nullable String reason(long error, boolean windows) {
        return (windows ? WINDOWS_ERRORS : UNIX_ERRORS).get(error);
    }
}
