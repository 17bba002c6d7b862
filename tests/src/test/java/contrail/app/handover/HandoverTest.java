package contrail.app.handover;

import static org.assertj.core.api.Assertions.assertThat;

import contrail.app.files.TemporaryInputs;
import java.io.IOException;
import java.io.InputStream;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

class HandoverTest {
    private static final Duration LONG = Duration.ofSeconds(60);
    private static final Duration SHORT = Duration.ofMillis(200);
    private static final List<Path> FILES = List.of(Path.of("a b.jfr"), Path.of("..", "dumps"));

    @TempDir
    Path folder;

    private final BlockingQueue<List<Path>> opened = new LinkedBlockingQueue<>();
    private final CountDownLatch thawed = new CountDownLatch(1);

    @Test
    void filesArriveWithAbsolutePathsDespiteAStaleSocketAndBeforeTheWindowIsMade() throws Exception {
        Address address = address(":0");
        try (ServerSocketChannel dead = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
            dead.bind(UnixDomainSocketAddress.of(address.socket()));
        }
        try (Receiver receiver = new Receiver(address)) {
            assertThat(receiver.claim()).isTrue();
            receiver.listen();
            assertThat(Sender.send(address, FILES, LONG)).isTrue();
            receiver.deliverTo(window());
            assertThat(opened.poll(60, TimeUnit.SECONDS))
                    .isEqualTo(FILES.stream().map(Path::toAbsolutePath).toList());
        }
        assertThat(address.socket()).doesNotExist();
    }

    @Test
    void aFrozenWindowIsGivenUpAndDoesNotOpenTheFilesLater() throws Exception {
        Address address = address(":0");
        try (Receiver receiver = new Receiver(address)) {
            receiver.deliverTo(window());
            receiver.listen();
            assertThat(Sender.send(address, FILES, SHORT)).isFalse();
            thawed.countDown();
            assertThat(Sender.send(address, List.of(folder), LONG)).isTrue();
            assertThat(opened.poll(60, TimeUnit.SECONDS)).containsExactly(folder);
            assertThat(opened).isEmpty();
        }
    }

    @Test
    void eachDisplayAndSettingsFolderHasItsOwnAddress() {
        assertThat(address(":0.0")).isEqualTo(address(":0"));
        assertThat(address(":1").socket()).isNotEqualTo(address(":0").socket());
        assertThat(Address.below(List.of(folder), folder.resolve("other"), ":0")
                        .orElseThrow()
                        .socket())
                .isNotEqualTo(address(":0").socket());
    }

    @Test
    @DisabledOnOs(OS.WINDOWS)
    void aPathThatIsTooLongAndAFolderThatOthersCanEnterArePassedOver() throws IOException {
        Path deep = Files.createDirectory(folder.resolve("d".repeat(110)));
        Path socket =
                Address.below(List.of(deep, folder), folder, ":0").orElseThrow().socket();
        assertThat(socket.getParent()).hasParent(folder);
        assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(socket.getParent())))
                .isEqualTo("rwx------");

        Files.setPosixFilePermissions(socket.getParent(), PosixFilePermissions.fromString("rwxr-xr-x"));
        assertThat(Address.below(List.of(deep, folder), folder, ":0")).isEmpty();
    }

    @Test
    void whatWasPipedInAndAStartWithoutFilesAreNotSent() throws IOException {
        assertThat(Sender.canSend(FILES)).isTrue();
        assertThat(Sender.canSend(List.of())).isFalse();
        assertThat(Sender.canSend(List.of(TemporaryInputs.keep("stdin", InputStream.nullInputStream()))))
                .isFalse();
    }

    private Address address(String display) {
        return Address.below(List.of(folder), folder, display).orElseThrow();
    }

    private Receiver.Opener window() {
        return new Receiver.Opener() {
            @Override
            public boolean isAlive() throws InterruptedException {
                thawed.await();
                return true;
            }

            @Override
            public void open(List<Path> files) {
                opened.add(files);
            }
        };
    }
}
