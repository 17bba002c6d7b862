package contrail.views.focus;

/** Names a lane of the timeline. */
public sealed interface LaneKey {
    record Pool(String name) implements LaneKey {}

    record OneThread(int thread) implements LaneKey {}
}
