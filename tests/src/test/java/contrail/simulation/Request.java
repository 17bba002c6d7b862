package contrail.simulation;

import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * One kind of request.
 *
 * @param exclusive false for a reader of a read-write lock
 * @param waiting its stack while it waits for the resource
 * @param holding its stack while it holds the resource, without the frames of the work itself
 * @param afterwards likewise after the release
 */
record Request(
        String name,
        boolean exclusive,
        Scenario.Work work,
        Scenario.Work laterWork,
        List<Frame> waiting,
        List<Frame> holding,
        List<Frame> afterwards) {

    static Request of(
            String name,
            Scenario scenario,
            boolean exclusive,
            Scenario.Work work,
            Scenario.Work laterWork,
            List<Frame> root) {
        String type = "vex.app." + name;
        List<Frame> entered = Stacks.on(root, type + "Desk.accept:14");
        List<Frame> acquiring = switch (scenario.layout()) {
            case INLINE -> Stacks.on(entered, type + ".serve:30");
            case TEMPLATE -> Stacks.on(entered, "vex.store.Vault.within:20", type + ".serve:30");
            case GUARD -> Stacks.on(entered, "vex.store.Vault.enter:12", type + ".serve:30");
        };
        List<Frame> holding;
        if (scenario.shared() == Scenario.Shared.FUTURE) {
            holding = Stacks.on(
                    Stacks.EXECUTOR,
                    type + ".gather:52",
                    type + ".lambda$serve$0:29",
                    "java.util.concurrent.FutureTask.run:328");
        } else if (scenario.layout() == Scenario.Layout.TEMPLATE) {
            holding = Stacks.on(entered, type + ".gather:52", "vex.store.Vault.within:22", type + ".serve:30");
        } else {
            holding = Stacks.on(entered, type + ".gather:52", type + ".serve:32");
        }
        return new Request(
                name,
                exclusive,
                work,
                laterWork,
                Stacks.acquire(scenario, exclusive, acquiring),
                holding,
                Stacks.on(entered, type + ".finish:70", type + ".serve:36"));
    }

    /** Whether a description of code, given as some methods of its stack, fits this request while it holds the resource. */
    boolean holdsIn(List<Method> methods) {
        Set<String> held = Activity.stack(work, holding).stream()
                .map(frame -> frame.method().qualifiedName())
                .collect(Collectors.toSet());
        List<String> telling = methods.stream()
                .map(Method::qualifiedName)
                .filter(name -> !name.matches("java\\..*|qua\\.text\\..*"))
                .toList();
        return work != Scenario.Work.NO_TRACE && !telling.isEmpty() && held.containsAll(telling);
    }
}
