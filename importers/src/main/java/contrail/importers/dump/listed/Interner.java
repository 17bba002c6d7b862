package contrail.importers.dump.listed;

import contrail.importers.meaning.FrameText;
import contrail.model.data.table.Frame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps one copy of each frame, stack and text, because a series of dumps repeats nearly all of them. */
public final class Interner {
    private final Map<String, Frame> frames = new HashMap<>();
    private final Map<List<Frame>, List<Frame>> stacks = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<List<String>, List<String>> passages = new HashMap<>();
    private final Map<ThreadIdentity, ThreadIdentity> identities = new HashMap<>();

    public Frame frame(String text) {
        return frames.computeIfAbsent(text, FrameText::parse);
    }

    public List<Frame> stack(List<Frame> stack) {
        List<Frame> known = stacks.get(stack);
        if (known == null) {
            known = List.copyOf(stack);
            stacks.put(known, known);
        }
        return known;
    }

    public String text(String text) {
        return texts.computeIfAbsent(text, same -> same);
    }

    public List<String> lines(List<String> lines) {
        List<String> known = passages.get(lines);
        if (known == null) {
            known = lines.stream().map(this::text).toList();
            passages.put(known, known);
        }
        return known;
    }

    public ThreadIdentity identity(ThreadIdentity identity) {
        return identities.computeIfAbsent(identity, same -> same);
    }
}
