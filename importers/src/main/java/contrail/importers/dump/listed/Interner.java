package contrail.importers.dump.listed;

import contrail.importers.meaning.FrameText;
import contrail.model.data.table.Frame;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** Keeps one copy of each frame, stack and text, because a series of dumps repeats nearly all of them. Threads may share it. */
public final class Interner {
    private final Map<String, Frame> frames = new ConcurrentHashMap<>();
    private final Map<List<Frame>, List<Frame>> stacks = new ConcurrentHashMap<>();
    private final Map<String, String> texts = new ConcurrentHashMap<>();
    private final Map<List<String>, List<String>> passages = new ConcurrentHashMap<>();
    private final Map<ThreadIdentity, ThreadIdentity> identities = new ConcurrentHashMap<>();

    public Frame frame(String text) {
        return frames.computeIfAbsent(text, FrameText::parse);
    }

    public List<Frame> stack(List<Frame> stack) {
        List<Frame> known = stacks.get(stack);
        return known != null ? known : stacks.computeIfAbsent(List.copyOf(stack), same -> same);
    }

    public String text(String text) {
        return texts.computeIfAbsent(text, same -> same);
    }

    public List<String> lines(List<String> lines) {
        List<String> known = passages.get(lines);
        return known != null
                ? known
                : passages.computeIfAbsent(lines.stream().map(this::text).toList(), same -> same);
    }

    public ThreadIdentity identity(ThreadIdentity identity) {
        return identities.computeIfAbsent(identity, same -> same);
    }
}
