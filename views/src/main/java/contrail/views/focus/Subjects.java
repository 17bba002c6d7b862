package contrail.views.focus;

import contrail.model.Scope;
import contrail.model.data.table.EventRef;
import contrail.model.threads.dumps.SelectedDumps;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.stalls.Stalls;
import contrail.model.topics.requests.Request;
import contrail.model.topics.requests.Requests;
import contrail.model.topics.stacks.CallTree;
import contrail.model.topics.stacks.HotMethods;
import contrail.model.topics.stacks.Measure;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** What pages are about while the user has chosen nothing. Each is no focus if there is none. Not for the FX thread. */
public final class Subjects {
    private Subjects() {}

    public static Focus costliestStall(Scope scope) {
        return deadlock(scope)
                .or(() -> Stalls.of(scope).apartFromDeadlocks().stream()
                        .findFirst()
                        .map(stall -> new Focus.Stall(stall.id())))
                .orElse(Focus.none());
    }

    public static Focus hottestMethod(Scope scope, Measure measure) {
        CallTree tree = CallTree.of(scope, measure);
        return HotMethods.ownFirst(scope, measure).methods().stream()
                .findFirst()
                .map(method -> MethodFocus.of(tree, method))
                .orElse(Focus.none());
    }

    public static Focus slowestRequest(Scope scope) {
        return Requests.of(scope.recording()).in(scope).stream()
                .map(Request::event)
                .max(Comparator.comparingLong(EventRef::duration))
                .<Focus>map(Focus.Event::new)
                .orElse(Focus.none());
    }

    public static Focus worstDump(Scope scope) {
        return SelectedDumps.of(scope)
                .worst()
                .<Focus>map(census -> new Focus.Dumped(census.dump(), List.of()))
                .orElse(Focus.none());
    }

    private static Optional<Focus> deadlock(Scope scope) {
        return Deadlock.of(scope).stream().findFirst().map(Focus.Ring::new);
    }
}
