package contrail.model.threads.waits;

import static java.util.Objects.requireNonNull;

import contrail.model.data.table.Method;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArraySet;

/** The lists of frames in {@code known-frames.properties}, and in the user's file of that name. */
public enum KnownFrames {
    IDLE,
    REQUEST,
    EVENT_LOOP,
    QUERY,
    JDK,
    LIBRARY,
    HOST,
    TOOLKIT;

    private static final String FILE = "known-frames.properties";
    private static final Map<KnownFrames, Set<List<String>>> PATTERNS = new ConcurrentHashMap<>();

    static {
        try (InputStream in = requireNonNull(KnownFrames.class.getResourceAsStream(FILE))) {
            add(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Adds the rows of the file in this folder, if there is one. Recordings that were analysed before do not change. */
    public static void addFrom(Path folder) throws IOException {
        if (Files.isRegularFile(folder.resolve(FILE))) {
            try (InputStream in = Files.newInputStream(folder.resolve(FILE))) {
                add(in);
            }
        }
    }

    /** The lists that hold the method. Native code outside any class counts as the JDK's. */
    static Set<KnownFrames> of(Method method) {
        Set<KnownFrames> lists = EnumSet.noneOf(KnownFrames.class);
        String name = method.qualifiedName();
        PATTERNS.forEach((list, patterns) -> {
            for (List<String> pattern : patterns) {
                if (matches(name, pattern)) {
                    lists.add(list);
                    return;
                }
            }
        });
        if (method.className().isEmpty()) {
            lists.add(JDK);
        }
        return lists;
    }

    /** The pieces are the texts between a pattern's stars. */
    private static boolean matches(String name, List<String> pieces) {
        String first = pieces.get(0);
        if (!name.startsWith(first) || !name.endsWith(pieces.getLast())) {
            return false;
        } else if (pieces.size() == 1) {
            return name.length() == first.length();
        }
        int at = first.length();
        for (String piece : pieces.subList(1, pieces.size())) {
            int found = name.indexOf(piece, at);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
        }
        return true;
    }

    private static void add(InputStream in) throws IOException {
        Properties lists = new Properties();
        lists.load(in);
        for (KnownFrames list : values()) {
            Set<List<String>> patterns = PATTERNS.computeIfAbsent(list, _ -> new CopyOnWriteArraySet<>());
            String[] texts = lists.getProperty(list.name(), "").split("\\s+", -1);
            patterns.addAll(Arrays.stream(texts)
                    .map(text -> List.of(text.split("\\*", -1)))
                    .toList());
        }
    }
}
