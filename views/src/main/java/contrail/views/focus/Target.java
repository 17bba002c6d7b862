package contrail.views.focus;

import contrail.model.ThreadFilter;
import contrail.model.threads.LaneState;

/** What a click in a chart is about. */
public sealed interface Target permits Focus, Target.Toggle, Target.LaneLabel, Target.State, Target.Strip {
    /** Opens or closes a lane. */
    record Toggle(LaneKey lane) implements Target {}

    /** Selects the threads of a lane. */
    record LaneLabel(ThreadFilter threads) implements Target {}

    /** Shows or hides a thread state. */
    record State(LaneState state) implements Target {}

    /** The strip of the whole recording, where a drag moves the view. */
    record Strip() implements Target {}
}
