package contrail.views.pages.blocking;

import static java.util.Objects.requireNonNullElse;

import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import contrail.model.data.text.Names;
import contrail.model.threads.stalls.Deadlock;
import contrail.model.threads.wording.LockWording;
import contrail.views.draw.Hit;
import contrail.views.focus.Focus;
import contrail.views.graph.Graph;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** Adds waiter → lock → holder for the threads in and behind a deadlock. Threads of one pool at one lock become one node. */
final class DeadlockNodes {
    private static final int MOST_GROUPS = 40;

    /** A thread that holds a lock stays by itself. */
    private record Group(long lockId, int holder, String pool) {}

    private final WaitGraphBuilder graph;
    private final Recording recording;
    private final Set<Integer> deadlocked;

    DeadlockNodes(WaitGraphBuilder graph, Recording recording, List<Deadlock> deadlocks) {
        this.graph = graph;
        this.recording = recording;
        deadlocked = deadlocks.stream()
                .flatMap(deadlock -> deadlock.members().stream())
                .map(ThreadDump.Entry::thread)
                .collect(Collectors.toSet());
    }

    /** The ring is the deadlock that these threads are in or behind. */
    void add(List<ThreadDump.Entry> entries, Focus ring) {
        Set<Integer> owners = entries.stream().map(ThreadDump.Entry::owner).collect(Collectors.toSet());
        Map<Group, List<ThreadDump.Entry>> groups = new LinkedHashMap<>();
        for (ThreadDump.Entry entry : entries) {
            int holder = owners.contains(entry.thread()) ? entry.thread() : 0;
            Group group = new Group(entry.lockId(), holder, Names.pool(recording.threadName(entry.thread())));
            groups.computeIfAbsent(group, _ -> new ArrayList<>()).add(entry);
        }
        groups.values().stream().limit(MOST_GROUPS).forEach(group -> addGroup(group, ring));
    }

    private void addGroup(List<ThreadDump.Entry> group, Focus ring) {
        ThreadDump.Entry entry = group.getFirst();
        Graph.Role role = deadlocked.contains(entry.thread()) ? Graph.Role.DANGER : Graph.Role.PLAIN;
        NodeKey waiter = new NodeKey.DumpedThread(entry.thread());
        NodeKey lock = new NodeKey.DumpedLock(entry.lockId());
        NodeKey holder = new NodeKey.DumpedThread(entry.owner());
        graph.put(waiter, waiters(group, ring));
        graph.putIfAbsent(lock, () -> lock(entry, ring));
        graph.putIfAbsent(holder, () -> graph.group(recording.threadName(entry.owner()), List.of(entry.owner())));
        graph.link(waiter, lock, role, 0, 0);
        if (!graph.hasLink(lock, holder, Graph.Role.DANGER)) {
            graph.link(lock, holder, role, 0, 0);
        }
    }

    private Graph.Vertex waiters(List<ThreadDump.Entry> group, Focus ring) {
        int thread = group.getFirst().thread();
        String name = recording.threadName(thread);
        if (group.size() > 1) {
            return graph.group(
                    Names.pool(name),
                    group.stream().map(ThreadDump.Entry::thread).toList());
        } else if (deadlocked.contains(thread)) {
            return new Graph.Vertex(name, "deadlocked", Graph.Role.DANGER, new Hit(name, ring));
        }

        return new Graph.Vertex(name, "stuck behind it", Graph.Role.PLAIN, new Hit(name, new Focus.OneThread(thread)));
    }

    private Graph.Vertex lock(ThreadDump.Entry entry, Focus ring) {
        Hit hit = new Hit(requireNonNullElse(entry.lockClass(), "Class not recorded") + "\nFrom a thread dump", ring);
        return new Graph.Vertex(LockWording.lock(entry, recording), "", Graph.Role.HUB, hit);
    }
}
