package contrail.model.threads.waits;

import contrail.model.data.facts.Waits;
import contrail.model.data.table.Frame;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The JDK's calls in which a thread does not run, as a stack shows them. Where a stack has several, the first here counts. */
public enum BlockingCall {
    NAME_LOOKUP(
            Waits.Kind.CONNECT,
            "java\\.net\\.Inet\\w*Address[\\w$]*\\.(lookup\\w+|getHostByAddr|getAddressesFromNameService)"),
    CONNECT(Waits.Kind.CONNECT, BlockingCall.SOCKETS + "(socket|timedFinish|finish)?(?i:connect)0?"),
    SOCKET_READ(
            Waits.Kind.SOCKET_READ, BlockingCall.SOCKETS + "(socket|impl|timed|try|blocking)?(?i:read|receive)[v0]*"),
    SOCKET_WRITE(Waits.Kind.SOCKET_WRITE, BlockingCall.SOCKETS + "(socket|impl|try|blocking)?(?i:write|send)[v0]*"),
    SOCKET_POLL(
            Waits.Kind.SOCKET_POLL,
            BlockingCall.SOCKETS
                    + "(socket|impl)?(?i:accept)0?|sun\\.nio\\.ch\\.[\\w$]+\\.(doSelect|poll0?|wait|epollWait)"),
    FILE_FORCE(Waits.Kind.FILE_FORCE, BlockingCall.FILES + "(force|sync)0?"),
    FILE_READ(Waits.Kind.FILE_READ, BlockingCall.FILES + "p?read\\w*"),
    FILE_WRITE(Waits.Kind.FILE_WRITE, BlockingCall.FILES + "p?write\\w*"),
    SLEEP(Waits.Kind.SLEEP, "java\\.lang\\.Thread\\.sleep\\w*"),
    OBJECT_WAIT(Waits.Kind.MONITOR_WAIT, "java\\.lang\\.Object\\.wait\\w*"),
    PARK(
            Waits.Kind.PARK,
            "(java\\.util\\.concurrent\\.locks\\.LockSupport|\\w+(\\.internal)?\\.misc\\.Unsafe)\\.park\\w*");

    private static final String SOCKETS =
            "(java\\.net\\.\\w*Socket(Impl|InputStream|OutputStream)?|sun\\.nio\\.ch\\.(Net|\\w*(Socket|Datagram)\\w*))(\\$\\w+)?\\.";
    private static final String FILES =
            "(java\\.io\\.(File(In|Out)putStream|RandomAccessFile|FileDescriptor)|sun\\.nio\\.ch\\.\\w*File\\w*|java\\.nio\\.Mapped\\w+)\\.";

    private final Waits.Kind kind;
    private final Pattern methods;

    BlockingCall(Waits.Kind kind, String methods) {
        this.kind = kind;
        this.methods = Pattern.compile(methods);
    }

    public Waits.Kind kind() {
        return kind;
    }

    /** The call that the JDK's frames at the top of a stack are in; null if there is none. The stack is innermost first. */
    public static @Nullable BlockingCall in(List<Frame> stack) {
        List<String> top = stack.stream()
                .map(frame -> frame.method().qualifiedName())
                .takeWhile(name -> name.startsWith("java.") || name.startsWith("sun.") || name.startsWith("jdk."))
                .filter(name -> !name.startsWith("java.util.") || name.contains(".park"))
                .toList();
        for (BlockingCall call : values()) {
            if (top.stream().anyMatch(call.methods.asMatchPredicate())) {
                return call;
            }
        }
        return null;
    }
}
