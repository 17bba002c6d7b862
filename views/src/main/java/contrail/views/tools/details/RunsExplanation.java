package contrail.views.tools.details;

import contrail.model.Recording;
import contrail.model.TextOptions;
import contrail.model.data.text.Names;
import contrail.model.data.text.Units;
import contrail.model.topics.stacks.MethodRuns;
import java.util.ArrayList;
import java.util.List;

/** The details of a method whose runs are marked in the timeline. */
final class RunsExplanation {
    private RunsExplanation() {}

    static List<Part> of(Recording recording, MethodRuns runs, TextOptions options) {
        Part title = new Part.Title(Names.simpleMethod(runs.method()));
        if (runs.isEmpty()) {
            return List.of(title, new Part.Sentence("The thread that ran it is not recorded."));
        }
        long threads = runs.threads().count();
        List<String> names = new ArrayList<>(runs.threads()
                .limit(Explanation.MOST_LISTED)
                .mapToObj(recording::threadName)
                .toList());
        if (threads > names.size()) {
            names.add("and " + Units.count(threads - names.size()) + " more");
        }
        return List.of(
                title,
                new Part.Sentence(
                        "The marks on the lanes show where " + runs.measure().inSentence() + " found it on the stack."),
                new Part.Pair("Seen", options.range(runs.range())),
                Part.Lines.of("Seen in " + Units.count(threads, "thread"), names));
    }
}
