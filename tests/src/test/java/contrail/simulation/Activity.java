package contrail.simulation;

import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Lets a thread spend time, and leaves on the tape what that kind of work leaves. */
record Activity(Clock clock, Tape tape, Dice dice) {

    static List<Frame> stack(Scenario.Work work, List<Frame> callers) {
        return switch (work) {
            case SLEEP -> Stacks.sleep(Stacks.on(callers, "qua.pace.Pacer.linger:9"));
            case ONE_READ, SEVERAL_READS ->
                Stacks.read(Stacks.on(callers, "qua.wire.Link.receive:88", "qua.wire.Link.exchange:41"));
            case COMPUTE, NO_TRACE -> Stacks.on(callers, "qua.calc.Mill.grind:25");
        };
    }

    void perform(int thread, Scenario.Work work, long nanos, List<Frame> callers, Runnable then) {
        List<Frame> stack = stack(work, callers);
        switch (work) {
            case SLEEP -> waitFor(Waits.Kind.SLEEP, thread, nanos, stack, null, then);
            case ONE_READ -> read(thread, 1, nanos, stack, then);
            case SEVERAL_READS -> {
                int reads = dice.whole(2, 8);
                read(thread, reads, nanos / reads, stack, then);
            }
            case COMPUTE -> {
                tape.computed(thread, clock.now(), clock.now() + nanos, stack);
                clock.after(nanos, then);
            }
            case NO_TRACE -> clock.after(nanos, then);
        }
    }

    private void read(int thread, int reads, long eachNanos, List<Frame> stack, Runnable then) {
        if (reads == 0) {
            then.run();
            return;
        }
        waitFor(
                Waits.Kind.SOCKET_READ,
                thread,
                dice.around(eachNanos),
                stack,
                "far.example:7000",
                () -> read(thread, reads - 1, eachNanos, stack, then));
    }

    /** After a wait a thread always runs for a moment, to take in what it got. */
    void waitFor(Waits.Kind kind, int thread, long nanos, List<Frame> stack, @Nullable String subject, Runnable then) {
        long start = clock.now();
        clock.after(nanos, () -> {
            tape.waited(kind, thread, start, clock.now(), stack, subject);
            clock.after(Clock.millis(dice.scale(0.01, 1)), then);
        });
    }
}
