package contrail.views.calls;

import contrail.model.Scope;
import contrail.model.calls.AgentResults;
import contrail.model.calls.MethodTimes;
import contrail.model.table.Column;
import contrail.views.listing.Cell;
import contrail.views.listing.Listing;

/** The tables of traced calls. */
public final class CallListings {
    private CallListings() {}

    /** A method of which no call has both ends has no times. */
    public static Listing<MethodTimes> methods(Scope scope) {
        return Listing.of("methods", "Methods", MethodTimes.of(scope))
                .with("name", "Method", Cell.TEXT, MethodTimes::name)
                .with("calls", "Calls", Cell.COUNT, MethodTimes::calls)
                .with("totalNanos", "Total", Cell.DURATION, row -> known(row, row.totalNanos()))
                .with("selfNanos", "Self", Cell.DURATION, row -> known(row, row.selfNanos()))
                .with(
                        "p99Nanos",
                        "p99",
                        Cell.DURATION,
                        row -> known(row, row.complete().p99Nanos()))
                .with(
                        "maxNanos",
                        "Max",
                        Cell.DURATION,
                        row -> known(row, row.complete().maxNanos()))
                .with("exceptions", "Threw", Cell.COUNT, MethodTimes::exceptions)
                .with(
                        "incomplete",
                        "Open-ended",
                        Cell.COUNT,
                        row -> row.calls() - row.complete().count());
    }

    public static Listing<AgentResults> jvmti(Scope scope) {
        return Listing.of("jvmti", "JVMTI calls", AgentResults.of(scope))
                .with("function", "Function", Cell.TEXT, AgentResults::function)
                .with("result", "Result", Cell.TEXT, AgentResults::result)
                .with("calls", "Calls", Cell.COUNT, AgentResults::calls)
                .with("explanation", "Meaning", Cell.TEXT, AgentResults::explanation);
    }

    private static long known(MethodTimes row, long nanos) {
        return row.complete().count() == 0 ? Column.ABSENT : nanos;
    }
}
