package contrail.views.focus;

import contrail.model.Key;
import contrail.model.ThreadFilter;
import contrail.model.threads.LaneState;

/** What a click in a chart is about. */
public sealed interface Target permits Focus, Target.Toggle, Target.LaneLabel, Target.State, Target.Strip, Target.Row {
    /** Opens or closes a lane. */
    record Toggle(LaneKey lane) implements Target {}

    /** Selects the threads of a lane. */
    record LaneLabel(ThreadFilter threads) implements Target {}

    /** Shows or hides a thread state. */
    record State(LaneState state) implements Target {}

    /** The row of a listing that a part of a chart stands for. */
    record Row(Key key) implements Target {}

    /** The strip of the whole recording, where a drag moves the view. */
    record Strip() implements Target {}
}
