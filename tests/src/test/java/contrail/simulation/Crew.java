package contrail.simulation;

import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Threads that take tasks from a queue, and are idle while it is empty. */
final class Crew {
    interface Task {
        void run(int thread, Runnable done);
    }

    private record Idle(int thread, long since) {}

    private final Activity activity;
    private final long lagNanos;
    private final List<Frame> idleStack;
    private final Deque<Idle> idle = new ArrayDeque<>();
    private final Deque<Task> backlog = new ArrayDeque<>();

    Crew(int size, Scenario scenario, Activity activity, List<Frame> idleStack) {
        this.activity = activity;
        this.idleStack = idleStack;
        lagNanos = Clock.millis(scenario.lagMillis());
        for (int i = 0; i < size; i++) {
            idle.add(new Idle(activity.tape().newThread(), 0));
        }
    }

    int backlog() {
        return backlog.size();
    }

    void submit(Task task) {
        if (idle.isEmpty()) {
            backlog.add(task);
            return;
        }
        Idle woken = idle.remove();
        activity.clock().after(activity.dice().around(lagNanos), () -> {
            activity.tape()
                    .waited(
                            Waits.Kind.PARK,
                            woken.thread(),
                            woken.since(),
                            activity.clock().now(),
                            idleStack,
                            Stacks.CONDITION);
            task.run(woken.thread(), () -> takeNext(woken.thread()));
        });
    }

    private void takeNext(int thread) {
        if (backlog.isEmpty()) {
            idle.add(new Idle(thread, activity.clock().now()));
        } else {
            backlog.remove().run(thread, () -> takeNext(thread));
        }
    }
}
