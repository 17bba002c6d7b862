package contrail.model.schema;

import contrail.model.Scope;
import contrail.model.TextOptions;
import contrail.model.Workspace;
import contrail.model.data.facts.Topic;
import java.util.Arrays;
import java.util.List;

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

    public String source() {
        return scope.recording().name();
    }
}
