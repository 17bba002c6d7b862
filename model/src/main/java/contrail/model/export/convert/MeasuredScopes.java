package contrail.model.export.convert;

import contrail.model.Scope;
import contrail.model.data.facts.Coverage;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.Measure;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The scopes that have stacks of one measure.
 *
 * @param several whether more than one recording was asked for, so that a stack must say which it is from
 */
record MeasuredScopes(Measure measure, List<Scope> scopes, boolean several, long total, List<String> notes) {
    static MeasuredScopes of(List<Scope> asked, @Nullable Measure chosen) throws NothingToWrite {
        Measure measure = chosen == null ? Measure.firstIn(asked.getFirst().facts()) : chosen;
        List<Scope> scopes = new ArrayList<>();
        List<String> notes = new ArrayList<>();
        long total = 0;
        for (Scope scope : asked) {
            String source = asked.size() > 1 ? scope.recording().name() + ": " : "";
            long weight = CallTree.of(scope, measure).root().total();
            if (weight == 0) {
                notes.add(source + whyEmpty(scope, measure));
                continue;
            }
            scopes.add(scope);
            total += weight;
            if (measure.isLowerBoundIn(scope.facts())) {
                notes.add(source + "The JVM recorded only a sample of some waits, so each figure is a lower bound.");
            }
        }
        if (scopes.isEmpty()) {
            throw new NothingToWrite(String.join(" ", notes));
        }
        notes.addFirst(measure + ": " + measure.format(total) + " in all.");
        return new MeasuredScopes(measure, List.copyOf(scopes), asked.size() > 1, total, List.copyOf(notes));
    }

    private static String whyEmpty(Scope scope, Measure measure) {
        Coverage coverage = scope.facts().coverage(measure.topic());
        if (!coverage.recorded()
                && CallTree.of(Scope.of(scope.recording()), measure).root().total() == 0) {
            return (measure + ": not recorded. " + coverage.advice()).strip();
        }
        String where = scope.isWhole() ? "recording." : "selection.";
        String leftOut = measure == Measure.DUMPS ? " Idle threads do not count." : "";
        return measure + ": none in the " + where + leftOut;
    }
}
