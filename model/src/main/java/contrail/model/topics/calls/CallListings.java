package contrail.model.topics.calls;

import contrail.model.Scope;
import contrail.model.data.Key;
import contrail.model.data.facts.Topic;
import contrail.model.data.table.Column;
import contrail.model.schema.Listing;
import contrail.model.schema.Query;
import contrail.model.schema.Result;
import contrail.model.schema.ValueType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** The tables of traced calls. */
public final class CallListings {
    private CallListings() {}

    /** A method of which no call has both ends has no times. */
    public static Listing<MethodTimes> methods(Scope scope) {
        return Listing.of("methods", "Methods", MethodTimes.of(scope), row -> Key.named(row.name()))
                .comparedBy("totalNanos", "Total time", Topic.CALLS)
                .with("name", "Method", ValueType.TEXT, MethodTimes::name)
                .with("calls", "Calls", ValueType.COUNT, MethodTimes::calls)
                .with(
                        "totalNanos",
                        "Total",
                        ValueType.DURATION,
                        row -> row.hasTotal() ? row.totalNanos() : Column.ABSENT)
                .with("selfNanos", "Self", ValueType.DURATION, row -> known(row, row.selfNanos()))
                .with(
                        "p99Nanos",
                        "p99",
                        ValueType.DURATION,
                        row -> known(row, row.complete().p99Nanos()))
                .with("maxNanos", "Max", ValueType.DURATION, MethodTimes::maxNanos)
                .with("exceptions", "Threw", ValueType.COUNT, row -> row.isTimed() ? Column.ABSENT : row.exceptions())
                .with(
                        "incomplete",
                        "Open-ended",
                        ValueType.COUNT,
                        row -> row.isTimed()
                                ? Column.ABSENT
                                : row.calls() - row.complete().count())
                .with("meanNanos", "Mean", ValueType.DURATION, CallListings::mean)
                .withData("timed", ValueType.TEXT, MethodTimes::isTimed);
    }

    public static Listing<AgentResults> jvmti(Scope scope) {
        return Listing.of(
                        "jvmti", "JVMTI calls", AgentResults.of(scope), row -> Key.named(row.function(), row.result()))
                .with("function", "Function", ValueType.TEXT, AgentResults::function)
                .with("result", "Result", ValueType.TEXT, AgentResults::result)
                .with("calls", "Calls", ValueType.COUNT, AgentResults::calls)
                .with("explanation", "Meaning", ValueType.TEXT, AgentResults::explanation);
    }

    private static long mean(MethodTimes row) {
        if (!row.hasTotal()) {
            return Column.ABSENT;
        }
        return row.isTimed()
                ? row.totalNanos() / row.calls()
                : row.complete().totalNanos() / row.complete().count();
    }

    private static long known(MethodTimes row, long nanos) {
        return row.complete().count() == 0 ? Column.ABSENT : nanos;
    }

    public static Result result(Query query) {
        List<String> notes = new ArrayList<>(query.missing(Topic.CALLS, Topic.AGENT_CALLS));
        notes.addAll(query.scope().facts().coverage(Topic.CALLS).caveats());
        return new Result(
                query.source(), notes, Map.of("notes", notes), List.of(methods(query.scope()), jvmti(query.scope())));
    }
}
