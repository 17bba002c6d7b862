package contrail.simulation;

import java.util.List;

/**
 * What a seed makes of the server.
 *
 * @param capacity how many can hold the resource at once
 * @param holder what the slow kind of request does while it holds the resource
 * @param background whether the slow kind is a job on a thread of its own
 * @param incident whether it is slow only for a part of the recording
 * @param timeoutMillis 0 if waiters never give up
 */
record Scenario(
        long seed,
        Shared shared,
        int capacity,
        boolean fair,
        int workers,
        Layout layout,
        Work holder,
        int slowMillis,
        boolean background,
        boolean incident,
        boolean worksAfterRelease,
        int thresholdMillis,
        double lagMillis,
        int timeoutMillis,
        boolean pauses,
        int bystanders) {

    static final long LENGTH = Clock.millis(20_000);
    static final long INCIDENT_START = Clock.millis(7_000);
    static final long INCIDENT_END = Clock.millis(14_000);

    enum Shared {
        LOCK,
        READ_WRITE_LOCK,
        POOL,
        SEMAPHORE,
        FUTURE
    }

    enum Work {
        SLEEP,
        ONE_READ,
        SEVERAL_READS,
        COMPUTE,
        NO_TRACE
    }

    /** Where the code acquires the resource. */
    enum Layout {
        /** Every kind of request does so in its own method. */
        INLINE,
        /** One method acquires, calls back and releases for all of them. */
        TEMPLATE,
        /** A method acquires and returns, so it is not on the holder's stack. */
        GUARD
    }

    static Scenario of(long seed, Dice dice) {
        Shared shared = dice.oneOf(List.of(Shared.values()));
        int capacity = switch (shared) {
            case LOCK -> 1;
            case READ_WRITE_LOCK -> 1000;
            case POOL -> (int) dice.scale(2, 21);
            case SEMAPHORE -> dice.whole(1, 8);
            case FUTURE -> dice.whole(1, 4);
        };
        boolean isLock = shared == Shared.LOCK || shared == Shared.READ_WRITE_LOCK;
        int workers = dice.whole(isLock ? 4 : Math.max(4, 2 * capacity), 60);
        return new Scenario(
                seed,
                shared,
                capacity,
                dice.chance(0.4),
                workers,
                dice.oneOf(List.of(Layout.values())),
                dice.oneOf(List.of(Work.values())),
                (int) dice.scale(60, 1200),
                isLock && dice.chance(0.4),
                dice.chance(0.6),
                dice.chance(0.5),
                dice.oneOf(List.of(0, 10, 20)),
                dice.scale(0.05, 15),
                dice.chance(0.25) ? (int) dice.scale(100, 2000) : 0,
                dice.chance(0.4),
                dice.whole(0, 8));
    }

    /** How many requests the resource serves side by side, if they exclude each other. */
    int lanes() {
        return shared == Shared.READ_WRITE_LOCK ? 1 : capacity;
    }

    static boolean isInIncident(long time) {
        return time >= INCIDENT_START && time < INCIDENT_END;
    }
}
