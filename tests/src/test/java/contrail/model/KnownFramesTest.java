package contrail.model;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.model.data.Origin;
import contrail.model.data.facts.Facts;
import contrail.model.data.table.Frame;
import contrail.model.data.table.Method;
import contrail.model.threads.waits.CodeOwners;
import contrail.model.threads.waits.KnownFrames;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class KnownFramesTest {
    @Test
    void aUserAddsRowsBesideTheShippedOnes(@TempDir Path folder) throws IOException {
        Method own = new Method("org.example.knownframes.Mailbox", "nextLetter", "");
        Method shipped = new Method("java.util.concurrent.ThreadPoolExecutor", "getTask", "");
        assertThat(owners().is(KnownFrames.IDLE, own)).isFalse();
        Files.writeString(folder.resolve("known-frames.properties"), "IDLE = org.example.knownframes.*.nextLetter\n");
        KnownFrames.addFrom(folder);
        assertThat(List.of(own, shipped)).allMatch(method -> owners().is(KnownFrames.IDLE, method));
    }

    @ParameterizedTest
    @ValueSource(strings = {"libjvm.so", "libc.so.6", "libpthread-2.31.so", "libjvm.dylib"})
    void aNativeLibraryIsNotTheUsersCode(String library) {
        Method caller = new Method("com.acme.Zip", "pack", "");
        List<Frame> stack = List.of(new Frame(new Method(library, "Compile::Compile", ""), 0), new Frame(caller, 7));
        assertThat(owners().own(stack)).containsExactly(caller);
    }

    private static CodeOwners owners() {
        Origin origin = new Origin("empty", Origin.Kind.FLIGHT_RECORDING, List.of(), null, null, null, null, List.of());
        return CodeOwners.of(new Recording(
                origin,
                new TimeRange(0, 1),
                List.of(ThreadInfo.NONE),
                List.of(),
                new Facts.Builder().build(),
                List.of()));
    }
}
