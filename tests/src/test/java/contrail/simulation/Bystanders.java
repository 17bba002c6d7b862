package contrail.simulation;

import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import java.util.List;

/** Threads that never touch the resource, but are there to be blamed. */
record Bystanders(Activity activity) {
    private enum Role {
        SLEEPER,
        POLLER,
        INCIDENT_READER,
        BUSY,
        INCIDENT_BUSY
    }

    void start(int number) {
        Dice dice = activity.dice();
        Role role = dice.oneOf(List.of(Role.values()));
        String type = "vex.side.Chore" + number;
        List<Frame> stack = Stacks.on(Stacks.THREAD, type + ".step:33", type + ".round:21", type + ".run:12");
        long period = Clock.millis(role == Role.POLLER ? dice.scale(10, 100) : dice.scale(50, 1500));
        int thread = activity.tape().newThread();
        boolean onlyInIncident = role == Role.INCIDENT_READER || role == Role.INCIDENT_BUSY;
        long delay = dice.gap(period) + (onlyInIncident ? Scenario.INCIDENT_START : 0);
        long end = onlyInIncident ? Scenario.INCIDENT_END : Scenario.LENGTH;
        activity.clock().after(delay, () -> repeat(thread, role, period, stack, end));
    }

    private void repeat(int thread, Role role, long period, List<Frame> stack, long end) {
        if (activity.clock().now() >= end) {
            return;
        }
        Runnable again = () -> repeat(thread, role, period, stack, end);
        switch (role) {
            case SLEEPER -> activity.perform(thread, Scenario.Work.SLEEP, period, stack, again);
            case POLLER ->
                activity.waitFor(Waits.Kind.PARK, thread, period, Stacks.take(stack, true), Stacks.CONDITION, again);
            case INCIDENT_READER -> activity.perform(thread, Scenario.Work.ONE_READ, period, stack, again);
            case BUSY, INCIDENT_BUSY -> activity.perform(thread, Scenario.Work.COMPUTE, period, stack, again);
        }
    }
}
