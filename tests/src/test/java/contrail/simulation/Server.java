package contrail.simulation;

import contrail.model.Scope;
import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import contrail.model.threads.stalls.Stalls;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** A server whose requests arrive at random and share one resource. One kind of request holds it for too long. */
final class Server {
    private static final int MOST_QUEUED = 100;
    private static final List<Scenario.Work> USUAL_WORK =
            List.of(Scenario.Work.ONE_READ, Scenario.Work.SEVERAL_READS, Scenario.Work.COMPUTE, Scenario.Work.SLEEP);

    private final Dice dice;
    private final Scenario scenario;
    private final Clock clock = new Clock();
    private final Activity activity;
    private final List<Request> quick = new ArrayList<>();
    private final Request slow;
    private final Truth truth;
    private final Gate gate;
    private final Futures futures;
    private final Crew workers;
    private final long arrivalGap;
    private final long quickHold;
    private final long slowGap;
    private final long laterNanos;

    Server(long seed) {
        dice = new Dice(seed);
        scenario = Scenario.of(seed, dice);
        activity = new Activity(clock, new Tape(scenario, dice), dice);
        boolean ownLoop = dice.chance(0.3);
        List<Frame> loop = ownLoop ? Stacks.on(Stacks.THREAD, "qua.serve.Hand.run:44") : Stacks.EXECUTOR;
        List<Frame> idle =
                ownLoop ? Stacks.take(Stacks.on(Stacks.THREAD, "qua.serve.Hand.run:42"), false) : Stacks.IDLE_EXECUTOR;
        List<Frame> root = Stacks.on(loop, "qua.serve.Switchboard.route:77", "qua.serve.Errand.run:19");
        slow = addKinds(root);
        truth = new Truth(clock, Stream.concat(quick.stream(), Stream.of(slow)).toList());
        workers = new Crew(scenario.workers(), scenario, activity, idle);
        gate = new Gate(scenario, activity, truth);
        futures = new Futures(scenario, activity, truth);
        // The quick requests use a small part of the resource. The slow ones use from a good part of it to more than
        // there is.
        arrivalGap = Clock.millis(dice.scale(10, 60));
        quickHold = Math.round(arrivalGap * scenario.lanes() * dice.scale(0.02, 0.3));
        double slowLoad = scenario.lanes() == 1 ? dice.scale(0.2, 1.1) : dice.scale(0.7, 1.5);
        slowGap = Clock.millis(scenario.slowMillis() / (slowLoad * scenario.lanes()));
        laterNanos = Clock.millis(dice.scale(3, 150));
    }

    /** Adds the quick kinds and returns the slow one. Under a read-write lock it is mostly a writer, and else a reader that holds writers up. */
    private Request addKinds(List<Frame> root) {
        boolean hasReaders = scenario.shared() == Scenario.Shared.READ_WRITE_LOCK;
        boolean slowReads = hasReaders && dice.chance(0.25);
        for (String name : List.of("Amber", "Birch", "Cedar", "Dune").subList(0, dice.whole(2, 4))) {
            boolean exclusive = !hasReaders || (slowReads && quick.isEmpty());
            quick.add(Request.of(name, scenario, exclusive, dice.oneOf(USUAL_WORK), dice.oneOf(USUAL_WORK), root));
        }
        List<Frame> slowRoot = scenario.background() ? Stacks.on(Stacks.THREAD, "vex.app.Rota.run:18") : root;
        return Request.of("Tardy", scenario, !slowReads, scenario.holder(), dice.oneOf(USUAL_WORK), slowRoot);
    }

    Outcome run() {
        arrive(arrivalGap, () -> dice.oneOf(quick));
        if (scenario.background()) {
            runJob(activity.tape().newThread());
        } else {
            arrive(slowGap, () -> slow);
        }
        for (int i = 0; i < scenario.bystanders(); i++) {
            new Bystanders(activity).start(i);
        }
        clock.runUntil(Scenario.LENGTH);
        return Outcome.of(
                scenario,
                truth.stalledNanosByHolder(),
                Stalls.of(Scope.of(activity.tape().toRecording())));
    }

    private void arrive(long meanGap, Supplier<Request> kinds) {
        clock.after(dice.gap(meanGap), () -> {
            Request kind = kinds.get();
            if (workers.backlog() < MOST_QUEUED) {
                workers.submit((thread, done) -> serve(thread, kind, done));
            }
            arrive(meanGap, kinds);
        });
    }

    private void runJob(int thread) {
        List<Frame> resting = Stacks.sleep(Stacks.on(Stacks.THREAD, "vex.app.Rota.run:17"));
        activity.waitFor(
                Waits.Kind.SLEEP, thread, slowGap, resting, null, () -> serve(thread, slow, () -> runJob(thread)));
    }

    private void serve(int thread, Request kind, Runnable done) {
        Runnable finish = () -> finish(thread, kind, done);
        if (scenario.shared() == Scenario.Shared.FUTURE) {
            futures.call(thread, kind, holdNanos(kind), finish);
            return;
        }
        Runnable release = () -> {
            gate.release(kind);
            finish.run();
        };
        gate.acquire(
                thread,
                kind,
                () -> activity.perform(thread, kind.work(), holdNanos(kind), kind.holding(), release),
                done);
    }

    private long holdNanos(Request kind) {
        boolean isSlowNow = kind.equals(slow) && (!scenario.incident() || Scenario.isInIncident(clock.now()));
        long slowHold = Clock.millis(scenario.slowMillis());
        if (isSlowNow) {
            return dice.around(slowHold);
        }
        return dice.around(kind.equals(slow) ? Math.min(quickHold, slowHold / 10) : quickHold);
    }

    private void finish(int thread, Request kind, Runnable done) {
        if (scenario.worksAfterRelease()) {
            activity.perform(thread, kind.laterWork(), dice.around(laterNanos), kind.afterwards(), done);
        } else {
            clock.after(Clock.millis(0.1), done);
        }
    }
}
