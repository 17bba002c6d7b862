package contrail.model.threads.waits;

import static java.util.Objects.requireNonNull;

import contrail.model.data.table.Method;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;

/** The lists of frames in {@code known-frames.properties}. */
public enum KnownFrames {
    IDLE,
    REQUEST,
    EVENT_LOOP,
    QUERY,
    JDK,
    LIBRARY,
    HOST,
    TOOLKIT;

    private static final Map<KnownFrames, List<List<String>>> PATTERNS = read();

    /** The lists that hold the method. Native code outside any class counts as the JDK's. */
    static Set<KnownFrames> of(Method method) {
        Set<KnownFrames> lists = EnumSet.noneOf(KnownFrames.class);
        String name = method.qualifiedName();
        PATTERNS.forEach((list, patterns) -> {
            if (patterns.stream().anyMatch(pattern -> matches(name, pattern))) {
                lists.add(list);
            }
        });
        if (method.className().isEmpty()) {
            lists.add(JDK);
        }
        return lists;
    }

    /** The pieces are the texts between a pattern's stars. */
    private static boolean matches(String name, List<String> pieces) {
        if (pieces.size() == 1) {
            return name.equals(pieces.getFirst());
        } else if (!name.startsWith(pieces.getFirst()) || !name.endsWith(pieces.getLast())) {
            return false;
        }
        int at = pieces.getFirst().length();
        for (String piece : pieces.subList(1, pieces.size())) {
            int found = name.indexOf(piece, at);
            if (found < 0) {
                return false;
            }
            at = found + piece.length();
        }
        return true;
    }

    private static Map<KnownFrames, List<List<String>>> read() {
        Properties lists = new Properties();
        try (InputStream in = requireNonNull(KnownFrames.class.getResourceAsStream("known-frames.properties"))) {
            lists.load(in);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        Map<KnownFrames, List<List<String>>> patterns = new EnumMap<>(KnownFrames.class);
        for (KnownFrames list : values()) {
            String[] texts = lists.getProperty(list.name(), "").split("\\s+", -1);
            patterns.put(
                    list,
                    Arrays.stream(texts)
                            .map(text -> List.of(text.split("\\*", -1)))
                            .toList());
        }
        return patterns;
    }
}
