import java.io.InputStream;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.util.concurrent.locks.LockSupport;

/**
 * Threads that wait again and again for a known time, each in another way, beside as many computing threads as the first
 * argument says. It ends after the seconds in the second argument. JDK 21 needs --enable-preview for it.
 */
public final class Waiting {
    private static volatile long sink;

    private interface Step {
        void run() throws Throwable;
    }

    public static void main(String[] arguments) throws Exception {
        ServerSocket server = new ServerSocket(0, 1, InetAddress.getLoopbackAddress());
        Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
        Socket peer = server.accept();
        Linker linker = Linker.nativeLinker();
        MethodHandle sleep = linker.downcallHandle(
                linker.defaultLookup().find("usleep").orElseThrow(), FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT));
        repeat("peer", () -> {
            peer.getInputStream().read();
            Thread.sleep(400);
            peer.getOutputStream().write(1);
        });
        repeat("socket-400", () -> {
            client.getOutputStream().write(1);
            client.getInputStream().read();
        });
        repeat("child-300", () -> {
            try (InputStream out = new ProcessBuilder("sleep", "0.3").start().getInputStream()) {
                out.read();
            }
        });
        repeat("native-700", () -> sleep.invoke(700_000));
        repeat("sleep-6000", () -> Thread.sleep(6000));
        for (int i = 0; i < Integer.parseInt(arguments[0]); i++) {
            repeat("computing-" + i, Waiting::compute);
        }
        System.out.println("READY");
        Thread.sleep(1000L * Integer.parseInt(arguments[1]));
    }

    private static void compute() {
        for (int i = 0; i < 2_000_000; i++) {
            sink += String.valueOf(i).length();
        }
    }

    private static void repeat(String name, Step step) {
        Thread.ofPlatform().name(name).daemon().start(() -> {
            try {
                while (true) {
                    step.run();
                    LockSupport.parkNanos(20_000_000);
                }
            } catch (Throwable e) {
                throw new IllegalStateException(e);
            }
        });
    }
}
