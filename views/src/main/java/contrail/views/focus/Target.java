package contrail.views.focus;

import contrail.model.ThreadFilter;
import contrail.model.ThreadState;
import contrail.model.data.Key;

/** What a click in a chart is about. */
public sealed interface Target
        permits Focus,
                Target.Toggle,
                Target.LaneLabel,
                Target.State,
                Target.Strip,
                Target.Row,
                Target.NameEdge,
                Target.Finding,
                Target.PageLink {
    /** Opens or closes a lane. */
    record Toggle(LaneKey lane) implements Target {}

    /** Selects the threads of a lane. */
    record LaneLabel(ThreadFilter threads) implements Target {}

    /** Shows or hides a thread state. */
    record State(ThreadState state) implements Target {}

    /** The row of a listing that a part of a chart stands for. */
    record Row(Key key) implements Target {}

    /** The strip of the whole recording, where a drag moves the view. */
    record Strip() implements Target {}

    /** The edge between the names of lanes and the lanes, which can be dragged. */
    record NameEdge() implements Target {}

    /** A finding, by its place in the ranking. */
    record Finding(int position) implements Target {}

    /** Leads to the page with this id. */
    record PageLink(String id) implements Target {}
}
