package contrail.importers.xtrace;

import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Handles;
import contrail.model.data.table.Column;
import contrail.model.data.table.EventType;
import contrail.model.data.table.Field;
import contrail.model.data.table.Symbols;
import contrail.model.data.table.TableBuilder;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Pairs opens and connects with closes by descriptor, across threads and components. */
final class HandleTracker {
    private static final String HEX = "\\p{XDigit}{1,16}";
    private static final String NUMBER = "-?\\d{1,18}";
    private static final Pattern OPEN = Pattern.compile("(?s)io_handleOpen(?<failed>_err)?\\(filename=(?<path>.*)"
            + ", access=0x(?<access>" + HEX + "), sharing=0x\\w+, creation=0x(?<creation>" + HEX + ")"
            + ", attributes=0x(?<attributes>" + HEX + "), (?:handle|error)=(?<number>" + NUMBER + ")");
    private static final Pattern VM_OPEN = Pattern.compile(
            "(?s)JVM_Open: File: (?<path>.*) opened successfully with handle (?<descriptor>" + NUMBER + ")");
    private static final Pattern CONNECT =
            Pattern.compile("(?s)\\w+onnect\\((?:\\w+ )?descriptor=(?<descriptor>" + NUMBER + "), connect_to\\("
                    + "(?:AF_INET6?: addr=(?<address>\\S+) port=(?<port>\\d+)(?: scope_id=\\d+)?|AF_UNIX: pname=(?<path>.*))"
                    + "\\), length");
    private static final Pattern CLOSE =
            Pattern.compile("\\w+[cC]lose(?:_err)?\\((?:\\w+ )?(?:handle|descriptor)=(?<descriptor>" + NUMBER + ")"
                    + "(?:, error=(?<error>" + NUMBER + "))?");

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

    private record Opened(
            Tracepoint.Seen seen,
            long descriptor,
            boolean socket,
            String target,
            @Nullable String mode) {}
    /** A system's bits, in the order of {@link #WORDS}, and the flag values that only it produces. */
    private record Unix(String serviceLevelWord, List<Integer> bits, Set<Long> telltales) {}

    private final TraceHeader header;
    private final Map<Long, Opened> open = new LinkedHashMap<>();
    private final TableBuilder handles;
    private final TableBuilder failures;
    private final TableBuilder unmatched;

    private @Nullable Unix system;

    HandleTracker(Symbols symbols, TraceHeader header) {
        this.header = header;
        handles = new TableBuilder(Handles.TYPE, symbols);
        failures = new TableBuilder(Handles.FAILURE, symbols);
        unmatched = new TableBuilder(
                new EventType("close", "Close without an open", List.of(), List.of(Field.FILE, Field.LINE)), symbols);
    }

    void accept(Tracepoint point) {
        point.match(OPEN).ifPresent(match -> file(point, match));
        point.match(VM_OPEN)
                .ifPresent(
                        match -> open(new Opened(point.seen(), descriptor(match), false, match.group("path"), null)));
        point.match(CONNECT)
                .ifPresent(match -> open(new Opened(point.seen(), descriptor(match), true, peer(match), null)));
        point.match(CLOSE).ifPresent(match -> close(point, match));
    }

    void finish(long logEndNanos, Facts.Builder facts) {
        open.values().forEach(opened -> add(opened, logEndNanos, Handles.STILL_OPEN));
        facts.add(new Handles(handles.build(), failures.build(), unmatched.build()));
    }

    private void file(Tracepoint point, MatchResult match) {
        long access = Long.parseUnsignedLong(match.group("access"), 16);
        long creation = Long.parseUnsignedLong(match.group("creation"), 16);
        long number = Long.parseLong(match.group("number"));
        learnSystem(header.serviceLevel(), access);
        String mode = mode(access, creation, Long.parseUnsignedLong(match.group("attributes"), 16));
        if (match.group("failed") == null) {
            open(new Opened(point.seen(), number, false, match.group("path"), mode));
        } else {
            point.seen()
                    .addTo(failures, point.nanos)
                    .set(Handles.TARGET, match.group("path"))
                    .set(Handles.MODE, mode)
                    .set(Handles.ERROR, number)
                    .set(Handles.REASON, reason(number, creation != 0));
        }
    }

    private void open(Opened opened) {
        Opened before = open.put(opened.descriptor, opened);
        if (before != null) {
            add(before, opened.seen.nanos(), Handles.REUSED);
        }
    }

    private TableBuilder add(Opened opened, long endNanos, String outcome) {
        return opened.seen
                .addTo(handles, endNanos)
                .set(Handles.DESCRIPTOR, opened.descriptor)
                .set(Handles.KIND, opened.socket ? "socket" : "file")
                .set(Handles.TARGET, opened.target)
                .set(Handles.MODE, opened.mode)
                .set(Handles.OUTCOME, outcome);
    }

    private void close(Tracepoint point, MatchResult match) {
        Opened opened = open.remove(descriptor(match));
        if (opened == null) {
            point.seen().addTo(unmatched, point.nanos);
            return;
        }
        long error = match.group("error") == null ? Column.ABSENT : Long.parseLong(match.group("error"));
        add(opened, point.nanos, Handles.CLOSED)
                .set(Handles.CLOSED_BY, point.thread)
                .set(Handles.ERROR, error);
    }

    private static long descriptor(MatchResult match) {
        return Long.parseLong(match.group("descriptor"));
    }

    private static String peer(MatchResult connect) {
        if (connect.group("path") != null) {
            return connect.group("path");
        }
        String address = connect.group("address").replaceFirst("(?i)^::ffff:(?=\\d+\\.)", "");
        String host = address.contains(":") ? "[" + address + "]" : address;
        return host + ":" + connect.group("port");
    }

    /** Learns the system from the header, or else from a value that only one system uses. */
    private void learnSystem(@Nullable String serviceLevel, long access) {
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
    private String mode(long access, long creation, long attributes) {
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

    private static @Nullable String reason(long error, boolean windows) {
        return (windows ? WINDOWS_ERRORS : UNIX_ERRORS).get(error);
    }
}
