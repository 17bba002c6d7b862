package contrail.model.data;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Tells apart recordings of one name, such as before/app.jfr and after/app.jfr. */
public final class OriginLabels {
    private OriginLabels() {}

    /**
     * Returns a label for each origin, in the same order. A label is the origin's name. Where files in different
     * folders share that name, as few of their folders as tell them apart are put in front of it.
     */
    public static List<String> of(List<Origin> origins) {
        Map<String, Set<List<String>>> foldersByName = new HashMap<>();
        for (Origin origin : origins) {
            foldersByName.computeIfAbsent(origin.name(), _ -> new HashSet<>()).add(foldersAbove(origin));
        }
        Map<String, Integer> depthByName = new HashMap<>();
        foldersByName.forEach((name, folders) -> depthByName.put(name, depthThatDiffers(folders)));
        return origins.stream()
                .map(origin -> prefix(foldersAbove(origin), depthByName.getOrDefault(origin.name(), 0)) + origin.name())
                .toList();
    }

    /** Returns the folders that lead to the origin's file, outermost first, without those that its name shows. */
    private static List<String> foldersAbove(Origin origin) {
        List<String> parts = new ArrayList<>();
        if (!origin.files().isEmpty()) {
            origin.files().getFirst().toAbsolutePath().normalize().forEach(part -> parts.add(part.toString()));
        }
        for (int hidden = 0; hidden < parts.size(); hidden++) {
            String shown = String.join("/", parts.subList(hidden, parts.size()));
            if (origin.name().startsWith(shown)) {
                return parts.subList(0, hidden);
            }
        }
        return parts;
    }

    private static int depthThatDiffers(Set<List<String>> folders) {
        int depth = 0;
        while (distinctPrefixes(folders, depth) < folders.size()) {
            depth++;
        }
        return depth;
    }

    private static long distinctPrefixes(Set<List<String>> folders, int depth) {
        return folders.stream().map(folder -> prefix(folder, depth)).distinct().count();
    }

    private static String prefix(List<String> folders, int depth) {
        List<String> innermost = folders.subList(Math.max(0, folders.size() - depth), folders.size());
        return innermost.stream().map(folder -> folder + "/").collect(Collectors.joining());
    }

    /** The first part of each one's path in which they differ, as "front" for case/front/app.jfr. Where that is not enough, their names. */
    public static List<String> shortest(List<Origin> origins) {
        List<List<String>> paths = origins.stream()
                .map(origin -> List.of(origin.place().split("!?/", -1)))
                .toList();
        int depth = paths.stream().mapToInt(List::size).min().orElse(0);
        return IntStream.range(0, depth)
                .mapToObj(part -> paths.stream().map(path -> path.get(part)).toList())
                .filter(names -> Set.copyOf(names).size() == names.size())
                .findFirst()
                .orElseGet(() -> origins.stream().map(Origin::name).toList());
    }
}
