package contrail.model.wording;

import contrail.model.Recording;
import contrail.model.Units;
import contrail.model.facts.Coverage;
import contrail.model.facts.Facts;
import contrail.model.facts.Topic;
import contrail.model.table.Frame;
import contrail.model.table.Method;
import contrail.model.waits.CodeOwners;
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
