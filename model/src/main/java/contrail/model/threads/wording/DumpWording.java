package contrail.model.threads.wording;

import contrail.model.Recording;
import contrail.model.data.facts.ThreadDump;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.DumpedWait;
import contrail.model.threads.waits.StallKind;
import contrail.model.threads.waits.WaitIndex;

/** Says what a dump shows of a thread. */
public final class DumpWording {
    private DumpWording() {}

    /** As in "blocked, waiting for the monitor of Ledger in Bank.transfer", "parked, idle" or "running in Sum.add". */
    public static String activity(ThreadDump.Entry entry, Recording recording) {
        String state = entry.state().phrase();
        DumpedWait wait = DumpedWait.of(recording, entry).orElse(null);
        if (wait != null && WaitIndex.of(recording).isIdle(entry)) {
            return state + ", idle";
        } else if (wait == null || wait.place().resource().kind() == StallKind.SLEEP) {
            return state + place(entry, recording);
        }
        return state + ", waiting for " + ResourceWording.of(wait.place().resource()) + place(entry, recording);
    }

    /** As in " in Bank.transfer"; empty if the thread runs only the JDK's code. */
    public static String place(ThreadDump.Entry entry, Recording recording) {
        return CodeOwners.of(recording).outsideJdk(entry.stack()).stream()
                .findFirst()
                .map(frame -> " in " + frame.method().sourceName())
                .orElse("");
    }
}
