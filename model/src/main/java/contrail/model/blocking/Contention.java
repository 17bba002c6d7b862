package contrail.model.blocking;

import contrail.model.Scope;
import java.util.List;

/**
 * All that a scope shows about locks.
 *
 * @param unfinished waits that only a thread dump shows
 * @param parks waits for {@code java.util.concurrent} locks, whose owners are not recorded
 */
public record Contention(
        Blocking blocking, List<Deadlock> deadlocks, List<UnfinishedWaits> unfinished, List<WaitGroup> parks) {
    public static Contention of(Scope scope) {
        return scope.cached(
                Contention.class,
                _ -> new Contention(
                        Blocking.of(scope), Deadlock.of(scope), UnfinishedWaits.of(scope), WaitGroup.lockParks(scope)));
    }

    public Scope scope() {
        return blocking.scope();
    }
}
