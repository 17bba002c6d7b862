package contrail.importers.dump;

import java.util.List;
import java.util.stream.IntStream;

/**
 * A thread to be written into a dump. It holds a monitor whose number is its own id.
 *
 * @param methods those of {@code shop.Till}, innermost first; the line of each is its place, counted from 1
 * @param owner the id of the thread whose monitor it is blocked on; 0 if it runs
 */
record Scripted(int id, String name, List<String> methods, int owner) {
    boolean isBlocked() {
        return owner != 0;
    }

    String state() {
        return isBlocked() ? "BLOCKED" : "RUNNABLE";
    }

    List<String> frames() {
        return IntStream.range(0, methods.size())
                .mapToObj(i -> "shop.Till." + methods.get(i) + "(Till.java:" + (i + 1) + ")")
                .toList();
    }
}
