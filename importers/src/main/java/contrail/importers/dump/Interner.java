package contrail.importers.dump;

import contrail.importers.meaning.FrameText;
import contrail.model.table.Frame;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Keeps one copy of each frame, stack and text, because a series of dumps repeats nearly all of them. */
final class Interner {
    private final Map<String, Frame> frames = new HashMap<>();
    private final Map<List<Frame>, List<Frame>> stacks = new HashMap<>();
    private final Map<String, String> texts = new HashMap<>();
    private final Map<List<String>, List<String>> passages = new HashMap<>();
    private final Map<ThreadIdentity, ThreadIdentity> identities = new HashMap<>();

    Frame frame(String text) {
        return frames.computeIfAbsent(text, FrameText::parse);
    }

    List<Frame> stack(List<Frame> stack) {
        List<Frame> known = stacks.get(stack);
        if (known == null) {
            known = List.copyOf(stack);
            stacks.put(known, known);
        }
        return known;
    }

    String text(String text) {
        return texts.computeIfAbsent(text, same -> same);
    }

    List<String> lines(List<String> lines) {
        List<String> known = passages.get(lines);
        if (known == null) {
            known = lines.stream().map(this::text).toList();
            passages.put(known, known);
        }
        return known;
    }

    ThreadIdentity identity(ThreadIdentity identity) {
        return identities.computeIfAbsent(identity, same -> same);
    }
}
