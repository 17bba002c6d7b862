package contrail.importers.dump.entries;

import contrail.importers.dump.listed.DumpHeader;
import contrail.importers.dump.listed.Interner;
import contrail.importers.dump.listed.ListedDump;
import contrail.importers.dump.listed.ListedThread;
import contrail.importers.dump.listed.ThreadIdentity;
import contrail.model.data.facts.ThreadDump;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToIntFunction;

/** A dump that has been read, but is not yet part of a recording. */
public record ParsedDump(DumpHeader header, List<Member> members, boolean listsLockOwners) {
    /**
     * One thread. A number is {@code Column.ABSENT} if the dump does not give it.
     *
     * @param entry refers to threads by their place in this dump, counted from 1
     */
    public record Member(ThreadIdentity identity, ThreadDump.Entry entry, long waitCount) {
        public long ageNanos() {
            return entry.extras().ageNanos();
        }

        public long cpuNanos() {
            return entry.extras().cpuNanos();
        }
    }

    public static ParsedDump of(ListedDump dump, Interner interner) {
        List<ThreadDump.Entry> entries = DumpEntries.of(dump, interner);
        List<Member> members = new ArrayList<>(entries.size());
        Map<String, Integer> namesakes = new HashMap<>();
        for (ListedThread thread : dump.threads) {
            int before = thread.hasNoId() ? namesakes.merge(thread.name, 1, Integer::sum) - 1 : 0;
            ThreadIdentity identity = interner.identity(ThreadIdentity.of(thread, before));
            members.add(new Member(identity, entries.get(members.size()), thread.waitCount));
        }
        boolean listsLockOwners = dump.threads.stream().anyMatch(thread -> thread.listsSynchronizers);
        return new ParsedDump(dump.header, members, listsLockOwners);
    }

    /** Returns the dump at the given time, with the ids that its threads have in a recording. */
    public ThreadDump placed(long timeNanos, ToIntFunction<ThreadIdentity> ids) {
        int[] threadMap = new int[members.size() + 1];
        for (int i = 0; i < members.size(); i++) {
            threadMap[i + 1] = ids.applyAsInt(members.get(i).identity());
        }
        List<ThreadDump.Entry> entries = members.stream().map(Member::entry).toList();
        return new ThreadDump(timeNanos, entries, !header.cut, listsLockOwners).moved(0, threadMap);
    }
}
