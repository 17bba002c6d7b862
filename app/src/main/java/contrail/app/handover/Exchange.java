package contrail.app.handover;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/**
 * One conversation on the socket. The sender names its files, the window says that it is ready, and the sender
 * confirms. A sender that has given up does not confirm, so a window that thaws later does not open the files too.
 */
final class Exchange {
    private static final String GREETING = "contrail open 1";
    private static final int READY = 'R';
    private static final int CONFIRMED = 'C';

    private final DataInputStream in;
    private final DataOutputStream out;

    Exchange(SocketChannel channel) {
        in = new DataInputStream(new BufferedInputStream(Channels.newInputStream(channel)));
        out = new DataOutputStream(new BufferedOutputStream(Channels.newOutputStream(channel)));
    }

    /** Returns whether the window is ready for them. The paths are made absolute, as the window has another working folder. */
    boolean offer(Address address, List<Path> files) throws IOException {
        out.writeUTF(GREETING);
        out.writeUTF(address.identity());
        out.writeInt(files.size());
        for (Path file : files) {
            out.writeUTF(file.toAbsolutePath().toString());
        }
        out.flush();
        return in.read() == READY;
    }

    void confirm() throws IOException {
        out.write(CONFIRMED);
        out.flush();
    }

    List<Path> readOffer(Address address) throws IOException {
        if (!in.readUTF().equals(GREETING) || !in.readUTF().equals(address.identity())) {
            throw new IOException("The offer is meant for another window");
        }
        List<Path> files = new ArrayList<>();
        for (int left = in.readInt(); left > 0; left--) {
            files.add(Path.of(in.readUTF()));
        }
        return files;
    }

    /** Returns whether the sender confirms. */
    boolean accept() throws IOException {
        out.write(READY);
        out.flush();
        return in.read() == CONFIRMED;
    }
}
