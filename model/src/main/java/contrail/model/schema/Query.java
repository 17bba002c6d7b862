package contrail.model.schema;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.Workspace;
import contrail.model.data.facts.Topic;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * What a command is asked.
 *
 * @param scope a part of the workspace's combined recording
 */
public record Query(Workspace workspace, Scope scope, TextOptions text) {
    /** A sentence for each of the topics that was not recorded. */
    public List<String> missing(Topic... topics) {
        return Arrays.stream(topics)
                .filter(topic -> !scope.facts().coverage(topic).recorded())
                .map(topic -> topic.label() + ": not recorded. "
                        + scope.facts().coverage(topic).advice())
                .toList();
    }

    /** A result that people read under the headline and the notes, and in which programs find both. */
    public Result told(String headline, List<String> notes, Map<String, Object> figures, List<Listing<?>> listings) {
        Map<String, Object> values = new LinkedHashMap<>(Map.of("headline", headline));
        values.put("notes", notes);
        values.putAll(new TreeMap<>(figures));
        List<String> lead = Stream.concat(Stream.of(headline), notes.stream())
                .filter(sentence -> !sentence.isEmpty())
                .toList();
        return new Result(source(), lead, values, listings);
    }

    public String source() {
        return scope.recording().name();
    }
}
