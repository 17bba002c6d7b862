package contrail.model.topics.jvm;

import contrail.model.Recording;
import contrail.model.data.facts.Coverage;
import contrail.model.data.facts.Facts;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.data.text.Units;
import contrail.model.threads.waits.CodeOwners;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Words for the JVM's own work. */
public final class JvmWording {
    private JvmWording() {}

    /** The innermost of the user's own methods on the stack, or else the innermost outside the JDK. */
    public static Optional<Method> site(Recording recording, List<Frame> stack) {
        CodeOwners owners = CodeOwners.of(recording);
        return Stream.concat(
                        owners.own(stack).stream(),
                        owners.outsideJdk(stack).stream().map(Frame::method))
                .findFirst();
    }

    /** Says that a topic is not recorded, or what its events leave out. */
    public static List<String> notes(Facts facts, Topic topic) {
        Coverage coverage = facts.coverage(topic);
        if (!coverage.recorded()) {
            return List.of(topic.label() + ": not recorded. " + coverage.advice());
        }
        List<String> notes = new ArrayList<>();
        if (coverage.thresholdNanos() > 0) {
            notes.add(topic.label() + " under " + Units.duration(coverage.thresholdNanos()) + " are not recorded.");
        }
        notes.addAll(coverage.caveats());
        return notes;
    }
}
