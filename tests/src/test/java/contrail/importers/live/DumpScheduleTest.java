package contrail.importers.live;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

/** Which dumps a watch asks for, seen through a link that only notes the requests. */
class DumpScheduleTest {
    private static final String IDLE =
            "- parking to wait for  <0x01> (a java.util.concurrent.locks.AbstractQueuedSynchronizer$ConditionObject)";
    private static final String LOCKED_OUT =
            "- parking to wait for  <0x01> (a java.util.concurrent.locks.ReentrantLock$NonfairSync)";

    private record NotingLink(String dump, long usedHeapBytes, List<String> requests) implements Link {
        @Override
        public String threadDump(boolean withLockOwners) {
            requests.add(withLockOwners ? "owners" : "plain");
            return dump;
        }

        @Override
        public boolean dumpVirtualThreads(Path file) {
            requests.add("virtual");
            return false;
        }

        @Override
        public boolean hasEnded() {
            return false;
        }

        @Override
        public Feed record(ChunkFolder folder, Duration lease) {
            throw new UnsupportedOperationException();
        }

        @Override
        public List<ExistingRecording> recordings() {
            return List.of();
        }

        @Override
        public void fetch(long recordingId, OutputStream out) {
            throw new UnsupportedOperationException();
        }

        @Override
        public void close() {}
    }

    private static List<String> requests(String dump, long usedHeapBytes) throws IOException {
        NotingLink link = new NotingLink(dump, usedHeapBytes, new ArrayList<>());
        try (ChunkFolder folder = new ChunkFolder(Watch.Limits.DEFAULT)) {
            new DumpSchedule(link, folder).takeIfDue();
        }
        return link.requests();
    }

    @Test
    void walksTheHeapOnlyIfALockIsAwaitedAndTheHeapIsSmall() throws IOException {
        assertThat(requests(IDLE, 1 << 20)).containsExactly("plain");
        assertThat(requests(LOCKED_OUT, 1 << 20)).containsExactly("plain", "owners");
        assertThat(requests(LOCKED_OUT, 8L << 30)).containsExactly("plain");
    }

    @Test
    void asksForVirtualThreadsWhereThereAreAny() throws IOException {
        assertThat(requests("\"VirtualThread-unparker\" #31 daemon", 0)).containsExactly("plain", "virtual");
    }
}
